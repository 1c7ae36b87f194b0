"""A recording's sound, which winds forward only. It is never turned up: the replay hears what the game heard."""

from itertools import chain, repeat
from pathlib import Path

import numpy as np

from facilitator.hearing.audio import RATE, Channels
from facilitator.plumbing.errors import BadInput
from facilitator.room.protocol import Audio
from facilitator.room.tape.decoding import Decoder, resampled
from facilitator.room.tape.recording.recorder import CHANNELS, TAPE
from facilitator.room.tape.rooms import STEP

KNOWN = 0.9
"""The share of a step that the microphones must fill. They are silent where they were not known."""


class Reel:
    def __init__(self, folder: Path) -> None:
        self._tape = _Track(_stored(folder / TAPE), spare=1)
        self.length = self._tape.length
        path = _stored(folder / CHANNELS)
        self._channels = _Track(path, spare=self.length // STEP + 1) if path.exists() else None

    def read(self, start: int, end: int, leftover: bool = False) -> Audio:
        channels = self._channels.read(start, end) if self._channels else None
        known = channels is not None and channels.shape[1] > 1 and channels.any(axis=1).mean() > KNOWN
        return Audio(self._tape.read(start, end).mean(axis=1), leftover, channels if known else None)

    def close(self) -> None:
        for track in filter(None, (self._tape, self._channels)):
            track.file.close()


class _Track:
    def __init__(self, path: Path, spare: int) -> None:
        """`spare` steps of silence follow it. A compressed file's length counts a little that its decoder drops."""
        self.file = file = Decoder(path)
        self.length = round(file.seconds * RATE)
        self._held: Channels = np.zeros((0, file.channels), np.float32)
        blocks = (block.clip(-1, 1).astype(np.float32) for block in file.decoded())
        silence = repeat(np.zeros((STEP, file.channels), np.float32), spare)
        self._blocks = chain(resampled(blocks, file.rate, file.channels) if self.length else (), silence)
        self._at = 0

    def read(self, start: int, end: int) -> Channels:
        while self._at + len(self._held) < end:
            if (block := next(self._blocks, None)) is None:
                raise BadInput(f"{self.file.path}: the audio is cut short")
            passed = min(start - self._at, len(self._held))
            self._held = np.concatenate([self._held[passed:], block])
            self._at += passed
        return self._held[start - self._at : end - self._at]


def _stored(path: Path) -> Path:
    return next(filter(Path.exists, map(path.with_suffix, (".wav", ".flac", ".ogg"))), path)
