"""Synthetic players, and ways to measure what reached the tape."""

import subprocess
import tempfile
from functools import cache
from pathlib import Path

import numpy as np
import soundfile as sf

from facilitator.hearing.audio import RATE


@cache
def spoken(text, voice="rms", peak=0.3):
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["flite", "-voice", voice, "-t", text, "-o", Path(folder) / "words.wav"], check=True)
        samples, rate = sf.read(Path(folder) / "words.wav", dtype="float32")
    assert rate == RATE
    loud = np.flatnonzero(abs(samples) > 0.02 * abs(samples).max())
    return samples[loud[0] : loud[-1]] * np.float32(peak / abs(samples).max())


def hoot():
    """A second of something like a shriek of laughter: loud and pitched, with no words in it."""
    return 0.2 * np.sin(2 * np.pi * np.cumsum(900 + 200 * np.sin(6 * np.arange(RATE) / RATE)) / RATE)


def convolve(a, b):
    size = len(a) + len(b) - 1
    return np.fft.irfft(np.fft.rfft(a, 2 << size.bit_length()) * np.fft.rfft(b, 2 << size.bit_length()))[:size]


def share_heard(clip, tape):
    """How much of the clip's energy is on the tape, where it fits best: 1 if it is all there at its own level."""
    return float(convolve(tape, clip[::-1]).max() / (clip @ clip))


def rms(samples):
    return float(np.sqrt(np.mean(np.square(samples))))
