"""A table in a box-shaped room, by the image-source method, heard by one to four microphones.

The rooms of `benchmarks.rooms` have no geometry. Here an echo depends on where the mouth is and where it points, as a
real one does, so that direction can be measured and a head can move.
"""

from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import NDArray

from benchmarks.rooms import at_speech_level
from facilitator.hearing.audio import RATE, Samples

Sounds = NDArray[np.float32]
"""A column for each microphone."""
Point = NDArray[np.float64]

SOUND_M_PER_S = 343
MICROPHONES_M = np.array([(-0.04, 0, 0), (0.04, 0, 0), (0, 0.04, 0), (0, -0.04, 0)])
NECK_TO_MOUTH_M = 0.09
EARLY, LATE, OVERSAMPLING = RATE // 10, RATE * 2 // 5, 8
"""Samples of echo that are traced, and that are heard. Past the first, an echo is decaying noise."""
POSE = RATE // 4
"""Samples from one pose of a moving head to the next."""


@dataclass(frozen=True)
class Heads:
    shift: float = 0.1
    """Metres that a posture may be from the middle of its seat, along each axis."""
    postures: int = 50
    """How many each player has. They take one of them for each thing that they say."""
    sway: float = 0.0
    turn: float = 0.0
    """The standard deviations of a talking head's drift, in metres and in radians."""
    leans: float = 0.0
    """Changes of posture in a second of talk."""


STILL = Heads()


class DiningRoom:
    def __init__(self, rng: np.random.Generator, microphones: int, seats: int = 4, heads: Heads = STILL) -> None:
        self._rng, self._heads = rng, heads
        self._size = rng.uniform((3.4, 3.2, 2.3), (7, 5.5, 3))
        reverberation = rng.uniform(0.18, 0.65)
        self._decay = 1000 ** (-np.arange(LATE - EARLY) / RATE / reverberation)
        table = np.append(self._size[:2] / 2 + rng.uniform(-0.3, 0.3, 2), 0.8)
        self._microphones = table + MICROPHONES_M[:microphones]
        angles = rng.uniform(0, 2 * np.pi) + (np.arange(seats) + rng.uniform(-0.16, 0.16, seats)) * 2 * np.pi / seats
        reach = rng.uniform(0.55, 1.15, seats)
        middles = table + np.column_stack([reach * np.cos(angles), reach * np.sin(angles), np.full(seats, 0.4)])
        self._postures = middles[:, None] + rng.uniform(-heads.shift, heads.shift, (seats, heads.postures, 3))
        self._facing = angles + np.pi
        furthest = EARLY / RATE * SOUND_M_PER_S
        mirrors = np.array(list(product(*(range(-n, n + 1) for n in (furthest / self._size).astype(int) + 1))))
        mirrors = mirrors[np.linalg.norm(mirrors * self._size, axis=1) < furthest + 3]
        self._origins, self._flips = ((mirrors + mirrors % 2) * self._size).T, (1 - 2 * (mirrors % 2)).T
        # Sabine's formula gives what a wall keeps.
        kept = np.sqrt(max(0.1, 1 - 0.161 / (2 * np.sum(1 / self._size)) / reverberation))
        self._strengths = kept ** abs(mirrors).sum(axis=1)

    def voice(self, samples: Samples, seat: int) -> Sounds:
        """At about the level of speech, and as long as it was."""
        rng, heads, poses = self._rng, self._heads, len(samples) // POSE + 2
        samples = at_speech_level(samples) * np.float32(10 ** (rng.uniform(-3, 3) / 20))
        leans = np.cumsum(rng.random(poses) < heads.leans * POSE / RATE)
        necks = self._postures[seat, (rng.integers(heads.postures) + leans) % heads.postures]
        tail = self._tail()
        if not (heads.sway or heads.turn or leans[-1]):
            return convolved(samples, self._response(necks[0], self._facing[seat], tail))[: len(samples)]
        necks = necks + self._drift(poses, 3) * heads.sway
        facings = self._facing[seat] + self._drift(poses, 1)[:, 0] * heads.turn
        dry, fade = np.pad(samples, (POSE, 2 * POSE)), np.hanning(2 * POSE).astype(np.float32)
        wet = np.zeros((len(dry) + LATE, len(self._microphones)), np.float32)
        for at, neck, facing in zip(range(0, poses * POSE, POSE), necks, facings, strict=True):
            piece = convolved(dry[at : at + 2 * POSE] * fade, self._response(neck, facing, tail))
            wet[at : at + len(piece)] += piece
        return wet[POSE : POSE + len(samples)]

    def from_afar(self, samples: Samples, level: float) -> Sounds:
        """From somewhere between the table and a wall."""
        wall = np.array([self._rng.uniform(0.4, self._size[0] - 0.4), 0.4, 1.1])
        spot = wall + (self._microphones[0] - wall) * self._rng.uniform(0, 0.7)
        wet = convolved(samples, self._response(spot, self._rng.uniform(0, np.pi), self._tail()))[: len(samples)]
        return wet * np.float32(level / (wet[:, 0].std() + 1e-9))

    def _drift(self, poses: int, axes: int) -> Point:
        """Smooth over about a second and a half, with a standard deviation of 1."""
        taper = np.hanning(12)
        steps = self._rng.normal(size=(axes, poses + len(taper) - 1))
        return np.transpose([np.convolve(axis, taper, "valid") for axis in steps]) / np.linalg.norm(taper)

    def _tail(self) -> Point:
        return self._rng.normal(size=(len(self._microphones), len(self._decay))) * self._decay

    def _response(self, neck: Point, facing: float, tail: Point) -> Sounds:
        ahead = np.array([[np.cos(facing)], [np.sin(facing)], [0]])
        images = self._origins + self._flips * (neck[:, None] + NECK_TO_MOUTH_M * ahead)
        columns = []
        for microphone, late in zip(self._microphones, tail, strict=True):
            rays = microphone[:, None] - images
            metres = np.sqrt(np.square(rays).sum(axis=0))
            # A mouth is 8 dB softer from behind.
            aimed = 0.7 + 0.3 * (rays * self._flips * ahead).sum(axis=0) / metres
            delays = np.rint(metres / SOUND_M_PER_S * RATE * OVERSAMPLING).astype(int)
            fine = np.bincount(delays, aimed * self._strengths / metres, EARLY * OVERSAMPLING)
            spectrum = np.fft.rfft(fine[: EARLY * OVERSAMPLING])[: EARLY // 2 + 1]
            # Echoes that are all of one sign pile up into a rumble that no room has.
            early = np.fft.irfft(spectrum * np.minimum(np.fft.rfftfreq(EARLY, 1 / RATE) / 80, 1) ** 2)
            columns.append(np.concatenate([early, late * early[-400:-100].std()]))
        return np.asarray(np.transpose(columns) / np.linalg.norm(columns[0]), np.float32)


def convolved(samples: Samples, response: Sounds) -> Sounds:
    length = len(samples) + len(response)
    size = 1 << length.bit_length()
    return np.asarray(np.fft.irfft(np.fft.rfft(samples, size) * np.fft.rfft(response.T, size)).T[:length], np.float32)
