"""From a belief about the floor to an ejection, or to a question for the table.

The filter believes too firmly, since it takes each print for news. So a fitted network weighs its belief against the
talk heard again as a whole, and gives the chance that ejecting each player would be right.
"""

from itertools import takewhile
from math import exp, inf, log

from facilitator.games.improv.referee.calls import Doubt, Ejection, Passing
from facilitator.games.improv.referee.floor.belief import Timeline, ranked
from facilitator.games.improv.referee.floor.evidence import SLICE_S, CuedStory, Evidence, Given, HandOff, Slice
from facilitator.games.improv.referee.floor.guesses import STORY, Guess, Seating
from facilitator.games.improv.referee.soundtrack import DEAF_S, Soundtrack
from facilitator.games.improv.referee.voices.voices import Voices, with_leads
from facilitator.hearing.observations import Sound
from facilitator.host.referee import Clues

EJECTS = 0.85
"""The chance from which a player is ejected unasked."""
UNSPOKEN = 0.75
"""The rules make a silence certain if its holder never began. This share of the belief shows that they did not."""
GRACE_S = 0.35
"""Nobody is caught by their first syllable, so the player before a voice that began this late may be ejected."""
STARE_S = 1.2
"""Quiet for this long, a stare-down speaker may well be staring at someone."""
TYPED_S = 8.0
"""With no sound to go on, how long a typed or tapped hand-off is taken to be the last."""


