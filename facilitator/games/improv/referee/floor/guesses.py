"""One guess at the state of the floor, and what each piece of evidence can make of it."""

from collections.abc import Iterator
from typing import NamedTuple

from facilitator.games.improv.referee.calls import Passing, SceneRules
from facilitator.games.improv.referee.floor.evidence import CuedStory, Evidence, Given, HandOff, Slice, Voice
from facilitator.games.improv.referee.voices.voices import Voices

STORY = 2
"""Slices of talk from which the holder has spoken."""
TURN = 4
"""Slices of talk from which a new voice is more than an interjection."""
OPENING_S = 0.35
"""A pause in which the next player could have come in."""

# Chances that the speaker changes.
IN_MID_TALK = 0.01
AFTER_A_BREATH = 0.1
AFTER_A_PAUSE = 0.25
ASIDE_ENDS = 0.15
INTERJECTION_ENDS = 0.5

# Who speaks then, against 1 for whoever is due.
INTERJECTS = 0.04
BUTTS_IN = 0.03
JUMPS_IN = 0.1
"""Takes the floor from a holder who has yet to speak."""

MISHEARD = 0.04
"""The chance that what sounded like a hand-off was story."""
UNHEARD = 0.15
"""The chance that a hand-off word in mid-sentence did end the turn."""
OPENS_WITH_A_HECKLE = 0.5
"""How likely each slice of a heckle is from someone who is taking the floor."""
OUT_OF_TURN = 0.05
"""How likely words are from someone who has no business saying them."""


class Guess(NamedTuple):
    holder: str
    speaker: str
    """Who spoke last, or is about to."""
    spoken: int = 0
    """Slices of story in this turn, counted as far as `TURN`."""
    taken_from: str | None = None
    """Set while a new voice has said too little to be sure of keeping the floor."""
    cut_short: str | None = None
    """Who lost the floor by a pause, until the holder speaks."""
    disputed: bool = False
    """That player carried on, or may not have been the one who paused."""
    unsure: bool = False
    """Someone may have taken over in a way that the microphone cannot show."""

    @property
    def settled_holder(self) -> str:
        return self.taken_from or self.holder

    @property
    def plain(self) -> bool:
        """Whether, if this guess is right, the whole table would name its holder."""
        return not (self.taken_from or self.disputed or self.unsure)


Outcomes = Iterator[tuple[Guess, float]]


