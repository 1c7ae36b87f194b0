"""A test sound that shows whether the system alters the microphone's signal.

A room gives back the same share of any sound with one spectrum, loud or soft, speech or hiss. Gain control gives back
more of soft speech than of loud. Noise suppression gives back less of a hiss than of speech.
"""

from math import log10

import numpy as np
import soxr

from facilitator.hearing.audio import RATE, Clip, Samples
from facilitator.room.live.echo.path import find_delay

RAW = "nothing"
LOUD, SOFT = 0.7, 0.14
# In samples.
GAP = 7 * RATE // 10
SETTLING = 6 * RATE
"""Speex and WebRTC take this long to learn a new noise in a quiet room."""
SLACK = RATE // 4
"""For the room to ring, and for the delay to slip."""
ALTERED_DB = 2.0
"""A raw signal stays within a quarter of this."""
ABOVE_NOISE = 2.0
"""The soft speech must have so many times the room's power."""


class Probe:
    def __init__(self, line: Clip) -> None:
        self._speech = speech = soxr.resample(line.samples, line.rate, RATE)
        spectrum = abs(np.fft.rfft(speech))
        hiss = np.fft.irfft(spectrum * np.exp(2j * np.pi * np.random.default_rng(0).random(len(spectrum))), len(speech))
        parts = LOUD * speech, SOFT * speech, SOFT * np.resize(hiss, SETTLING + len(speech))
        self.clip = Clip(np.concatenate([np.pad(part, (GAP, 0)) for part in parts]).astype(np.float32))

    def judge(self, played: Samples, heard: Samples) -> str | None:
        """What has altered the sound on its way, or `RAW`. None if it came back too faintly to tell."""
        delay = find_delay(heard, played)
        if delay is None:
            return None
        size = len(self._speech)
        first = int(np.flatnonzero(played)[0]) + round(delay * RATE)
        last = first + 2 * (size + GAP) + SETTLING
        if first < GAP or len(heard) < last + size:
            return None
        # Gain control turns the room up in a long quiet, and less in the gap between two sounds.
        noise = min(float(np.var(heard[at - GAP // 2 : at - SLACK // 4])) for at in (first, first + size + GAP))

        def power(start: int, end: int) -> float:
            return (float(np.var(heard[start:end])) - noise) * (end - start) / size

        loud, soft = (power(at - SLACK, at + size + SLACK) for at in (first, first + size + GAP))
        if not min(loud, soft) > ABOVE_NOISE * noise:
            return None
        hiss = max(power(last - SLACK, last + size - SLACK), soft / 1000)
        soft_gain, hiss_gain = 10 * log10(soft / loud * (LOUD / SOFT) ** 2), 10 * log10(hiss / soft)
        # A slow gain control is still turning up the soft speech when the hiss comes.
        if max(soft_gain, hiss_gain) > ALTERED_DB:
            return "gain control"  # It moves the hiss either way, so suppression cannot be told beside it.
        return "noise suppression" if min(soft_gain, hiss_gain) < -ALTERED_DB else RAW
