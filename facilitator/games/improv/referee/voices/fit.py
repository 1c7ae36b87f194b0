"""Comparing voiceprints with the voices learnt so far."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from facilitator.hearing.observations import Voiceprint
from facilitator.host.referee import Clues

Vector = NDArray[np.float32]

SHRINKAGE = 8.0
"""A few dozen prints cannot fill in a covariance, so it is drawn well towards the plain distance."""


class Fit:
    """Distances are in typical distances: how far a print lies, on average, from the centre of its own voice."""

    def __init__(self, learnt: Mapping[str, Sequence[Voiceprint]]) -> None:
        self.players = list(learnt)
        self._centres = np.array([centre(prints) for prints in learnt.values()])
        strays = np.array(
            [one.vector - at for at, prints in zip(self._centres, learnt.values(), strict=True) for one in prints]
        )
        scatter = strays.T @ strays / len(strays)
        self._spread = float(np.trace(scatter)) + 1e-6
        # This plays down the ways in which one voice varies, above all with a print's length.
        self._metric = np.linalg.inv(scatter + SHRINKAGE * self._spread / len(scatter) * np.eye(len(scatter)))
        self._metric /= np.sum(self._metric * scatter) + 1e-6
        self._apart = np.sum((self._centres[:, None] - self._centres) ** 2, axis=2) / self._spread

    def apart(self, one: str, other: str) -> float:
        return float(self._apart[self.players.index(one), self.players.index(other)])

    def likeness(self, prints: Sequence[Voiceprint]) -> dict[str, Clues]:
        offsets = centre(prints) - self._centres
        near = -np.sum([offsets @ self._metric * offsets, offsets**2 / self._spread], axis=2).T
        return {
            player: {"voice": voice, "timbre": timbre}
            for player, (voice, timbre) in zip(self.players, near.tolist(), strict=True)
        }


def centre(prints: Sequence[Voiceprint]) -> Vector:
    """Longer prints count for more."""
    return unit(sum(one.vector * (one.end - one.start + 1e-3) for one in prints))


def unit(vector: ArrayLike) -> Vector:
    vector = np.asarray(vector, np.float32)
    return np.asarray(vector / (vector.dot(vector) ** 0.5 + 1e-9), np.float32)