class Seating:
    """The round's order and what is known of the voices: enough to say what may follow a guess."""

    def __init__(self, rules: SceneRules, voices: Voices) -> None:
        self.rules = rules
        self._voices = voices

    @property
    def players(self) -> tuple[str, ...]:
        return self.rules.players

    @property
    def audible(self) -> bool:
        """Whether sound can show who is speaking. A put-on voice still comes from its owner's seat."""
        return not self.rules.disguised or self._voices.places.ready

    def after(self, player: str) -> tuple[str, ...]:
        """The other survivors, starting with the next."""
        order = self.rules.survivors
        seat = order.index(player)
        return order[seat + 1 :] + order[:seat]

    def takers(self, holder: str) -> tuple[str, ...]:
        """Who may have the floor next."""
        if self.rules.passing is Passing.PITCH:
            return ()
        return self.after(holder) if self.rules.passing is Passing.STARE else self.after(holder)[:1]

    def outcomes(self, guess: Guess, evidence: Evidence) -> Outcomes:
        """What the guess may become, each weighed by its chance and by how well it explains the evidence."""
        match evidence:
            case Slice():
                yield from self._talk(guess, evidence)
            case Voice():
                yield guess, evidence.likelihoods[guess.speaker]
            case CuedStory():
                yield self._said(guess, evidence)
            case HandOff():
                yield from self._hand_off(guess, evidence)
            case Given():
                yield (
                    Guess(evidence.player, evidence.player, cut_short=evidence.taken_from, disputed=evidence.doubtful),
                    1.0,
                )

    def _talk(self, guess: Guess, talk: Slice) -> Outcomes:
        outcomes = [(guess, 1.0)]
        if talk.onset:
            opening = talk.after_loss or (guess.spoken > 0 and talk.pause >= OPENING_S)
            audible = [talk.trusted and self._tells_apart(guess.holder, taker) for taker in self.takers(guess.holder)]
            chance = AFTER_A_PAUSE if opening else AFTER_A_BREATH
            if guess.unsure and all(audible) and all(map(self._voices.knows, self.rules.survivors)):
                guess, chance = guess._replace(unsure=False), 0.5
            elif opening and not all(audible):
                guess = guess._replace(unsure=True)
            if not (talk.trusted and self._stands_out(guess.speaker, guess.holder)):
                guess = guess._replace(speaker=guess.holder)
            outcomes = list(self._change_of_voice(guess, chance, talk.moved)) if talk.trusted else [(guess, 1.0)]
        elif talk.trusted:
            outcomes = list(self._change_of_voice(guess, IN_MID_TALK, talk.moved))
        for outcome, chance in outcomes:
            if talk.heckle and outcome.taken_from:
                yield outcome, chance * OPENS_WITH_A_HECKLE
            else:
                yield (_spoke(outcome, 1) if talk.story else outcome), chance

    def _change_of_voice(self, guess: Guess, chance: float, moved: float) -> Outcomes:
        holder, speaker = guess.holder, guess.speaker
        takers = [taker for taker in self.takers(holder) if taker != guess.cut_short]
        if guess.unsure:
            # The floor may have moved unheard, and then someone further round is due.
            hidden = [taker for taker in takers if not self._tells_apart(holder, taker)]
            takers += [far for taker in hidden for far in self.takers(taker) if far != holder and far not in takers]

        others: list[tuple[Guess, float]] = []
        if speaker != holder:
            others.append((guess._replace(speaker=holder), 1.0))
            chance = max(chance, INTERJECTION_ENDS if speaker in takers else ASIDE_ENDS)
        # A voice never learnt can pass for anyone's.
        unsure = not all(map(self._voices.knows, takers))
        for player in self.players:
            if guess.taken_from or player == speaker or not self._stands_out(player, holder):
                continue
            if player in takers and self._tells_apart(holder, player):
                share = (1.0 if guess.spoken >= STORY else JUMPS_IN) / len(takers)
                others.append((Guess(player, player, taken_from=holder, unsure=unsure), share))
                others.append((guess._replace(speaker=player), INTERJECTS * share))
            else:
                others.append((guess._replace(speaker=player), 1.0 if player == guess.cut_short else BUTTS_IN))
        total = max(1.0, sum(share for _, share in others))
        others = [(other, chance * share / total) for other, share in others]
        yield guess, 1 - sum(share for _, share in others)
        yield from ((other, share * moved) for other, share in others)

    def _said(self, guess: Guess, said: CuedStory) -> tuple[Guess, float]:
        speaker = said.speaker or guess.holder
        if speaker == guess.holder:
            return Guess(speaker, speaker, TURN), 1.0
        if (said.words == 1 or said.heckle) and speaker != guess.cut_short:
            return guess._replace(speaker=speaker), 1.0
        if speaker != guess.cut_short and speaker in self.takers(guess.holder):
            return Guess(speaker, speaker, TURN), 1.0
        return _spoke(guess._replace(speaker=speaker), TURN), OUT_OF_TURN

    def _hand_off(self, guess: Guess, hand_off: HandOff) -> Outcomes:
        holder = guess.holder
        speaker = (hand_off.speaker or holder) if hand_off.exact else guess.speaker
        takers = [taker for taker in self.takers(holder) if hand_off.to in (None, taker)]
        audible = not hand_off.exact and self.audible and self._voices.knows(holder)
        if hand_off.in_passing:
            moved = UNHEARD if audible and takers and speaker == holder and guess.spoken >= TURN else 0.0
            yield guess, 1 - moved
        elif hand_off.to == holder and guess.unsure and any(holder in self.takers(one) for one in self.takers(holder)):
            # Someone did take over unheard, and is handing back.
            yield Guess(holder, holder), 1.0
            return
        elif hand_off.to == holder or guess.taken_from:
            # The voice has moved the floor already, for this same turn.
            yield guess, 1.0
            return
        elif speaker != holder or not takers or not (hand_off.to or guess.spoken >= STORY or self.rules.silent):
            # A "pass" ends only a turn that has had some story, so one that is said twice hands on once.
            yield guess, OUT_OF_TURN if speaker != holder else 1.0
            return
        else:
            moved = 1 - MISHEARD if audible else 1.0
            yield guess, 1 - moved
        # In a stare-down "pass" names nobody. Until a voice settles it, the next seat is as good a guess as any.
        shares = [2.0] + [1.0] * (len(takers) - 1)
        for taker, share in zip(takers, shares, strict=False):
            yield Guess(taker, taker), moved * share / sum(shares)

    def _stands_out(self, player: str, holder: str) -> bool:
        """Whether an aside of theirs could be noticed, if only as not the holder's voice."""
        return self._tells_apart(holder, player) or (self._voices.knows(holder) and not self._voices.knows(player))

    def _tells_apart(self, one: str, other: str) -> bool:
        return self._voices.tells_apart(one, other)


def _spoke(guess: Guess, slices: int) -> Guess:
    if guess.speaker == guess.cut_short:
        return guess._replace(disputed=True)
    if guess.speaker != guess.holder:
        return guess
    spoken = min(guess.spoken + slices, TURN)
    if spoken == TURN:
        return Guess(guess.holder, guess.holder, TURN, unsure=guess.unsure)
    return guess._replace(spoken=spoken)
