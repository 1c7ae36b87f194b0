"""The one format that hearing works in, and a clip of any rate for playing."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float32]
"""Mono, between -1 and 1; at `RATE` unless a rate comes with them."""
Channels = NDArray[np.float32]
"""The same sound from each of several microphones, a column each, with their delays and levels untouched."""
MOST_CHANNELS = 8

RATE = 16_000
FRAME = 512
"""Samples that hearing takes at a time: 32 ms, which is what Silero wants."""
FRAME_S = FRAME / RATE


@dataclass(frozen=True, eq=False)
class Clip:
    samples: Samples
    rate: int = RATE

    @property
    def seconds(self) -> float:
        return len(self.samples) / self.rate


def in_pieces(blocks: Iterable[Samples], size: int) -> Iterator[Samples]:
    """The same sound so many samples at a time, however it was cut before. The last piece may be short."""
    rest: Samples = np.zeros(0, np.float32)
    for block in blocks:
        rest = np.concatenate([rest, block]) if len(rest) else block
        while len(rest) >= size:
            yield rest[:size]
            rest = rest[size:]
    if len(rest):
        yield rest
