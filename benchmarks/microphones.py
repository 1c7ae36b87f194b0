"""A table in a box-shaped room, by the image-source method, heard by one to four microphones.

The rooms of `benchmarks.rooms` have no geometry. Here an echo depends on where the mouth is, as a real one does, so
that direction can be measured and a head can move.
"""

from itertools import product

import numpy as np
from numpy.typing import NDArray

from benchmarks.rooms import at_speech_level
from facilitator.hearing.audio import RATE, Samples

Sounds = NDArray[np.float32]
"""A column for each microphone."""

SOUND_M_PER_S = 343
MICROPHONES_M = np.array([(-0.04, 0, 0), (0.04, 0, 0), (0, 0.04, 0), (0, -0.04, 0)])
SEATS = 4
SWAY_M = 0.1
"""How far a posture may be from the middle of its seat, along each axis."""
ECHO_SAMPLES, OVERSAMPLING = RATE // 4, 8


class DiningRoom:
    def __init__(self, rng: np.random.Generator, microphones: int) -> None:
        self._rng = rng
        self._size = np.array([rng.uniform(3.8, 6), rng.uniform(3.6, 5), 2.6])
        # Sabine's formula, for 0.3 to 0.55 s of reverberation.
        kept = np.sqrt(1 - 0.161 / (2 * np.sum(1 / self._size)) / rng.uniform(0.3, 0.55))
        table = np.append(self._size[:2] / 2 + rng.uniform(-0.3, 0.3, 2), 0.8)
        self._microphones = table + MICROPHONES_M[:microphones]
        angles = rng.uniform(0, 2 * np.pi) + np.arange(SEATS) * 2 * np.pi / SEATS + rng.uniform(-0.25, 0.25, SEATS)
        reach = rng.uniform(0.65, 1.05, SEATS)
        self._seats = table + np.column_stack([reach * np.cos(angles), reach * np.sin(angles), np.full(SEATS, 0.4)])
        counts = (0.7 * ECHO_SAMPLES / RATE * SOUND_M_PER_S / self._size).astype(int)
        self._mirrors = np.array(list(product(*(range(-count, count + 1) for count in counts))))
        self._strengths = kept ** abs(self._mirrors).sum(axis=1)
        self._corners = [self._response(np.array([x, 0.5, 1.1])) for x in (0.4, self._size[0] - 0.4)]

    def voice(self, samples: Samples, seat: int, *, restless: bool = False) -> Sounds:
        """In a posture never taken before. Someone `restless` takes another every few seconds."""
        samples = at_speech_level(samples) * 10 ** (self._rng.uniform(-3, 3) / 20)
        moves = np.cumsum(self._rng.uniform(1.5, 4, len(samples) // RATE if restless else 0)) * RATE
        postures = np.searchsorted(moves, np.arange(len(samples)))
        mouths = self._seats[seat] + self._rng.uniform(-SWAY_M, SWAY_M, (postures[-1] + 1, 3))
        return sum(_convolved(samples * (postures == n), self._response(mouth)) for n, mouth in enumerate(mouths))

    def from_corner(self, samples: Samples, corner: int, level: float) -> Sounds:
        wet = _convolved(samples, self._corners[corner])
        return wet * np.float32(level / wet[:, 0].std())

    def _response(self, source: NDArray[np.float64]) -> Sounds:
        images = self._mirrors * self._size + np.where(self._mirrors % 2, self._size - source, source)
        columns = []
        for microphone in self._microphones:
            metres = np.linalg.norm(images - microphone, axis=1)
            delays = np.rint(metres / SOUND_M_PER_S * RATE * OVERSAMPLING).astype(int)
            fine = np.bincount(delays, self._strengths / metres, ECHO_SAMPLES * OVERSAMPLING)
            spectrum = np.fft.rfft(fine[: ECHO_SAMPLES * OVERSAMPLING])[: ECHO_SAMPLES // 2 + 1]
            # Echoes that are all of one sign pile up into a rumble that no room has.
            spectrum *= np.minimum(np.fft.rfftfreq(ECHO_SAMPLES, 1 / RATE) / 80, 1) ** 2
            columns.append(np.fft.irfft(spectrum))
        return np.asarray(np.transpose(columns) / np.linalg.norm(columns[0]), np.float32)


def _convolved(samples: Samples, response: Sounds) -> Sounds:
    size = 1 << (len(samples) + len(response)).bit_length()
    wet = np.fft.irfft(np.fft.rfft(samples, size) * np.fft.rfft(response.T, size))
    return np.asarray(wet.T[: len(samples)], np.float32)
