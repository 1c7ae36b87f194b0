"""Whose voice is that? What is learnt lives in memory for one game and is never stored."""

from collections import deque
from collections.abc import Mapping, Sequence
from itertools import islice, permutations, takewhile
from math import exp

from facilitator.games.improv.referee.voices.fit import Fit, centre
from facilitator.games.improv.referee.voices.places import Places
from facilitator.hearing.observations import Bearing, Voiceprint
from facilitator.host.referee import Clues, Networks

ENOUGH, MOST = 14, 200
"""Prints that make an introduction, about three seconds of speech; and that are kept for each player."""
BEFORE_S = 4.0
"""How far back talk is compared with what follows it."""
ALIKE = 0.45
"""About as far apart, in typical distances, as two speeches by one person."""
IDENTIFIED = 0.97
"""The chance from which a voice is given a name."""


class Voices:
    def __init__(self, networks: Networks) -> None:
        self.networks = networks
        self.places = Places()
        self.observed = 0
        self._recent: deque[Voiceprint] = deque(maxlen=600)
        self._learnt: dict[str, list[Voiceprint]] = {}
        self._known: set[str] = set()
        self._alike: set[tuple[str, str]] = set()
        self._fit: Fit | None = None
        self._unfitted = 0

    def observe(self, heard: Voiceprint | Bearing) -> None:
        if isinstance(heard, Bearing):
            self.places.observe(heard)
        else:
            self._recent.append(heard)
            self.observed += 1

    def latest(self, known: int) -> list[Voiceprint]:
        """The prints that have come since `observed` was `known`."""
        return list(islice(reversed(self._recent), self.observed - known))[::-1]

    def within(self, start: float, end: float) -> list[Voiceprint]:
        """Speech is heard to go on a little past the last word."""
        return [one for one in self._after(start) if one.start >= start - 0.2 and one.end <= end + 0.3]

    def learn(self, player: str, start: float, end: float) -> bool:
        """Enrol from an introduction. False if it held too little speech."""
        prints = self.within(start, end)
        if len(prints) < ENOUGH:
            return False
        self.forget(player)
        self._learnt[player] = prints[-MOST:]
        self.places.learn(player, start, end)
        self._known.add(player)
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
        if self._unfitted >= ENOUGH and len(prints) >= 2 * ENOUGH:
            self._known.add(player)
            self._refit()

    def forget(self, player: str) -> None:
        self.rename({other: other for other in {*self._learnt, *self.places.players} - {player}})

    def rename(self, names: Mapping[str, str]) -> None:
        """From old names to new. A voice that is left out is forgotten."""
        self._learnt = {names[player]: prints for player, prints in self._learnt.items() if player in names}
        self.places.rename(names)
        self._known = {names[player] for player in self._known if player in names}
        self._refit()

    def knows(self, player: str) -> bool:
        return player in self._known

    def alike(self, player: str) -> str | None:
        """A known player whose voice cannot be told from this one's."""
        return next((other for other in self._learnt if (player, other) in self._alike), None)

    def tells_apart(self, one: str, other: str) -> bool:
        known = one != other and one in self._known and other in self._known
        return known and ((one, other) not in self._alike or (self.places.knows(one) and self.places.knows(other)))

    def likelihoods(self, voiceprint: Voiceprint, players: Sequence[str], *, disguised: bool) -> dict[str, float]:
        """How much one print speaks for each player, given that it overlaps its neighbours. Empty if none is known."""
        if self._fit is None:
            return {}
        scores = self.networks("print", self.clues([voiceprint], voiceprint.start, voiceprint.end, players, disguised))
        return {player: exp(score - max(scores)) for player, score in zip(players, scores, strict=True)}

    def chances(
        self, start: float, end: float, players: Sequence[str], *, disguised: bool = False, by_seat: bool = True
    ) -> dict[str, float]:
        """That the talk in this span was each player's. What is left of 1 is for a song, a dish or a stranger."""
        rows = self.clues(self.within(start, end), start, end, players, disguised, by_seat)
        odds = [*map(exp, self.networks("span", rows))]
        return {player: own / (1 + sum(odds)) for player, own in zip(players, odds, strict=True)}

    def identify(self, start: float, end: float, players: Sequence[str] = (), *, by_seat: bool = True) -> str | None:
        """Who spoke in this span, only where that is sure. It never is if one of `players` has an unknown voice."""
        if len(self._known) < 2 or not all(map(self.knows, players)) or not self.within(start, end):
            return None
        chances = self.chances(start, end, sorted(self._known), by_seat=by_seat)
        return next((player for player, chance in chances.items() if chance >= IDENTIFIED), None)

    def change(self, at: float, since: float, until: float) -> Clues:
        """How like the talk from this moment on is to that before it, whoever's either is."""
        since = max(since, at - BEFORE_S)
        before, after = self.within(since, at - 0.2)[-6:], self.within(at + 0.05, until)[:5]
        clues = self.places.change(at, since, until) | {"talk before": _span(before), "talk after": _span(after)}
        return clues | ({"same voice": float(centre(before) @ centre(after))} if before and after else {})

    def clues(
        self,
        prints: Sequence[Voiceprint],
        start: float,
        end: float,
        players: Sequence[str],
        disguised: bool,
        by_seat: bool = True,
    ) -> list[Clues]:
        """For each player, what bears on whether some talk was theirs."""
        voices = self._fit.likeness(prints) if self._fit and prints else {}
        seats = self.places.likeness(start, end, players) if by_seat else {}
        rows = [voices.get(player, {}) | seats.get(player, {}) for player in players]
        shared = self.change(start, start - BEFORE_S, end) | {"seconds": _span(prints), "disguised": disguised}
        shared |= {"players": len(players), "voices": len(voices) / len(players), "seats": len(seats) / len(players)}
        return [
            row | shared | {"known": player in voices, "seated": player in seats}
            for player, row in zip(players, with_leads(rows), strict=True)
        ]

    def _refit(self) -> None:
        known = {player: prints for player, prints in self._learnt.items() if player in self._known}
        self._fit = fit = Fit(known) if known else None
        self._alike = {pair for pair in permutations(known, 2) if fit and fit.apart(*pair) < ALIKE}
        self._unfitted = 0

    def _after(self, time: float) -> list[Voiceprint]:
        return list(takewhile(lambda voiceprint: voiceprint.end > time, reversed(self._recent)))[::-1]


def with_leads(rows: Sequence[Clues]) -> list[Clues]:
    """Beside each clue, its lead over the best of the other rows', and the best of all."""
    extended = [dict(row) for row in rows]
    for name in {name for row in rows for name in row}:
        best, *rest = sorted((row[name] for row in rows if name in row), reverse=True)
        for row in extended:
            row[f"best {name}"] = best
            if name in row and rest:
                row[f"{name} lead"] = row[name] - (rest[0] if row[name] == best else best)
    return extended


def _span(prints: Sequence[Voiceprint]) -> float:
    return prints[-1].end - prints[0].start if prints else 0.0
