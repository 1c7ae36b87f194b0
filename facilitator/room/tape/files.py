"""Any audio file as the microphone would have delivered it: 16 kHz, mono, centred and loud enough.

A file is surveyed before it is played, so one gain serves all of it and damage is found before a game starts.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soxr
from numpy.typing import NDArray

from facilitator.audio import RATE, Samples
from facilitator.room.tape.decoding import Decoder
from facilitator.room.tape.loudness import Fader, Loudness, measure


@dataclass(frozen=True, eq=False)
class Survey:
    path: Path
    offsets: NDArray[np.float64]
    weights: NDArray[np.float64]
    """Each channel's share of the mix; negative for one wired out of phase."""
    loudness: Loudness

    def play(self, fader: Fader) -> Iterator[Samples]:
        return fader.apply(_mixed(self.path, self.offsets, self.weights), self.loudness)


def read_audio(path: Path | str) -> Iterator[Samples]:
    """Blocks of any length, in constant memory. A bad file raises `BadInput` at once."""
    return survey(Path(path)).play(Fader())


def survey(path: Path) -> Survey:
    offsets, weights = _channels(path)
    return Survey(path, offsets, weights, measure(_mixed(path, offsets, weights)))


def _channels(path: Path) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    with Decoder(path) as file:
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
    return offsets, signs * spread / spread.sum()


def _mixed(path: Path, offsets: NDArray[np.float64], weights: NDArray[np.float64]) -> Iterator[Samples]:
    with Decoder(path) as file:
        blocks = (((block - offsets) @ weights).astype(np.float32) for block in file.decoded())
        if file.samplerate == RATE:
            yield from blocks
            return
        resampler = soxr.ResampleStream(file.samplerate, RATE, 1)
        yield from filter(len, map(resampler.resample_chunk, blocks))
        if len(tail := resampler.resample_chunk(np.zeros(0, np.float32), last=True)):
            yield tail
