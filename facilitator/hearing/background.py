"""How a frame stands to the room: what is always there, such as music or a kitchen, and how loud the players are."""

from collections import deque
from math import inf

import numpy as np

from facilitator.hearing.audio import FRAME, RATE, Samples

FFT = 1024
BAND_EDGES = [3, 6, 11, 16, 21, 26, 38, 52, 70, 96, 130, 180, 250, 350, 480]
VOICE = slice(3, 10)
"""The bands from 250 to 2,000 Hz: clear of a bass line, and of crockery."""
NOBODY, SOMEBODY = 0.3, 0.88
"""Silero's probabilities below which a frame is learnt as background, and from which as a player."""
FEWEST_FRAMES = 16


class Background:
    def __init__(self) -> None:
        self.margin = inf
        """dB by which the players are louder than the background, once both have been heard."""
        self._taper = np.hanning(FRAME * 3 // 2)
        self._samples = np.zeros(len(self._taper))
        self._recent: deque[Samples] = deque(maxlen=3)
        self._background: deque[Samples] = deque(maxlen=200)
        self._players: deque[float] = deque(maxlen=300)
        self._harmonics = np.zeros((7, 193))
        self._heard = 0
        self._usual, self._speaking = np.ones(len(BAND_EDGES) - 1), 1.0

    def measure(self, frame: Samples, speech: float) -> Samples:
        """Each band against the background and the players, in bels; the pitch; how voiced it is, and how held."""
        self._samples = np.concatenate([self._samples[FRAME:], frame - frame.mean()])
        power = abs(np.fft.rfft(self._samples * self._taper, FFT)) ** 2 + 1e-12
        bands = np.add.reduceat(power, BAND_EDGES)[:-1]
        self._recent.append(bands)
        steadied = np.add.reduce(self._recent) / len(self._recent)
        if speech < NOBODY or not self._background:
            self._background.append(steadied)
        elif speech >= SOMEBODY:
            self._players.append(steadied[VOICE].sum())
        if self._heard < FEWEST_FRAMES or self._heard % 8 == 0:
            self._relearn()
        self._heard += 1

        # Flattened a little, so that one strong formant or a ringing glass does not pass for a voice.
        correlation = np.fft.irfft(np.concatenate([np.zeros(5), power[5:96] ** 0.7]), FFT)
        periods = correlation[RATE // 700 : RATE // 70]
        period = periods.argmax()
        # A note keeps its harmonics where they were, and speech does not.
        fine = np.diff(power[5:200] ** 0.3, 2)
        self._harmonics = np.vstack([fine / (np.linalg.norm(fine) + 1e-20), self._harmonics[:-1]])
        held = self._harmonics[2::2] @ self._harmonics[0]
        levels = np.log10(np.concatenate([bands / self._usual, bands / self._speaking])).clip(-4, 4)
        known = [min(self.margin, 40) / 10, min(len(self._players) / 100, 1), min(len(self._background) / 100, 1)]
        return np.concatenate([levels, known, held, [period / 100, periods[period] / correlation[0]]], dtype=np.float32)

    def _relearn(self) -> None:
        self._usual = np.sort(self._background, axis=0)[len(self._background) * 7 // 10]
        noise = self._usual[VOICE].sum()
        self._speaking = sorted(self._players)[len(self._players) * 3 // 4] if self._players else 30 * noise
        if min(len(self._players), len(self._background)) >= FEWEST_FRAMES:
            self.margin = 10 * float(np.log10(self._speaking / noise))
