"""Answers called out round the table name nobody, so whose each is has to be worked out by counting them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from facilitator.hearing.observations import Utterance
from facilitator.host.questions import Question

BEAT_S = 2.0
"""The longest gap between two calls in a run."""


@dataclass
class RunCall:
    """A call, or a sound that may have been one."""

    start: float
    end: float
    answer: Utterance | None = None
    """None where no answer was made out."""
    single: bool = True
    """False where the host's voice hid how many people spoke."""


def leading_to(calls: Sequence[RunCall], start: float) -> list[RunCall]:
    """The last of them, as far back as each is within a beat of the next."""
    run: list[RunCall] = []
    for call in reversed(calls):
        if (run[0].start if run else start) - call.end >= BEAT_S:
            break
        run.insert(0, call)
    return run


def shared_out(run: Sequence[RunCall], question: Question) -> dict[str, object]:
    """The sure answers by player, if there is just one call for each who is to answer, and so no doubt whose it is.

    Where there are more sounds than players, the least like an answer are taken for second tries and chatter.
    """
    values = [_sure(call, question) for call in run]
    countings = (
        [value for value in values if value is not None],
        [value for value, call in zip(values, run, strict=True) if call.answer],
        values if all(call.single for call in run) else [],
    )
    counted = next((counting for counting in countings if len(counting) == len(question.pending)), [])
    return {player: value for player, value in zip(question.pending, counted, strict=False) if value is not None}


def is_repeat(run: Sequence[RunCall], question: Question) -> bool:
    """Whether it is one answer twice, as when a player is asked "Was that three?" and says "Three"."""
    readings = [call.answer and question.understand(call.answer) for call in run]
    return len(run) == 2 and all(readings) and len({repr(reading.value) for reading in readings if reading}) == 1


def after_the_first(run: Sequence[RunCall]) -> list[Utterance]:
    """The answers that follow it in an order that can be trusted, which is up to the next miss."""
    following = takewhile(lambda call: call.answer, run[1:] if run[0].single else ())
    return [call.answer for call in following if call.answer]


def _sure(call: RunCall, question: Question) -> object:
    reading = call.answer and question.understand(call.answer)
    value = question.plain(reading.value) if reading and reading.sure else None
    return value if isinstance(value, int | str) else None
