"""Whose voice is that? What is learnt lives in memory for one game and is never stored."""

from collections import deque
from collections.abc import Sequence
from itertools import islice, takewhile

import numpy as np
from numpy.typing import NDArray

from facilitator.hearing.observations import Voiceprint

HISTORY = 400
ENOUGH = 12


class Voices:
    def __init__(self) -> None:
        self._recent: deque[Voiceprint] = deque(maxlen=HISTORY)
        self.observed = 0
        self._learnt: dict[str, list[NDArray[np.float32]]] = {}

    def observe(self, voiceprint: Voiceprint) -> None:
        self._recent.append(voiceprint)
        self.observed += 1

    def latest(self, known: int) -> list[Voiceprint]:
        return list(islice(reversed(self._recent), self.observed - known))[::-1]

    def since(self, time: float) -> list[Voiceprint]:
        return list(takewhile(lambda voiceprint: voiceprint.end > time, reversed(self._recent)))[::-1]

    def learn(self, player: str, start: float, end: float) -> bool:
        vectors = [voiceprint.vector for voiceprint in self._within(start, end)]
        if len(vectors) >= ENOUGH:
            self._learnt[player] = vectors
        return len(vectors) >= ENOUGH

    def improve(self, player: str, start: float, end: float) -> None:
        self._learnt.setdefault(player, []).extend(voiceprint.vector for voiceprint in self._within(start, end))

    def forget(self, player: str) -> None:
        self._learnt.pop(player, None)

    def knows(self, player: str) -> bool:
        return len(self._learnt.get(player, ())) >= ENOUGH

    def alike(self, player: str) -> str | None:
        others = [other for other in self._learnt if other != player and self.knows(other) and self.knows(player)]
        return next((other for other in others if not self.tells_apart(player, other)), None)

    def tells_apart(self, one: str, other: str) -> bool:
        return one != other and self.knows(one) and self.knows(other) and self._mean(one) @ self._mean(other) < 0.97

    def likelihoods(self, voiceprint: Voiceprint, players: Sequence[str]) -> dict[str, float]:
        scores = {player: float(self._mean(player) @ voiceprint.vector) for player in players if self.knows(player)}
        if not scores:
            return {}
        best = max(scores.values())
        return {player: 0.02 + float(np.exp(20 * (scores.get(player, best - 0.03) - best))) for player in players}

    def identify(self, start: float, end: float) -> str | None:
        players = [player for player in self._learnt if self.knows(player)]
        fits = [self.likelihoods(voiceprint, players) for voiceprint in self._within(start, end)]
        if len(players) < 2 or len(fits) < 2:
            return None
        totals = {player: float(np.prod([fit[player] for fit in fits])) for player in players}
        best = max(totals, key=totals.__getitem__)
        return best if totals[best] > 0.98 * sum(totals.values()) else None

    def _within(self, start: float, end: float) -> list[Voiceprint]:
        return [found for found in self.since(start) if found.start >= start - 0.15 and found.end <= end + 0.15]

    def _mean(self, player: str) -> NDArray[np.float32]:
        mean: NDArray[np.float32] = np.mean(self._learnt[player], axis=0)
        return mean / np.linalg.norm(mean)
