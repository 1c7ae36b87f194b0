"""What the speaker needs of a voice, and what is done to the sound of every one."""

from concurrent.futures import Future
from typing import Protocol

import numpy as np

from facilitator.hearing.audio import Clip, Samples

LEVEL = 0.12
"""The root mean square of the voiced part of a sentence, which leaves room for an effect on top."""
_PEAK = 0.9
_WINDOW_S = 0.005
_VOICED = 0.1
_AUDIBLE = 0.01
"""Both are shares of the loudest window. An initial "f" or "th" is only just above the second."""
_MARGIN_WINDOWS = 2
_KNEE = 0.6
LONGEST_PAUSE_S = 0.3
_BREATH = 0.03
"""The share of the loudest window below which there is only a pause."""


class Engine(Protocol):
    """Synthesis happens in another process, where a crash costs nothing and a hang can be ended."""

    name: str
    """With the rate and the sentence, this decides the sound, so it goes into the cache's key."""

    @property
    def patience(self) -> float:
        """Seconds after which a sentence that is wanted now counts as hung."""

    def submit(self, sentence: str, rate: float, *, ahead: bool) -> Future[Clip]:
        """Returns at once. Work `ahead` runs beside the rest, at low priority."""

    def close(self) -> None:
        """Whatever is unfinished fails."""


def finished(samples: Samples, rate: int) -> Clip:
    """With the silence at both ends cut off, and as loud as every other sentence."""
    size = round(rate * _WINDOW_S)
    windows = samples[: len(samples) // size * size].reshape(-1, size)
    levels = np.sqrt(np.mean(windows**2, axis=1))
    if not np.isfinite(levels).all():
        raise ValueError("the sound is not numbers")
    if not levels.any():
        return Clip(np.zeros(size, np.float32), rate)
    audible = np.flatnonzero(levels >= levels.max() * _AUDIBLE)
    kept = windows[max(0, audible[0] - _MARGIN_WINDOWS) : audible[-1] + 1 + _MARGIN_WINDOWS].ravel()
    voiced = np.sqrt(np.mean(levels[levels >= levels.max() * _VOICED] ** 2))
    kept = kept * min(LEVEL / voiced, _PEAK / np.abs(kept).max())
    fade = np.linspace(0, 1, size, dtype=np.float32)
    kept[:size] *= fade
    kept[-size:] *= fade[::-1]
    # Rounded to 16 bits as on disk, so that a line is the same whether or not it was cached.
    return Clip((np.round(kept * 32768) / 32768).astype(np.float32), rate)


def amplified(clip: Clip, decibels: float) -> Clip:
    """A sentence's peaks are already near full scale, so on the way up they are rounded off and not clipped."""
    if not decibels:
        return clip
    samples = clip.samples * np.float32(10 ** (decibels / 20))
    over, room = np.maximum(np.abs(samples) - _KNEE, 0), _PEAK - _KNEE
    return Clip((samples - np.sign(samples) * (over - room * np.tanh(over / room))).astype(np.float32), clip.rate)


def tightened(clip: Clip) -> Clip:
    """With no long pause inside it. A voice may wait a whole second at a comma, and people then take their turn."""
    size = round(clip.rate * _WINDOW_S)
    windows = clip.samples[: len(clip.samples) // size * size].reshape(-1, size)
    levels = np.sqrt(np.mean(windows**2, axis=1))
    reach = np.ones(round(LONGEST_PAUSE_S / _WINDOW_S))
    near_speech = np.convolve(levels >= levels.max() * _BREATH, reach)[len(reach) // 2 :][: len(levels)] > 0
    return clip if near_speech.all() else Clip(windows[near_speech].ravel(), clip.rate)
