"""Turns up a voice that was recorded too quietly, and leaves a quiet room quiet."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from facilitator.hearing.audio import FRAME, RATE, Samples, in_pieces

TOO_QUIET_DB = -40
SPEAKING_DB = -22
QUIET_ROOM_DB = -40
SILENCE_DB = -120
PIECE_S = 1.0
"""A clip no longer than this may be the soft end of a word, so it says little about its recording's level."""
FADE = RATE // 20

_WINDOW = np.hanning(FRAME)
_HERTZ = np.fft.rfftfreq(2 * FRAME, 1 / RATE)
_VOWELS = (_HERTZ > 120) & (_HERTZ < 1200)
_PITCHES = slice(RATE // 400, RATE // 75)
_TAPER = np.correlate(_WINDOW, _WINDOW, "full")[FRAME - 1 :][_PITCHES] / (_WINDOW @ _WINDOW)


@dataclass(frozen=True)
class Loudness:
    """Levels are in dB below full scale."""

    seconds: float
    room: float
    """The median frame."""
    voice: float | None
    """The louder vowels, or None if nobody speaks."""
    peak: float


def measure(blocks: Iterable[Samples]) -> Loudness:
    # Frames are counted by the decibel, so that hours take no more memory than seconds.
    every, low, voiced = np.zeros((3, 1 - SILENCE_DB), int)
    count, peak = 0, 1e-9
    for block in in_pieces(blocks, 64 * FRAME):
        count, peak = count + len(block), max(peak, float(abs(block).max()))
        frames = block[: len(block) // FRAME * FRAME].reshape(-1, FRAME)
        power = abs(np.fft.rfft(frames * _WINDOW, 2 * FRAME)) ** 2 / (FRAME * _WINDOW @ _WINDOW)
        _tally(every, power)
        _tally(low, power * _VOWELS)
        _tally(voiced, power[_is_vowel(power)] * _VOWELS)
    # Hum has a pitch too, but a voice stands out from the room. A short clip needs more proof.
    margin, least = (9, 2) if count > PIECE_S * RATE else (12, 3)
    voiced[: _percentile(low, 0.1) - SILENCE_DB + margin] = 0
    voice = _percentile(voiced, 0.8) if voiced.sum() >= least else None
    return Loudness(count / RATE, _percentile(every, 0.5), voice, 20 * float(np.log10(peak)))


def _is_vowel(power: NDArray[np.float64]) -> NDArray[np.bool_]:
    """Whether each frame is low in tone, as a clink is not, and repeats at a voice's pitch, as a hiss does not."""
    echoes = np.fft.irfft(power * _VOWELS)
    periodic = (echoes[:, _PITCHES] / _TAPER).max(axis=1) > 0.6 * echoes[:, 0]
    return np.asarray(periodic & (power[:, _VOWELS].sum(axis=1) > 0.4 * power.sum(axis=1)))


def _tally(counts: NDArray[np.int_], power: NDArray[np.float64]) -> None:
    decibels = (10 * np.log10(power.sum(axis=1) + 1e-20)).clip(SILENCE_DB, 0)
    np.add.at(counts, decibels.round().astype(int) - SILENCE_DB, 1)


def _percentile(counts: NDArray[np.int_], share: float) -> int:
    return int(np.searchsorted(counts.cumsum(), share * counts.sum())) + SILENCE_DB


class Fader:
    """One volume control for a run of clips. They may be pieces of one recording, so it moves only when it must."""

    def __init__(self) -> None:
        self._gain = 0.0
        self._heard_voice = False
        self._joined = False

    def splice(self) -> None:
        """The next clip does not continue the sound of the last."""
        self._joined = False

    def apply(self, blocks: Iterable[Samples], loudness: Loudness) -> Iterator[Samples]:
        before, self._gain = self._gain, self._choose(loudness)
        # Fading down would blast the start of a loud clip.
        start = min(before, self._gain) if self._joined else self._gain
        self._heard_voice |= loudness.voice is not None
        self._joined = True
        done = 0
        for block in blocks:
            decibels = np.interp(done + np.arange(len(block)), [0, FADE], [start, self._gain])
            done += len(block)
            yield (block.T * 10 ** (decibels / 20)).T.clip(-1, 1).astype(np.float32)

    def _choose(self, clip: Loudness) -> float:
        if clip.peak > 6:  # Floating-point samples on an integer scale.
            return -clip.peak
        held = max(self._gain, 0)
        if clip.voice is None:
            return max(0, min(held, QUIET_ROOM_DB - clip.room, -clip.peak))
        if held and TOO_QUIET_DB <= clip.voice + held <= SPEAKING_DB + 10:
            return held
        wanted = SPEAKING_DB - clip.voice if clip.voice < TOO_QUIET_DB else 0
        is_piece = self._heard_voice and self._joined and clip.seconds <= PIECE_S
        return min(held, wanted) if is_piece else wanted
