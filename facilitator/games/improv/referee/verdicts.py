"""From a belief about the floor to an ejection, or to a question for the table."""

from collections.abc import Callable
from math import inf

from facilitator.games.improv.referee.calls import Doubt, Ejection, Passing, Turn
from facilitator.games.improv.referee.floor.belief import Timeline, Trail, ranked
from facilitator.games.improv.referee.floor.evidence import CuedStory, Evidence, Given, HandOff, Slice, Voice
from facilitator.games.improv.referee.floor.guesses import OPENING_S, STORY, Guess, Seating
from facilitator.games.improv.referee.remarks import is_story
from facilitator.games.improv.referee.soundtrack import DEAF_S, Soundtrack
from facilitator.games.improv.referee.voices.second_look import SecondLook
from facilitator.games.improv.referee.voices.voices import Voices
from facilitator.hearing.observations import Sound

EJECTS, EJECTS_IN_A_DIN = 0.93, 0.98
"""The share of the belief from which one player is ejected unasked."""
NAMED = 0.75
"""Enough against a player who was handed the floor aloud: the silence that followed shows that the turn was over."""
KEPT = 0.7
"""How likely the holder must still be, going by what was heard just after the buzzer."""
GRACE_S = 0.35
"""Nobody is caught by their first syllable, so a voice that began this late need not be told."""
STARE_S = 1.2
"""Quiet for this long, a stare-down speaker may well be staring at someone."""
WHISPER_S = 1.5
"""Unheard for this long, a put-on voice or one in a loud room may have sunk below the room, and been answered there."""
TYPED_S = 8.0
"""With no sound to go on, how long a typed or tapped hand-off is taken to be the last."""
SAMPLE_S = 3.0
"""How much of a turn's start and end are compared."""


