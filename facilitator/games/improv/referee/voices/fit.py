"""Scoring a voiceprint against the voices learnt so far."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from facilitator.hearing.observations import Voiceprint

Vector = NDArray[np.float32]

SHRINKAGE = 8.0
"""A few dozen prints cannot fill in a covariance, so it is drawn well towards the plain distance."""
SHARPNESS = 8.0
"""Log-likelihood for each typical distance. Prints overlap, so each counts for less than it shows."""
CLOSE, CONFUSION = 0.3, 5.0
"""Between two voices this close a print says nothing; further apart it may say so much for each typical distance."""
STRANGE, STRANGENESS = 1.85, 9.0
"""From this far off even the nearest voice, a print soon says nothing: an overlap, a cough, a funny voice."""
ODD_PRINT = 0.01


class Match(NamedTuple):
    """How a stretch of talk compares with one player's voice, in typical distances."""

    distance: float
    lead: float
    """How much further off the nearest rival is."""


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

    def likelihoods(self, voiceprint: Voiceprint) -> tuple[dict[str, float], float]:
        """Each voice's, from 0 to 1, and what must be added to them all for the chance that it is like none."""
        offsets = voiceprint.vector - self._centres
        distances = np.sum(offsets @ self._metric * offsets, axis=1)
        nearest = distances.argmin()
        most = CONFUSION * np.maximum(self._apart[nearest] - CLOSE, 0)
        fits = np.exp(-np.minimum(SHARPNESS * (distances - distances[nearest]), most))
        strange = STRANGENESS * (offsets[nearest] @ offsets[nearest] / self._spread - STRANGE)
        return dict(zip(self.players, fits.tolist(), strict=True)), ODD_PRINT + float(np.exp(min(strange, 1.5)))

    def match(self, prints: Sequence[Voiceprint], player: str, rivals: Sequence[str]) -> Match:
        pooled = np.average([one.vector for one in prints], axis=0, weights=[_weight(one) for one in prints])
        offsets = pooled - self._centres
        distances = dict(zip(self.players, np.sum(offsets @ self._metric * offsets, axis=1).tolist(), strict=True))
        offset = centre(prints) - self._centres[self.players.index(player)]
        return Match(float(offset @ offset) / self._spread, min(map(distances.__getitem__, rivals)) - distances[player])


def centre(prints: Sequence[Voiceprint]) -> Vector:
    total: Vector = np.sum([one.vector * _weight(one) for one in prints], axis=0)
    return total / np.float32(np.linalg.norm(total) + 1e-9)


def _weight(voiceprint: Voiceprint) -> np.float32:
    """Longer prints count for more."""
    return np.float32(voiceprint.end - voiceprint.start + 1e-3)
