"""Where each player's talk comes from, and whether the talk has just moved."""

from collections import deque
from collections.abc import Mapping, Sequence
from itertools import islice, pairwise, takewhile
from math import exp
from statistics import fmean, median

import numpy as np

from facilitator.games.improv.referee.voices.fit import Vector
from facilitator.hearing.observations import Bearing

HISTORY_BEARINGS = 600
ENOUGH_BEARINGS, MOST_BEARINGS = 10, 240
"""For one player: from under three seconds of speech to a minute."""

# Log-likelihoods, for each unit of the cosine between ripples and of the squared distance between directions.
RIPPLE_NAMES, DIRECTION_NAMES = 16.0, 10.0
CHANCE_COSINE = 0.025
"""Unrelated ripples often come this close, so anything less says nothing."""
DIRECTION_MOST = 4.0
DIRECTION_NEAR = 0.25
"""Further than this from every seat, a direction says less and less."""

BEFORE_BEARINGS, AFTER_BEARINGS, BEFORE_S = 6, 4, 4.0
"""How much talk on either side of a moment is compared, and from how far back."""
UNMOVED, HALF_KNOWN_BEARINGS = 0.25, 2.5
"""The cosine at which a move is as likely as not, were both ripples fully known; and how many bearings tell half."""
STEADY, FULLY_STEADY = 0.18, 0.3
"""The cosines that a sitting speaker must keep up for ripples to be used at all, and at full weight."""
RIPPLE_MOVES = 45.0
STILLEST, MOST_MOVED = 0.02, 14.0
"""The limits of the odds. One person who leans back moves too, so the upper one is low."""

STRAY_DB, STRAY_COSINE = 3.0, 0.15
STRAY_BEARINGS, STRAY_GROUP = 80, 10
"""A stray sound is so much softer than the last 20 s of talk, and so unlike each few seconds of its louder half."""


