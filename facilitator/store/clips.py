"""The last half minute of the table's sound. It stays in memory unless someone asks to keep it."""

import hashlib
import io
import wave
from collections import deque
from datetime import datetime
from pathlib import Path

import numpy as np

from facilitator.hearing.audio import RATE, Clip, Samples
from facilitator.plumbing import paths

KEPT_S = 30
PEAK, MOST_GAIN = 0.7, 10
AUDIBLE = 0.003


class Clips:
    def __init__(self, *, live: bool) -> None:
        self._live = live
        self._kept: list[Path] = []
        self._pieces: deque[Samples] = deque()
        self._held = 0

    def forget_sound(self) -> None:
        self._pieces.clear()
        self._held = 0

    def hear(self, samples: Samples) -> None:
        self._pieces.append(samples)
        self._held += len(samples)
        while self._held - len(self._pieces[0]) >= KEPT_S * RATE:
            self._held -= len(self._pieces.popleft())

    def last(self, seconds: int = KEPT_S) -> Clip | None:
        """Loud enough to play, or None if there was nothing to hear."""
        samples = np.concatenate([np.zeros(1, np.float32), *self._pieces])[-seconds * RATE :]
        peak = float(abs(samples).max())
        return Clip(samples * np.float32(min(PEAK / peak, MOST_GAIN))) if peak > AUDIBLE else None

    def keep(self) -> Path | None:
        if not (clip := self.last()):
            return None
        self._kept.append(_save(clip, live=self._live))
        return self._kept[-1]

    def delete(self) -> Path | None:
        """The last one that this run of the program kept."""
        if not self._kept:
            return None
        self._kept[-1].unlink(missing_ok=True)
        return self._kept.pop()


def _save(clip: Clip, *, live: bool) -> Path:
    """Named after the time, or in a replay after the sound, so that each run says the same and leaves one file."""
    data = io.BytesIO()
    with wave.open(data, "wb") as writer:
        writer.setparams((1, 2, clip.rate, len(clip.samples), "NONE", ""))
        writer.writeframes((clip.samples * 32767).astype("<i2").tobytes())
    when = f"{datetime.now():%Y-%m-%d-%H%M%S}" if live else "replay"
    path = paths.data_dir() / "clips" / f"{when}-{hashlib.sha256(data.getbuffer()).hexdigest()[:6]}.wav"
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        path.write_bytes(data.getvalue())
    except OSError:
        path.unlink(missing_ok=True)
        raise
    return path
