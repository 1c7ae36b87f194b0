"""Whose voice is that? What is learnt lives in memory for one game and is never stored."""

from collections import deque
from collections.abc import Mapping, Sequence
from itertools import islice, takewhile
from math import exp, log

import numpy as np
from numpy.typing import NDArray

from facilitator.hearing.observations import Voiceprint

Vectors = NDArray[np.float32]

HISTORY = 600
"""Prints kept for looking back: about two minutes of talk."""
ENOUGH = 14
"""Prints from which a voice counts as known: about three seconds of speech."""
MOST = 200
"""Prints kept for each player."""
REFIT = 20
"""New prints after which the fit is made again."""

SHRINKAGE = 8.0
SHARPNESS = 8.0
"""Log-likelihood for each typical distance from a voice. Prints overlap, so each counts for less than it shows."""
STRANGE = 1.75
"""The distance, in typical distances, at which a print is as likely to be a stranger's."""
STRANGENESS = 1.5
ODD_PRINT = 0.05
"""The chance that a print sounds nothing like its speaker: a cough, an overlap, a funny voice."""
LP = 0
ALIKE = 0.55
SAME = 0.8
SURE = 0.97


class Fit:
    """Each known voice's centre, in a space that plays down the ways in which one voice varies."""

    def __init__(self, learnt: Mapping[str, Sequence[Voiceprint]]) -> None:
        self.centres = {player: _centre(prints) for player, prints in learnt.items()}
        strays = np.array([one.vector - self.centres[player] for player, prints in learnt.items() for one in prints])
        scatter = strays.T @ strays / len(strays)
        self.spread = float(np.trace(scatter)) + 1e-6
        scatter += SHRINKAGE * self.spread / len(scatter) * np.eye(len(scatter), dtype=np.float32)
        self._metric = np.linalg.inv(scatter)
        self._metric /= np.mean(np.sum(strays @ self._metric * strays, axis=1)) + 1e-6

    def scores(self, voiceprint: Voiceprint) -> tuple[dict[str, float], float]:
        """The log-likelihood for each known voice, of which the best is 0, and for a stranger's."""
        offsets = voiceprint.vector - np.array(list(self.centres.values()))
        distances = np.sum(offsets @ self._metric * offsets, axis=1)
        nearest = distances.argmin()
        stranger = STRANGENESS * (float(offsets[nearest] @ offsets[nearest]) / self.spread - STRANGE)
        scores = SHARPNESS * min(1.0, voiceprint.end - voiceprint.start) ** LP * (distances[nearest] - distances)
        return dict(zip(self.centres, scores.tolist(), strict=True)), min(stranger, 3.0)

    def apart(self, one: Vectors, other: Vectors) -> float:
        """In typical distances of a print from its own voice."""
        return float((one - other) @ (one - other)) / self.spread


class Voices:
    def __init__(self) -> None:
        self.observed = 0
        self._recent: deque[Voiceprint] = deque(maxlen=HISTORY)
        self._learnt: dict[str, list[Voiceprint]] = {}
        self._fit: Fit | None = None
        self._alike: set[tuple[str, str]] = set()
        self._unfitted = 0

    def observe(self, voiceprint: Voiceprint) -> None:
        self._recent.append(voiceprint)
        self.observed += 1

    def latest(self, known: int) -> list[Voiceprint]:
        """The prints that have come since `observed` was `known`."""
        return list(islice(reversed(self._recent), self.observed - known))[::-1]

    def learn(self, player: str, start: float, end: float) -> bool:
        """Enrol from an introduction. False if it held too little speech."""
        prints = self._within(start, end)
        if len(prints) < ENOUGH:
            return False
        self._learnt[player] = prints[-MOST:]
        self._refit()
        return True

    def improve(self, player: str, start: float, end: float) -> None:
        """Add the prints centred in a span that was certainly this player's."""
        prints = self._learnt.setdefault(player, [])
        new = [one for one in self._after(start) if start <= (one.start + one.end) / 2 < end]
        prints += new
        # The oldest stay, so that a run of mistakes cannot carry a voice off.
        del prints[MOST // 4 : MOST // 4 + max(0, len(prints) - MOST)]
        self._unfitted += len(new)
        if self._unfitted >= REFIT and len(prints) >= 2 * ENOUGH:
            self._refit()

    def forget(self, player: str) -> None:
        self._learnt.pop(player, None)
        self._refit()

    def knows(self, player: str) -> bool:
        return self._fit is not None and player in self._fit.centres

    def alike(self, player: str) -> str | None:
        """A known player whose voice cannot be told from this one's."""
        return next((other for other in self._learnt if (player, other) in self._alike), None)

    def tells_apart(self, one: str, other: str) -> bool:
        return one != other and self.knows(one) and self.knows(other) and (one, other) not in self._alike

    def likelihoods(self, voiceprint: Voiceprint, players: Sequence[str]) -> dict[str, float]:
        """How well the print fits each player; empty if no voice is known."""
        if self._fit is None:
            return {}
        scores, stranger = self._fit.scores(voiceprint)
        for one, other in self._alike:
            scores[one] = max(scores[one], scores[other])
        odd = ODD_PRINT * max(1.0, exp(stranger))
        return {player: exp(scores.get(player, stranger)) + odd for player in players}

    def identify(self, start: float, end: float) -> str | None:
        """Who spoke in this span, only where that is sure."""
        if self._fit is None:
            return None
        stranger = ""
        totals = dict.fromkeys([*self._fit.centres, stranger], 0.0)
        for voiceprint in self._within(start, end):
            for player, likelihood in self.likelihoods(voiceprint, list(totals)).items():
                totals[player] += log(likelihood)
        best = max(self._fit.centres, key=totals.__getitem__)
        if totals[best] <= totals.pop(stranger) + 1:
            return None
        return best if SURE * sum(exp(total - totals[best]) for total in totals.values()) <= 1 else None

    def unchanged(self, first: tuple[float, float], second: tuple[float, float]) -> bool:
        """Whether two spans sound like one speaker, whoever that is and whatever voice they are putting on."""
        before, after = self._within(*first), self._within(*second)
        return min(len(before), len(after)) >= 3 and float(_centre(before) @ _centre(after)) >= SAME

    def _refit(self) -> None:
        known = {player: prints for player, prints in self._learnt.items() if len(prints) >= ENOUGH}
        self._fit = fit = Fit(known) if known else None
        self._unfitted = 0
        self._alike = {
            (one, other)
            for one in known
            for other in known
            if fit and one != other and fit.apart(fit.centres[one], fit.centres[other]) < ALIKE
        }

    def _after(self, time: float) -> list[Voiceprint]:
        return list(takewhile(lambda voiceprint: voiceprint.end > time, reversed(self._recent)))[::-1]

    def _within(self, start: float, end: float) -> list[Voiceprint]:
        """Speech is heard to go on a little past the last word."""
        return [one for one in self._after(start) if one.start >= start - 0.2 and one.end <= end + 0.3]


def _centre(prints: Sequence[Voiceprint]) -> Vectors:
    """Longer prints count for more."""
    total: Vectors = np.sum([one.vector * np.float32(one.end - one.start + 1e-3) for one in prints], axis=0)
    return total / np.float32(np.linalg.norm(total) + 1e-9)
