"""Any audio file as the microphone would have delivered it: 16 kHz, mono, centred and loud enough.

A file is examined before it is played, so one gain serves all of it and damage is found before a game starts.
"""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from facilitator.hearing.audio import Samples
from facilitator.room.channels import distinct
from facilitator.room.tape.decoding import Decoder, resampled
from facilitator.room.tape.loudness import Fader, Loudness, measure


@dataclass(frozen=True, eq=False)
class AudioFile:
    path: Path
    offsets: NDArray[np.float64]
    weights: NDArray[np.float64]
    """Each channel's share of the mix; negative for one wired out of phase."""
    microphones: list[int]
    loudness: Loudness

    def play(self, fader: Fader) -> Iterator[Samples]:
        """The mix is the first column, and any distinct microphones follow it."""
        columns = np.column_stack([self.weights, np.eye(len(self.weights))[:, self.microphones]])
        return fader.apply(_mixed(self.path, self.offsets, columns), self.loudness)


def read_audio(path: Path | str) -> Iterator[Samples]:
    """The mix, in blocks of any length and constant memory. A bad file raises `BadInput` at once."""
    return (block[:, 0] for block in examine(Path(path)).play(Fader()))


def examine(path: Path) -> AudioFile:
    offsets, weights, microphones = _channels(path)
    return AudioFile(path, offsets, weights, microphones, measure(_mixed(path, offsets, weights)))


def _channels(path: Path) -> tuple[NDArray[np.float64], NDArray[np.float64], list[int]]:
    with closing(Decoder(path)) as file:
        count, sums, products = 0, np.zeros(file.channels), np.zeros((file.channels, file.channels))
        for block in file.decoded():
            count += len(block)
            sums += block.sum(axis=0)
            products += block.T @ block
    means = sums / count
    covariance = products / count - np.outer(means, means)
    spread = np.sqrt(covariance.diagonal().clip(1e-20))
    # Any short clip has a small mean by chance. Removing that would put a step between it and the next.
    offsets = np.where(abs(means) > np.minimum(0.01, 0.2 * spread), means, 0)
    # A plain average would halve speech that is on one channel, and cancel speech that is out of phase.
    lead = int(np.argmax(spread > 0.5 * spread.max()))
    signs = np.where(covariance[lead] < -0.3 * spread[lead] * spread, -1, 1)
    return offsets, signs * spread / spread.sum(), distinct(covariance)


def _mixed(path: Path, offsets: NDArray[np.float64], weights: NDArray[np.float64]) -> Iterator[Samples]:
    with closing(Decoder(path)) as file:
        blocks = (((block - offsets) @ weights).astype(np.float32) for block in file.decoded())
        yield from filter(len, resampled(blocks, file.rate, *weights.shape[1:]))
