"""How a frame stands to the room: what is always there, such as music or a kitchen, and how loud the players are."""

from collections import deque
from math import inf
from typing import NamedTuple

import numpy as np

from facilitator.hearing.audio import FRAME, RATE, Samples

WINDOW, FFT = 768, 1024
BAND_EDGES = [6, 16, 26, 38, 52, 70, 96, 130]
"""FFT bins, from 90 to 2,000 Hz. Crockery rings higher."""
VOWELS, VOICE = slice(0, 5), slice(1, None)
"""The bands up to 1,100 Hz, and those clear of a bass line."""
PERIODS = slice(RATE // 700, RATE // 70)

NOBODY, SOMEBODY = 0.3, 0.88
"""Silero's probabilities below which a frame is learnt as background, and from which as a player."""
ALL_FRAMES, BACKGROUND_FRAMES, PLAYER_FRAMES = 300, 200, 300
FEWEST_FRAMES, FEWEST_PLAYER_FRAMES = 24, 12
RELEARN_FRAMES = 8
UNLEARNT_DB = 6.0
"""Until they are known, the background is taken to be this far above the floor, and a frame as far below a player."""


class Prominence(NamedTuple):
    """Levels are in dB, over the last three frames."""

    rise: float
    """Above the background's louder moments, in the vowel bands where it rises most."""
    shortfall: float
    """Below the players' speaking level; 0 if it is as loud."""
    periodicity: float


class Background:
    def __init__(self) -> None:
        self.margin = inf
        """dB by which the players are louder than the background, once both have been heard."""
        self._samples = np.zeros(WINDOW, np.float32)
        self._taper = np.hanning(WINDOW)
        fading = np.fft.irfft(abs(np.fft.rfft(self._taper, FFT)) ** 2)
        self._fading = fading[PERIODS] / fading[0]
        bands = len(BAND_EDGES) - 1
        self._recent = np.zeros((3, bands))
        self._all = np.zeros((ALL_FRAMES, bands))
        self._background = np.zeros((BACKGROUND_FRAMES, bands))
        self._players: deque[float] = deque(maxlen=PLAYER_FRAMES)
        self._heard = self._nobody = 0
        self._usual = np.ones(bands)
        self._speaking: float | None = None

    def measure(self, frame: Samples, speech: float) -> Prominence:
        self._samples = np.concatenate([self._samples[FRAME:], frame - frame.mean()])
        power = abs(np.fft.rfft(self._samples * self._taper, FFT)) ** 2 + 1e-12
        self._recent[self._heard % 3] = self._all[self._heard % ALL_FRAMES] = np.add.reduceat(power, BAND_EDGES)[:-1]
        self._heard += 1
        bands = self._recent.sum(axis=0) / min(self._heard, 3)
        level = float(10 * np.log10(bands[VOICE].sum()))
        if speech < NOBODY:
            self._background[self._nobody % BACKGROUND_FRAMES] = bands
            self._nobody += 1
        elif speech >= SOMEBODY:
            self._players.append(level)
        if self._heard < FEWEST_FRAMES or self._heard % RELEARN_FRAMES == 0:
            self._relearn()

        rise = np.sort(10 * np.log10(bands / self._usual)[VOWELS])[-3:].mean()
        shortfall = UNLEARNT_DB if self._speaking is None else max(0.0, self._speaking - level)
        # Flattened a little, so that one strong formant or a ringing glass does not pass for a voice.
        correlation = np.fft.irfft(np.concatenate([np.zeros(5), power[5:96] ** 0.7]), FFT)
        return Prominence(float(rise), shortfall, float((correlation[PERIODS] / self._fading).max() / correlation[0]))

    def _relearn(self) -> None:
        everything, background = np.sort(self._all[: self._heard], axis=0), self._background[: self._nobody]
        floor = everything[len(everything) // 10]
        if len(self._players) >= FEWEST_PLAYER_FRAMES:
            self._speaking = sorted(self._players)[len(self._players) * 3 // 4]
        if len(background) < FEWEST_FRAMES:
            self._usual = floor * 10 ** (UNLEARNT_DB / 10)
            return
        self._usual = np.maximum(floor, np.sort(background, axis=0)[len(background) * 7 // 10])
        if self._speaking is not None:
            self.margin = self._speaking - float(10 * np.log10(self._usual[VOICE].sum()))