class Judge:
    def __init__(self, seating: Seating, timeline: Timeline, soundtrack: Soundtrack, voices: Voices) -> None:
        self._seating, self._timeline, self._soundtrack, self._voices = seating, timeline, soundtrack, voices

    def call(self, reason: str, at: float, shown: str, *, deaf: bool) -> Ejection | Doubt:
        """`shown` has the floor as far as the table was told. `deaf` is for when something may have gone unheard."""
        evidence = self._timeline.between(-inf, at)
        typed = max((piece.at for piece in evidence if _typed(piece)), default=-inf)
        lost = self._soundtrack.seconds(Sound.LOST, at - 2, at) >= DEAF_S and typed < at - TYPED_S
        if deaf or lost or self._seating.rules.silent:
            return Doubt(reason, self._suspects(at, shown))
        chances = self._by_cue(at, typed)
        if reason == "hesitation" and chances[shown] >= UNSPOKEN:
            return Ejection(shown, reason)
        turn = takewhile(lambda piece: piece.at > typed and not _hands_on(piece), reversed(evidence))
        talk = [piece.at for piece in turn if isinstance(piece, Slice)]
        if talk and self._voices.within(talk[-1], at):
            chances = self._by_ear(self._clues(reason, at, ended=min(at, talk[0] + SLICE_S)))
        likeliest = max(chances, key=chances.__getitem__)
        return Ejection(likeliest, reason) if chances[likeliest] >= EJECTS else Doubt(reason, self._suspects(at, shown))

    def _by_cue(self, at: float, typed: float) -> dict[str, float]:
        """With no voice to mistake, the filter's belief stands, less what only eyes could settle."""
        rules, heard = self._seating.rules, self._soundtrack.seconds
        staring = rules.passing is Passing.STARE and typed <= at - STARE_S and not heard(Sound.SPEECH, at - STARE_S, at)
        chances = dict.fromkeys(rules.survivors, 0.0)
        for guess, (chance, _) in self._timeline.belief(at).items():
            out_of_turn = guess.speaker in {*rules.survivors} - {guess.holder, *self._seating.takers(guess.holder)}
            unseen = (staring and guess.spoken >= STORY) or (out_of_turn and heard(Sound.SPEECH, at - GRACE_S, at))
            chances[guess.holder] += chance * (guess.plain and not unseen)
        return chances

    def _by_ear(self, rows: list[Clues]) -> dict[str, float]:
        """It only confirms whom the filter names, or an impression of a friend, or a twin, would eject the friend."""
        odds = self._voices.networks("verdict", rows)
        return {
            player: (max(row["now"], row["just now"]) > 0 and row["twin"] * row.get("unsure", 0) < 0.5)
            / (1 + exp(-own))
            for player, own, row in zip(self._seating.rules.survivors, odds, rows, strict=True)
        }

    def _clues(self, reason: str, at: float, ended: float) -> list[Clues]:
        """All that the network is told, for each survivor. `ended` is when the talk did."""
        rules, timeline, heard = self._seating.rules, self._timeline, self._soundtrack.seconds
        belief = timeline.belief(at)
        began = max(belief.values(), key=lambda known: known[0])[1].began
        cut_off = self._soundtrack.lost_between(at, inf)
        until = at if cut_off else at + 1
        views = {"now": timeline.hindsight(at), "just now": timeline.hindsight(at - GRACE_S)}
        views["later"] = dict(ranked((guess.holder, chance) for guess, (chance, _) in timeline.belief().items()))
        spans = {"turn": (began, ended), "ending": (ended - 2.2, ended), "last word": (ended - 0.7, ended)}
        for name, span in (spans | {"going on": (at - 0.1, until)}).items():
            if self._voices.within(*span):
                views[name] = self._voices.chances(*span, rules.players, disguised=rules.disguised)
        rows = [{name: _odds(view.get(player, 0)) for name, view in views.items()} for player in rules.survivors]

        turn = timeline.between(began - 0.01, inf)
        slices = [piece for piece in turn if isinstance(piece, Slice)]
        moves = [(piece.at, log(piece.moved)) for piece in slices if piece.at > began + 0.6]
        shared: Clues = {
            "buzzer": reason == "timer",
            "turn seconds": at - began,
            "handed": any(_hands_on(piece) and piece.at <= began for piece in turn),
            "hand-offs": sum(map(_hands_on, timeline.between(-inf, at))),
            "longest pause": max((piece.pause for piece in slices[1:]), default=0),
            "moved": max((odds for time, odds in moves if time <= at - GRACE_S), default=-5),
            "moved late": max((odds for time, odds in moves if time > at - 1), default=-5),
            "quiet": at - ended,
            "talking": heard(Sound.SPEECH, at - GRACE_S, at),
            "talk lately": heard(Sound.SPEECH, at - 1.5, at),
            "talk after": heard(Sound.SPEECH, at, inf),
            "laughter": heard(Sound.LAUGHTER, at - 1.5, at),
            "cut off": cut_off,
            "margin": min(self._soundtrack.margin, 30),
            "steadiness": self._voices.places.steadiness,
            "disguised": rules.disguised,
            "stare": rules.passing is Passing.STARE,
            "props": rules.passing is Passing.PROPS,
            "survivors": len(rules.survivors),
            "voices": sum(map(self._voices.knows, rules.survivors)) / len(rules.survivors),
        }
        return [
            row | shared | self._doubts(player, at)
            for player, row in zip(rules.survivors, with_leads(rows), strict=True)
        ]

    def _doubts(self, player: str, at: float) -> Clues:
        """What the filter may be missing, if this player has the floor."""
        own = [(guess, chance) for guess, (chance, _) in self._timeline.belief(at).items() if guess.holder == player]
        total = sum(chance for _, chance in own) + 1e-9
        clues = [(_flags(guess), chance / total) for guess, chance in own]
        doubts = ranked((name, share * flag) for flags, share in clues for name, flag in flags.items())
        return {"twin": self._voices.alike(player) is not None, **dict(doubts)}

    def _suspects(self, at: float, shown: str) -> tuple[str, ...]:
        shares = [(player, 0.0) for player in (shown, *self._seating.after(shown))]
        shares += self._timeline.hindsight(at).items()
        for guess, (chance, _) in self._timeline.belief(at).items():
            unheard = self._seating.takers(guess.holder) if guess.unsure else ()
            shares += [(guess.speaker, chance / 2)]
            shares += [(other, chance / 4) for other in (*unheard, guess.cut_short, guess.taken_from) if other]
        return tuple(player for player, _ in ranked(shares) if player in self._seating.rules.survivors)


def _flags(guess: Guess) -> dict[str, bool]:
    return {
        "unsure": guess.unsure,
        "disputed": guess.disputed,
        "only just": guess.taken_from is not None,
        "unspoken": guess.spoken < STORY,
        "aside": guess.speaker != guess.holder,
    }


def _odds(chance: float) -> float:
    return log((chance + 1e-4) / (1 + 1e-4 - chance))


def _hands_on(evidence: Evidence) -> bool:
    return isinstance(evidence, Given) or (isinstance(evidence, HandOff) and not evidence.in_passing)


def _typed(evidence: Evidence) -> bool:
    return isinstance(evidence, Given | CuedStory) or (isinstance(evidence, HandOff) and evidence.exact)
