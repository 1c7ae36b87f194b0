"""From a belief about the floor to an ejection, or to a question for the table."""

from collections.abc import Callable

from facilitator.hearing.observations import Sound
from facilitator.referee.calls import Doubt, Ejection, Passing
from facilitator.referee.evidence import Given, HandOff, Said
from facilitator.referee.floor import Floor, ranked
from facilitator.referee.guesses import STORY, Guess, Table
from facilitator.referee.soundtrack import DEAF_S, Soundtrack

SURE = 0.93
GRACE_S = 0.3
"""Nobody is saved by the first syllable of the next voice, nor caught by their own."""
STARE_S = 1.2
"""Quiet for this long, a stare-down speaker may well be staring at someone."""
TYPED_S = 8.0
"""With no sound to go on, how long a typed or tapped hand-off is taken to be the last."""


def at_buzzer(at: float, shown: str, table: Table, floor: Floor, soundtrack: Soundtrack) -> Ejection | Doubt:
    rules = table.rules
    talking = soundtrack.seconds(Sound.SPEECH, at - GRACE_S, at) > 0
    staring = rules.passing is Passing.STARE and not soundtrack.seconds(Sound.SPEECH, at - STARE_S, at)
    recent = floor.between(at - TYPED_S, at)
    typed = [
        piece.at for piece in recent if isinstance(piece, Given | Said) or (isinstance(piece, HandOff) and piece.exact)
    ]
    deaf = soundtrack.seconds(Sound.LOST, at - 2, at) >= DEAF_S and not typed
    staring = staring and not any(time > at - STARE_S for time in typed)

    def clear(guess: Guess) -> bool:
        aside = guess.speaker != guess.holder and guess.speaker in rules.survivors
        if talking and aside and guess.speaker not in table.takers(guess.holder):
            return False
        if (guess.taken_from and not talking) or (staring and guess.spoken >= STORY):
            return False
        return not (rules.silent or deaf)

    verdict = _verdict("timer", floor.hindsight(at), clear, shown, table)
    handed = any(isinstance(piece, Given | Said | HandOff) for piece in floor.between(at - GRACE_S, at))
    if isinstance(verdict, Doubt) and talking and not handed:
        earlier = _verdict("timer", floor.hindsight(at - GRACE_S), clear, shown, table)
        if isinstance(earlier, Ejection) and earlier.player in verdict.suspects[:2]:
            return earlier
    return verdict


def on_silence(at: float, shown: str, table: Table, floor: Floor, *, talked_over: bool) -> Ejection | Doubt:
    def clear(guess: Guess) -> bool:
        may_be_staring = table.rules.passing is Passing.STARE and guess.spoken > 0
        return not (talked_over or may_be_staring or guess.taken_from)

    chances = {guess: chance for guess, (chance, _) in floor.belief(at).items()}
    return _verdict("hesitation", chances, clear, shown, table)


def _verdict(
    reason: str, chances: dict[Guess, float], clear: Callable[[Guess], bool], shown: str, table: Table
) -> Ejection | Doubt:
    beyond_doubt = ranked(
        (guess.holder, chance)
        for guess, chance in chances.items()
        if clear(guess) and not (guess.unsure or guess.disputed)
    )
    if beyond_doubt and beyond_doubt[0][1] >= SURE:
        return Ejection(beyond_doubt[0][0], reason)
    shares = [(player, 0.0) for player in (shown, *table.after(shown))]
    for guess, chance in chances.items():
        shares += [(guess.holder, chance), (guess.speaker, chance / 2), (guess.cut_short or guess.holder, chance / 4)]
    return Doubt(reason, tuple(player for player, _ in ranked(shares) if player in table.rules.survivors))