class Places:
    def __init__(self) -> None:
        self._recent: deque[Bearing] = deque(maxlen=HISTORY_BEARINGS)
        self._learnt: dict[str, list[Bearing]] = {}
        self._ripples: dict[str, Vector] = {}
        self._directions: dict[str, Vector] = {}
        self._shared: Vector | None = None
        """The ripple that everyone has, such as the microphone's own."""
        self._trust = 0.0
        """How much ripples mean here, up to 1. Some rooms are too dead, and some microphones iron them out."""
        self.latest = -np.inf
        """When the last bearing ended."""

    def observe(self, bearing: Bearing) -> None:
        self._recent.append(bearing)
        self.latest = bearing.end

    def learn(self, player: str, start: float, end: float) -> None:
        """Add a span that was certainly this player's."""
        bearings = self._learnt.setdefault(player, [])
        bearings += self._within(start, end)
        del bearings[:-MOST_BEARINGS]
        self._refit()

    def forget(self, *players: str) -> None:
        """With nobody named, everyone: some have changed seats."""
        self._learnt = {player: own for player, own in self._learnt.items() if players and player not in players}
        self._refit()

    def rename(self, names: Mapping[str, str]) -> None:
        self._learnt = {names[player]: own for player, own in self._learnt.items() if player in names}
        self._refit()

    @property
    def ready(self) -> bool:
        """Whether a move can be heard. That outlasts a change of seats."""
        return self._trust > 0

    def knows(self, player: str) -> bool:
        return player in (self._ripples if self.ready else self._directions)

    def scores(self, start: float, end: float) -> dict[str, float]:
        """For each known seat, the log-likelihood that the talk in this span came from it; 0 for the likeliest."""
        bearings = self._within(start, end)
        seated = [player for player in self._ripples if self.knows(player)]
        if not bearings or len(seated) < 2:
            return {}
        ripple, direction = self._ripple(bearings), _direction(bearings)
        cosines = {player: max(CHANCE_COSINE, float(ripple @ self._ripples[player])) for player in seated}
        scores = {player: RIPPLE_NAMES * self._trust * cosine for player, cosine in cosines.items()}
        if direction is not None and all(
            self._directions.get(one, direction[:0]).size == direction.size for one in scores
        ):
            distances = {player: float(np.sum((direction - self._directions[player]) ** 2)) for player in scores}
            nearest = min(distances.values())
            weight = DIRECTION_NAMES * DIRECTION_NEAR / max(nearest, DIRECTION_NEAR)
            for player, distance in distances.items():
                scores[player] -= min(weight * (distance - nearest), DIRECTION_MOST)
        best = max(scores.values())
        return {player: score - best for player, score in scores.items()}

    def moved(self, at: float, since: float, until: float) -> float:
        """How many times likelier a new speaker is at this moment, going by the talk from `since` to `until`."""
        near = self._within(max(since, at - BEFORE_S), until)
        before = [one for one in near if _middle(one) < at][-BEFORE_BEARINGS:]
        after = [one for one in near if _middle(one) >= at][:AFTER_BEARINGS]
        if not self.ready or not before or not after:
            return 1.0
        known = self._trust * (_known(before) * _known(after)) ** 0.5
        return exp(RIPPLE_MOVES * known * (UNMOVED * known - float(self._ripple(before) @ self._ripple(after))))

    def softer(self, player: str, start: float, end: float) -> float:
        """dB by which the talk in this span is softer than the player's own; 0 if either is unknown."""
        heard = self._within(start, end)
        if not heard or player not in self._ripples:
            return 0.0
        return median(one.level for one in self._learnt[player]) - max(one.level for one in heard)

    def stray(self, start: float, end: float) -> bool:
        """Whether this sound is soft and comes from where nobody has been talking, as a singer's would."""
        own = [one for one in self._within(start - 0.3, end + 0.3) if one.start < end and one.end > start + 0.01]
        earlier = [*islice((one for one in reversed(self._recent) if one.end <= start + 0.01), STRAY_BEARINGS)]
        if not own or not earlier:
            return False
        usual = median(one.level for one in earlier)
        if max(one.level for one in own) > usual - STRAY_DB:
            return False
        talk, ripple = [one for one in earlier if one.level >= usual], self._ripple(own)
        if len(talk) < 2 * AFTER_BEARINGS or self._steadiness(talk[::-1]) < STEADY:
            return False
        groups = (talk[at : at + STRAY_GROUP] for at in range(0, len(talk), STRAY_GROUP))
        return all(ripple @ self._ripple(group) < STRAY_COSINE for group in groups)

    def _refit(self) -> None:
        known = {player: own for player, own in self._learnt.items() if len(own) >= ENOUGH_BEARINGS}
        sums = {player: _unit(np.sum([one.ripple for one in own], axis=0)) for player, own in known.items()}
        if len(sums) >= max(2, len(self._learnt) - 1):
            self._shared = _unit(np.sum(list(sums.values()), axis=0))
            steadiness = fmean(map(self._steadiness, known.values()))
            self._trust = min(1.0, steadiness / FULLY_STEADY) if steadiness >= STEADY else 0.0
        self._ripples = {player: self._own_part(ripple) for player, ripple in sums.items()}
        self._directions = {player: way for player, own in known.items() if (way := _direction(own)) is not None}

    def _steadiness(self, bearings: Sequence[Bearing]) -> float:
        """How like each second of one player's talk is to the next."""
        last = bearings[-2 * ENOUGH_BEARINGS :]
        seconds = [self._ripple(last[at : at + AFTER_BEARINGS]) for at in range(0, len(last) - 1, AFTER_BEARINGS)]
        return fmean(float(one @ other) for one, other in pairwise(seconds))

    def _ripple(self, bearings: Sequence[Bearing]) -> Vector:
        return self._own_part(np.sum([one.ripple for one in bearings], axis=0))

    def _own_part(self, ripple: Vector) -> Vector:
        return _unit(ripple if self._shared is None else ripple - (ripple @ self._shared) * self._shared)

    def _within(self, start: float, end: float) -> list[Bearing]:
        late = takewhile(lambda bearing: bearing.end > start, reversed(self._recent))
        return [one for one in late if start <= _middle(one) < end][::-1]


def _direction(bearings: Sequence[Bearing]) -> Vector | None:
    """As heard by the latest set of microphones."""
    ways = [one.direction for one in bearings if one.direction is not None]
    return _unit(np.sum([way for way in ways if way.size == ways[-1].size], axis=0)) if ways else None


def _known(bearings: Sequence[Bearing]) -> float:
    return len(bearings) / (len(bearings) + HALF_KNOWN_BEARINGS)


def _middle(bearing: Bearing) -> float:
    return (bearing.start + bearing.end) / 2


def _unit(vector: Vector) -> Vector:
    return vector / np.float32(np.linalg.norm(vector) + 1e-9)
