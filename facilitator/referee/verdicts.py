"""From a belief about the floor to an ejection, or to a question for the table."""

from collections.abc import Callable

from facilitator.hearing.observations import Sound
from facilitator.referee.calls import Doubt, Ejection, Passing
from facilitator.referee.evidence import Evidence, Given, HandOff, Said, Talk
from facilitator.referee.floor import Floor, ranked
from facilitator.referee.guesses import OPENING_S, STORY, Guess, Table
from facilitator.referee.soundtrack import DEAF_S, Soundtrack
from facilitator.referee.voices import Voices

SURE = 0.93
KEPT = 0.7
"""How likely the holder must still be, going by what was heard just after the buzzer."""
GRACE_S = 0.35
"""Nobody is caught by their first syllable, so a voice that began this late need not be told."""
STARE_S = 1.2
"""Quiet for this long, a stare-down speaker may well be staring at someone."""
TYPED_S = 8.0
"""With no sound to go on, how long a typed or tapped hand-off is taken to be the last."""
SAMPLE_S = 3.0
"""How much of a turn's start and end are compared."""


class Judge:
    def __init__(self, table: Table, floor: Floor, soundtrack: Soundtrack, voices: Voices) -> None:
        self._table = table
        self._floor = floor
        self._soundtrack = soundtrack
        self._voices = voices

    def buzzer(self, at: float, shown: str, since: float) -> Ejection | Doubt:
        """`shown` has had the floor from `since`, as far as the table was told."""
        rules, heard = self._table.rules, self._soundtrack.seconds
        typed = [piece.at for piece in self._floor.between(at - TYPED_S, at) if _typed(piece)]
        deaf = heard(Sound.LOST, at - 2, at) >= DEAF_S and not typed
        talking = heard(Sound.SPEECH, at - GRACE_S, at) > 0
        still = not heard(Sound.SPEECH, at - STARE_S, at) and not any(time > at - STARE_S for time in typed)
        vouched = shown if self._kept_since_hand_off(shown, since, at) else None
        afterwards = dict(ranked((guess.holder, chance) for guess, (chance, _) in self._floor.belief().items()))

        def clear(guess: Guess) -> bool:
            others = set(rules.survivors) - {guess.holder, *self._table.takers(guess.holder)}
            out_of_rotation = talking and guess.speaker in others
            only_a_word = guess.taken_from is not None and not talking
            staring = rules.passing is Passing.STARE and still and guess.spoken >= STORY
            unsure = guess.unsure and guess.holder != vouched
            # The buzzer fell in the gap between one voice and the next.
            changing = not (talking or typed) and guess.spoken >= STORY and afterwards.get(guess.holder, 0) < KEPT
            return not (rules.silent or deaf or out_of_rotation or only_a_word or staring or unsure or changing)

        verdict = self._verdict("timer", self._floor.hindsight(at), clear, shown)
        handed = any(isinstance(piece, Given | Said | HandOff) for piece in self._floor.between(at - GRACE_S, at))
        if isinstance(verdict, Doubt) and talking and not handed:
            earlier = self._verdict("timer", self._floor.hindsight(at - GRACE_S), clear, shown)
            if isinstance(earlier, Ejection):
                return earlier
        return verdict

    def silence(self, at: float, shown: str, *, doubtful: bool) -> Ejection | Doubt:
        def clear(guess: Guess) -> bool:
            staring = self._table.rules.passing is Passing.STARE and guess.spoken >= STORY
            return not (doubtful or staring or guess.taken_from or guess.unsure)

        chances = {guess: chance for guess, (chance, _) in self._floor.belief(at).items()}
        return self._verdict("hesitation", chances, clear, shown)

    def _kept_since_hand_off(self, holder: str, since: float, at: float) -> bool:
        """At a table that hands over aloud, a pause is only a pause if the turn ends in the voice it began in.

        That holds for a disguised or unknown voice too, since it is compared with nothing but itself.
        """
        turn = self._floor.between(since - 0.01, at)
        talk = [piece for piece in turn if isinstance(piece, Talk)]
        resumed = [piece.at for piece in talk[1:] if piece.onset and piece.pause >= OPENING_S]
        handed = any(isinstance(piece, Given | HandOff) and piece.at <= since for piece in turn)
        if not handed or not resumed or self._voices.alike(holder) or any(piece.after_loss for piece in talk):
            return False
        last = max(resumed[-1], at - SAMPLE_S)
        return self._voices.unchanged((talk[0].at, min(talk[0].at + SAMPLE_S, last - OPENING_S)), (last, at + 0.5))

    def _verdict(
        self, reason: str, chances: dict[Guess, float], clear: Callable[[Guess], bool], shown: str
    ) -> Ejection | Doubt:
        sure = ranked(
            (guess.holder, chance) for guess, chance in chances.items() if clear(guess) and not guess.disputed
        )
        if sure and sure[0][1] >= SURE:
            return Ejection(sure[0][0], reason)
        shares = [(player, 0.0) for player in (shown, *self._table.after(shown))]
        for guess, chance in chances.items():
            unheard = self._table.takers(guess.holder) if guess.unsure else ()
            shares += [(guess.holder, chance), (guess.speaker, chance / 2)]
            shares += [(other, chance / 4) for other in (*unheard, guess.cut_short, guess.taken_from) if other]
        return Doubt(reason, tuple(player for player, _ in ranked(shares) if player in self._table.rules.survivors))


def _typed(evidence: Evidence) -> bool:
    return isinstance(evidence, Given | Said) or (isinstance(evidence, HandOff) and evidence.exact)
