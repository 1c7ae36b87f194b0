"""Tells the talker at the table from the next table, by the level of the answers so far.

Steady talk is the table's to the detector, and a recogniser hears every clip at one loudness.
"""

from collections import deque
from statistics import median

import numpy as np

from facilitator.hearing.audio import FRAME, FRAME_S, RATE, Samples

_BAND = slice(150 * FRAME // RATE, 4000 * FRAME // RATE)
"""FFT bins: above a song's bass, below the ring of crockery."""
_TAPER = np.sqrt(np.hanning(FRAME))
_MEMORY_S = 12.0
_SOFT_DB = ((1, 3), (10.0, 7.0))
"""With so many answers heard, talk this far below the usual one is not the table's."""


class Foreground:
    """It goes by frames heard and not by the tape, so that what is known of the room outlasts a splice."""

    def __init__(self) -> None:
        self.answers: deque[float] = deque(maxlen=12)
        """The level at which each of the latest peaked."""
        self._powers: deque[float] = deque(maxlen=3)
        self._murmur = 0.0

    def hear(self, frame: Samples, speech: bool, peak: float | None) -> float:
        """The level of the last few frames, in dB. `peak` is that of any talk under way."""
        self._powers.append(float(np.square(abs(np.fft.rfft(frame * _TAPER)[_BAND])).sum()))
        level = 10 * float(np.log10(sum(self._powers) / len(self._powers) + 1e-9))
        self._murmur += ((speech and peak is not None and self.soft(peak)) - self._murmur) * FRAME_S / _MEMORY_S
        return level

    def splice(self) -> None:
        self._powers.clear()

    def soft(self, peak: float) -> bool:
        """Whether it is known to be well below the players."""
        return bool(self.answers and peak < median(self.answers) - np.interp(len(self.answers), *_SOFT_DB))

    def distant(self, peak: float) -> bool:
        """Whether it is soft, and such talk has filled a fifth of the time lately. A shy player says less."""
        return self.soft(peak) and self._murmur > 0.2
