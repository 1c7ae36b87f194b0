"""Where each player's talk comes from, and whether the talk has just moved."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from itertools import takewhile
from statistics import fmean, median
from typing import NamedTuple

from facilitator.games.improv.referee.voices.fit import Vector, unit
from facilitator.hearing.observations import Bearing
from facilitator.host.referee import Clues

ENOUGH_BEARINGS, MOST_BEARINGS = 10, 160
"""For one player: from under three seconds of speech to forty."""
STEADY = 0.15
"""The steadiness from which seats tell players apart."""


class Spot(NamedTuple):
    """Some bearings taken together."""

    ripple: Vector
    direction: Vector | None
    level: float

    def likeness(self, other: "Spot") -> Clues:
        clues = {"ripple": float(self.ripple @ other.ripple), "level": -abs(self.level - other.level)}
        if self.direction is not None and other.direction is not None and self.direction.size == other.direction.size:
            clues["direction"] = float(self.direction @ other.direction)
        return clues


class Places:
    def __init__(self) -> None:
        self._recent: deque[Bearing] = deque(maxlen=600)
        self._learnt: dict[str, list[Bearing]] = {}
        self._seats: dict[str, Spot] = {}
        self._shared: Vector | None = None
        """The ripple that everyone has, such as the microphone's own."""
        self._unweighed: list[Bearing] = []
        self._seconds: deque[tuple[float, float]] = deque(maxlen=30)
        self.steadiness = self._level = 0.0
        """How like each second of talk has lately been to the next. Heads that sway lower it, as a dead room does."""

    def observe(self, bearing: Bearing) -> None:
        self._recent.append(bearing)
        self._unweighed.append(bearing)
        if len(self._unweighed) == 8:
            first, second = self._spot(self._unweighed[:4]), self._spot(self._unweighed[4:])
            self._seconds.append((float(first.ripple @ second.ripple), second.level))
            self.steadiness, self._level = map(median, zip(*self._seconds, strict=True))
            del self._unweighed[:4]

    def learn(self, player: str, start: float, end: float) -> None:
        """Add a span that was certainly this player's."""
        self._learnt[player] = [*self._learnt.get(player, ()), *self._within(start, end)][-MOST_BEARINGS:]
        self._refit()

    def rename(self, names: Mapping[str, str]) -> None:
        """From old names to new. A seat that is left out is forgotten."""
        self._learnt = {names[player]: own for player, own in self._learnt.items() if player in names}
        self._refit()

    @property
    def players(self) -> list[str]:
        return list(self._learnt)

    @property
    def ready(self) -> bool:
        """Whether a move can be heard."""
        return self.steadiness >= STEADY

    def knows(self, player: str) -> bool:
        return player in self._seats and (self.ready or self._seats[player].direction is not None)

    def likeness(self, start: float, end: float, players: Iterable[str]) -> dict[str, Clues]:
        """Of the talk in this span to each of their seats that is known."""
        if not (bearings := self._within(start, end)):
            return {}
        spot = self._spot(bearings)
        return {player: self._seats[player].likeness(spot) for player in players if player in self._seats}

    def change(self, at: float, since: float, until: float) -> Clues:
        """How like the talk from this moment on is to that before it."""
        before, after = self._within(since, at)[-8:], self._within(at, until)[:6]
        clues = {"steadiness": self.steadiness, "bearings before": len(before), "bearings after": len(after)}
        if after and self._seconds:
            clues["loudness"] = max(one.level for one in after) - self._level
        if before and after:
            # The nearest alone say when the move was, and all together whether there was one.
            for reach, sides in ("near", (before[-2:], after[:2])), ("same", (before, after)):
                likeness = Spot.likeness(*map(self._spot, sides))
                clues |= {f"{reach} {name}": value for name, value in likeness.items()}
        return clues

    def _refit(self) -> None:
        known = {player: own for player, own in self._learnt.items() if len(own) >= ENOUGH_BEARINGS}
        sums = {player: _pooled(own) for player, own in known.items()}
        if len(sums) >= max(2, len(self._learnt) - 1):
            self._shared = unit(sum(spot.ripple for spot in sums.values()))
        self._seats = {player: self._own_part(spot) for player, spot in sums.items()}

    def _spot(self, bearings: Sequence[Bearing]) -> Spot:
        return self._own_part(_pooled(bearings))

    def _own_part(self, spot: Spot) -> Spot:
        if self._shared is None:
            return spot
        return Spot(unit(spot.ripple - (spot.ripple @ self._shared) * self._shared), spot.direction, spot.level)

    def _within(self, start: float, end: float) -> list[Bearing]:
        late = takewhile(lambda bearing: bearing.end > start, reversed(self._recent))
        return [one for one in late if start <= (one.start + one.end) / 2 < end][::-1]


def _pooled(bearings: Sequence[Bearing]) -> Spot:
    ways = [one.direction for one in bearings if one.direction is not None]
    # As heard by the latest set of microphones.
    direction = unit(sum(way for way in ways if way.size == ways[-1].size)) if ways else None
    return Spot(unit(sum(one.ripple for one in bearings)), direction, fmean([one.level for one in bearings]))
