"""The floor as a belief: a hidden Markov model whose evidence may arrive late or be taken back.

Evidence is kept in the order in which it happened, with the belief that followed each piece. A change in the past
throws away the beliefs after it, and they are worked out again when next needed.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from facilitator.games.improv.referee.floor.evidence import Evidence
from facilitator.games.improv.referee.floor.guesses import Guess, Seating

NEGLIGIBLE = 1e-6


class Trail(NamedTuple):
    """The likeliest history behind a guess, latest change first."""

    at: float
    holder: str
    speaker: str
    before: "Trail | None"

    @property
    def began(self) -> float:
        """When this holder's turn did."""
        trail = self
        while trail.before and trail.before.holder == trail.holder:
            trail = trail.before
        return trail.at


Belief = dict[Guess, tuple[float, Trail]]


class Timeline:
    def __init__(self, seating: Seating, holder: str, now: float) -> None:
        self._seating = seating
        self._evidence: list[Evidence] = []
        self._beliefs: list[Belief] = [{Guess(holder, holder): (1.0, Trail(now, holder, holder, None))}]

    def add(self, evidence: Evidence) -> None:
        index = bisect_right(self._evidence, evidence.at, key=_time)
        self._evidence.insert(index, evidence)
        del self._beliefs[index + 1 :]

    def revise(self, start: float, end: float, change: Callable[[Evidence], Evidence | None]) -> None:
        """Replace each piece from `start` to `end`, or drop it for None."""
        first, last = bisect_left(self._evidence, start, key=_time), bisect_right(self._evidence, end, key=_time)
        kept = [piece for piece in map(change, self._evidence[first:last]) if piece]
        if kept != self._evidence[first:last]:
            self._evidence[first:last] = kept
            self._evidence.sort(key=_time)
            del self._beliefs[first + 1 :]

    def between(self, start: float, end: float) -> list[Evidence]:
        return self._evidence[self._count(start) : self._count(end)]

    def belief(self, at: float = float("inf")) -> Belief:
        """Going by nothing later than `at`."""
        count = self._count(at)
        while len(self._beliefs) <= count:
            belief, _ = self._update(self._beliefs[-1], self._evidence[len(self._beliefs) - 1])
            self._beliefs.append(belief)
        return self._beliefs[count]

    def hindsight(self, at: float) -> dict[str, float]:
        """The chance that each survivor had the floor at that moment, given also what was heard after it."""
        chances = {}
        for player in self._seating.rules.survivors:
            belief = {guess: known for guess, known in self.belief(at).items() if guess.holder == player}
            chances[player] = share = sum(chance for chance, _ in belief.values())
            belief = {guess: (chance / share, trail) for guess, (chance, trail) in belief.items()}
            for evidence in self._evidence[self._count(at) :]:
                belief, fit = self._update(belief, evidence)
                chances[player] *= fit
        return {player: chance / sum(chances.values()) for player, chance in chances.items()}

    def _count(self, at: float) -> int:
        return bisect_right(self._evidence, at, key=_time)

    def _update(self, belief: Belief, evidence: Evidence) -> tuple[Belief, float]:
        """The next belief, and how well this one explained the evidence."""
        chances: dict[Guess, float] = defaultdict(float)
        likeliest: Belief = {}
        for guess, (prior, trail) in belief.items():
            for outcome, weight in self._seating.outcomes(guess, evidence):
                chances[outcome] += prior * weight
                if outcome not in likeliest or prior * weight > likeliest[outcome][0]:
                    likeliest[outcome] = prior * weight, trail
        total = sum(chances.values())
        return {
            guess: (chances[guess] / total, _extended(trail, guess, evidence.at))
            for guess, (_, trail) in likeliest.items()
            if chances[guess] > NEGLIGIBLE * total
        }, total


def ranked(chances: Iterable[tuple[str, float]]) -> list[tuple[str, float]]:
    """Each player's total, highest first."""
    totals: dict[str, float] = defaultdict(float)
    for player, chance in chances:
        totals[player] += chance
    return sorted(totals.items(), key=lambda total: -total[1])


def unwound(trail: Trail | None) -> list[Trail]:
    """The changes in the order in which they happened."""
    changes = []
    while trail:
        changes.append(trail)
        trail = trail.before
    return changes[::-1]


def _extended(trail: Trail, guess: Guess, at: float) -> Trail:
    if (trail.holder, trail.speaker) == (guess.holder, guess.speaker):
        return trail
    return Trail(at, guess.holder, guess.speaker, trail)


def _time(evidence: Evidence) -> float:
    return evidence.at
