"""Whose voice is that? What is learnt lives in memory for one game and is never stored."""

from collections import deque
from collections.abc import Mapping, Sequence
from itertools import islice, permutations, takewhile
from math import exp, log

from facilitator.games.improv.referee.voices.fit import Fit, Match, centre
from facilitator.games.improv.referee.voices.places import Places
from facilitator.hearing.observations import Bearing, Voiceprint

HISTORY_PRINTS = 600
"""Kept for looking back: about two minutes of talk."""
ENOUGH = 14
"""Prints that make an introduction: about three seconds of speech. A voice picked up in play needs twice as many."""
MOST = 200
"""Prints kept for each player."""
REFIT = 20
"""New prints after which the fit is made again."""

ALIKE = 0.45
"""About as far apart, in typical distances, as two speeches by one person."""
UNKNOWN = 0.25
"""How well any print fits a voice that was never learnt, from 0 to 1."""
DISGUISED = 0.35
"""The power to which a voice's likelihood is raised when it is put on."""
ODD_SEAT = 0.01
"""The least likelihood that a seat can give. Its owner may be walking about."""
OWN, OWN_LEAD = 0.9, 0.3
"""In typical distances: how near a voice is that is plainly a player's own, and how far ahead of the others."""
SOFTLY, OWN_SEAT = 1.4, 2.0
"""How far off a lowered voice may lie, and the score by which a seat must lead to vouch for it."""
SAME = 0.79
"""The cosine from which two stretches of one turn are taken for one speaker."""
IDENTIFIED = 0.99
"""The chance from which a voice is given a name."""


class Voices:
    def __init__(self) -> None:
        self.places = Places()
        self.observed = 0
        self._recent: deque[Voiceprint] = deque(maxlen=HISTORY_PRINTS)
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

    def learn(self, player: str, start: float, end: float) -> bool:
        """Enrol from an introduction. False if it held too little speech."""
        prints = self._within(start, end)
        if len(prints) < ENOUGH:
            return False
        self._learnt[player] = prints[-MOST:]
        self.places.forget(player)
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
        if self._unfitted >= REFIT and len(prints) >= 2 * ENOUGH:
            self._known.add(player)
            self._refit()

    def forget(self, player: str) -> None:
        self._learnt.pop(player, None)
        self._known.discard(player)
        self.places.forget(player)
        self._refit()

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
        seated = self.places.knows(one) and self.places.knows(other)
        return one != other and self.knows(one) and self.knows(other) and (seated or (one, other) not in self._alike)

    def likelihoods(
        self, voiceprint: Voiceprint, players: Sequence[str], *, disguised: bool = False
    ) -> dict[str, float]:
        """How well the print fits each player; empty if no voice is known."""
        if self._fit is None:
            return {}
        fits, odd = self._fit.likelihoods(voiceprint)
        seats = self.places.scores(voiceprint.start, voiceprint.end)
        weight = DISGUISED if disguised else 1.0
        return {
            player: (fits.get(player, UNKNOWN + odd) + odd) ** weight * max(exp(seats.get(player, 0.0)), ODD_SEAT)
            for player in players
        }

    def identify(self, start: float, end: float, players: Sequence[str] = ()) -> str | None:
        """Who spoke in this span, only where that is sure. It never is if one of `players` has an unknown voice."""
        if self._fit is None or len(self._fit.players) < 2 or not all(map(self.knows, players)):
            return None
        fits = [self.likelihoods(voiceprint, self._fit.players) for voiceprint in self._within(start, end)]
        totals = {player: sum(log(fit[player]) for fit in fits) for player in self._fit.players}
        best = max(totals, key=totals.__getitem__)
        return best if IDENTIFIED * sum(exp(total - totals[best]) for total in totals.values()) <= 1 else None

    def recognise(self, start: float, end: float) -> str | None:
        """Whose own voice this span is plainly in, wherever it came from."""
        prints = self._within(start, end)
        matches = {player: self.match(prints, player, list(self._known)) for player in self._learnt}
        plain = (one for one, match in matches.items() if match and match.distance < OWN and match.lead > OWN_LEAD)
        return next(plain, None)

    def resembles(self, player: str, start: float, end: float) -> bool:
        """Whether this span could well be theirs, by its voice or its seat."""
        match, seats = self.match(self._within(start, end), player, list(self._known)), self.places.scores(start, end)
        from_seat = player in seats and all(score < -OWN_SEAT for other, score in seats.items() if other != player)
        return from_seat or match is None or (match.lead > 0 and match.distance < SOFTLY)

    def match(self, prints: Sequence[Voiceprint], player: str, players: Sequence[str]) -> Match | None:
        """The prints taken together. None if this player's voice can be told from none of the others'."""
        rivals = [other for other in players if self.tells_apart(player, other)]
        return self._fit.match(prints, player, rivals) if self._fit and prints and rivals else None

    def unchanged(self, first: tuple[float, float], second: tuple[float, float]) -> bool:
        """Whether two spans sound like one speaker, whoever that is and whatever voice they are putting on."""
        before, after = self._within(*first), self._within(*second)
        return min(len(before), len(after)) >= 3 and float(centre(before) @ centre(after)) >= SAME

    def _refit(self) -> None:
        known = {player: prints for player, prints in self._learnt.items() if player in self._known}
        self._fit = fit = Fit(known) if known else None
        self._alike = {pair for pair in permutations(known, 2) if fit and fit.apart(*pair) < ALIKE}
        self._unfitted = 0

    def _after(self, time: float) -> list[Voiceprint]:
        return list(takewhile(lambda voiceprint: voiceprint.end > time, reversed(self._recent)))[::-1]

    def _within(self, start: float, end: float) -> list[Voiceprint]:
        """Speech is heard to go on a little past the last word."""
        return [one for one in self._after(start) if one.start >= start - 0.2 and one.end <= end + 0.3]