class Judge:
    def __init__(self, seating: Seating, timeline: Timeline, soundtrack: Soundtrack, voices: Voices) -> None:
        self._seating = seating
        self._timeline = timeline
        self._soundtrack = soundtrack
        self._voices = voices
        self._second_look = SecondLook(seating, timeline, voices)

    def buzzer(self, at: float, shown: str, since: float) -> Ejection | Doubt:
        """`shown` has had the floor from `since`, as far as the table was told."""
        rules, heard = self._seating.rules, self._soundtrack.seconds
        typed = [piece.at for piece in self._timeline.between(at - TYPED_S, at) if _typed(piece)]
        deaf = heard(Sound.LOST, at - 2, at) >= DEAF_S and not typed
        talking = heard(Sound.SPEECH, at - GRACE_S, at) > 0
        still = not heard(Sound.SPEECH, at - STARE_S, at) and not any(time > at - STARE_S for time in typed)
        faint = (rules.disguised or self._soundtrack.masking(at)) and not heard(Sound.SPEECH, at - WHISPER_S, at)
        faint = faint and any(isinstance(piece, Voice) for piece in self._timeline.between(since, at))
        vouched = shown if self._kept_since_hand_off(shown, since, at) else None
        afterwards = dict(ranked((guess.holder, chance) for guess, (chance, _) in self._timeline.belief().items()))

        def clear(guess: Guess) -> bool:
            others = set(rules.survivors) - {guess.holder, *self._seating.takers(guess.holder)}
            out_of_rotation = talking and guess.speaker in others
            only_a_word = guess.taken_from is not None and not talking
            staring = rules.passing is Passing.STARE and still and guess.spoken >= STORY
            unsure = guess.unsure and guess.holder != vouched
            # The buzzer fell in the gap between one voice and the next.
            changing = not (talking or typed) and guess.spoken >= STORY and afterwards.get(guess.holder, 0) < KEPT
            return not (
                rules.silent or deaf or faint or out_of_rotation or only_a_word or staring or unsure or changing
            )

        def verdict_at(moment: float) -> Ejection | Doubt:
            chances = self._timeline.hindsight(moment)
            verdict = self._verdict(
                "timer", chances, clear, shown, EJECTS_IN_A_DIN if self._soundtrack.din(at) else EJECTS
            )
            _, trail = self._timeline.belief(moment)[max(chances, key=chances.__getitem__)]
            if isinstance(verdict, Ejection) and not self._borne_out(trail, at, unchanged=verdict.player == vouched):
                return self._doubt("timer", chances, shown)
            return verdict

        verdict = verdict_at(at)
        handed = any(
            isinstance(piece, Given | CuedStory | HandOff) for piece in self._timeline.between(at - GRACE_S, at)
        )
        if isinstance(verdict, Doubt) and talking and not handed:
            earlier = verdict_at(at - GRACE_S)
            if isinstance(earlier, Ejection):
                return earlier
        return verdict

    def silence(self, at: float, shown: str, *, doubtful: bool) -> Ejection | Doubt:
        def clear(guess: Guess) -> bool:
            staring = self._seating.rules.passing is Passing.STARE and guess.spoken >= STORY
            return not (doubtful or staring or guess.taken_from or guess.unsure)

        chances = {guess: chance for guess, (chance, _) in self._timeline.belief(at).items()}
        last = [piece for piece in self._timeline.between(-inf, at) if not isinstance(piece, Voice)][-1:]
        named = any(isinstance(piece, HandOff) and not piece.in_passing for piece in last)
        return self._verdict("hesitation", chances, clear, shown, NAMED if named else EJECTS)

    def only_laughter(self, turn: Turn, trail: Trail) -> bool:
        """Whether what passed for this turn had neither the words of a story nor the holder's voice."""
        return not any(map(is_story, turn.words)) and not self._second_look.in_own_voice(trail)

    def _borne_out(self, trail: Trail, buzzer: float, *, unchanged: bool) -> bool:
        """Whether the voice confirms what words did not: who began the turn, and that they still had it."""
        turn = self._timeline.between(trail.began - 0.01, buzzer)
        if not self._seating.audible or any(isinstance(piece, CuedStory) for piece in turn):
            return True
        named = any(self._names(piece, trail.holder) for piece in turn if piece.at <= trail.began)
        if not named and not self._second_look.in_own_voice(trail):
            return False
        if unchanged or (named and not _resumptions(turn)):
            return True
        return self._second_look.ends_in_own_voice(trail, cut_off=self._soundtrack.lost_between(buzzer, inf))

    def _names(self, evidence: Evidence, player: str) -> bool:
        """Whether this gave the floor to that player and could have meant nobody else."""
        if isinstance(evidence, HandOff) and not evidence.in_passing:
            return evidence.to == player or len(self._seating.takers(player)) == 1
        return isinstance(evidence, Given)

    def _kept_since_hand_off(self, holder: str, since: float, at: float) -> bool:
        """At a table that hands over aloud, a pause is only a pause if the turn ends in the voice it began in.

        That holds for a disguised or unknown voice too, since it is compared with nothing but itself.
        """
        turn = self._timeline.between(since - 0.01, at)
        talk = [piece for piece in turn if isinstance(piece, Slice)]
        resumed = _resumptions(turn)
        handed = any(isinstance(piece, Given | HandOff) and piece.at <= since for piece in turn)
        if not handed or not resumed or self._voices.alike(holder) or any(piece.after_loss for piece in talk):
            return False
        last = max(resumed[-1], at - SAMPLE_S)
        return self._voices.unchanged((talk[0].at, min(talk[0].at + SAMPLE_S, last - OPENING_S)), (last, at + 0.5))

    def _verdict(
        self, reason: str, chances: dict[Guess, float], clear: Callable[[Guess], bool], shown: str, enough: float
    ) -> Ejection | Doubt:
        sure = ranked(
            (guess.holder, chance) for guess, chance in chances.items() if clear(guess) and not guess.disputed
        )
        if sure and sure[0][1] >= enough:
            return Ejection(sure[0][0], reason)
        return self._doubt(reason, chances, shown)

    def _doubt(self, reason: str, chances: dict[Guess, float], shown: str) -> Doubt:
        shares = [(player, 0.0) for player in (shown, *self._seating.after(shown))]
        for guess, chance in chances.items():
            unheard = self._seating.takers(guess.holder) if guess.unsure else ()
            shares += [(guess.holder, chance), (guess.speaker, chance / 2)]
            shares += [(other, chance / 4) for other in (*unheard, guess.cut_short, guess.taken_from) if other]
        return Doubt(reason, tuple(player for player, _ in ranked(shares) if player in self._seating.rules.survivors))


def _resumptions(turn: list[Evidence]) -> list[float]:
    """When talk went on after a pause in which someone else could have come in."""
    talk = [piece for piece in turn if isinstance(piece, Slice)]
    return [piece.at for piece in talk[1:] if piece.onset and piece.pause >= OPENING_S]


def _typed(evidence: Evidence) -> bool:
    return isinstance(evidence, Given | CuedStory) or (isinstance(evidence, HandOff) and evidence.exact)
