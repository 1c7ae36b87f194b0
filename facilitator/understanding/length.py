"""How long a table wants to play: "we've got twenty minutes", "a quick one", "just five rounds"."""

import re
from dataclasses import dataclass
from typing import TypeVar

from facilitator.language.amounts import amount_at
from facilitator.language.words import any_of, lexicon
from facilitator.rules.plan import Plan
from facilitator.understanding.outline import LONGEST_REQUEST, Outline, outline

AnyPlan = TypeVar("AnyPlan", bound=Plan)

_HOURS = {
    "an hour and a half": 90,
    "three quarters of an hour": 45,
    "(a )?quarter (of an )?hour": 15,
    "(a )?half (an )?hour": 30,
    "(an|one|1) hour": 60,
    "(two|2|a couple of) hours": 120,
}
_SHORT = any_of(r"""
    (short|shorter|quick|quicker|fast|little|mini) (game|one|version|round)|(keep|make) it (short|quick|brief|snappy)
    short (of|on) time|in a (hurry|rush)|(havent got|dont have|not got) (long|much time|a lot of time)|not much time
    pressed for time|something (short|quick)
""")
_WHOLE = r"(whole|full|long|complete) (game|thing|version|one|length)|all (night|evening|the rounds)|no (rush|hurry)"
_PAST = "ago|took|was|were late|late|oven|needs|been|for me|give (me|us) (a|one|two|five)"
_AROUND = lexicon(
    """but we weve were i ive have got only just about around roughly maybe like so in a an the for and do play make it
    lets of time or left to spare before dinner till until max tops at most are is please keep under referee"""
)


@dataclass(frozen=True)
class Length:
    """With neither minutes nor rounds, about half the game."""

    minutes: float | None = None
    rounds: int | None = None

    def fit(self, plan: AnyPlan) -> AnyPlan:
        """The longest game that fits, or else the shortest there is."""
        choices = [plan, *(other for other in plan.shorter() if other.minutes() < plan.minutes())]
        minutes = self.minutes or (float("inf") if self.rounds else 0.6 * plan.minutes())
        fitting = (c for c in choices if c.minutes() <= minutes and len(c.schedule()) <= (self.rounds or float("inf")))
        return next(fitting, choices[-1])


def about(minutes: float) -> int:
    """No nearer than an estimate deserves."""
    return max(1, round(minutes)) if minutes < 12.5 else 5 * round(minutes / 5)


def read_length(text: str) -> tuple[Length, str] | None:
    """The length, and whatever else was said."""
    said = outline(text, ())
    if len(said.words) > LONGEST_REQUEST or said.find(_PAST, asserted=False):
        return None
    for pattern, minutes in _HOURS.items():
        if cue := said.find(pattern):
            return Length(minutes), _rest(said, cue.span())
    for at in range(len(said.words)):
        if amount := amount_at(said.words, at):
            end = at + amount[1]
            unit = "".join(said.words[end : end + 1])
            if amount[0] > 2 and re.fullmatch("minutes?|mins?", unit):
                return Length(minutes=amount[0]), _rest(said, range(at, end + 1))
            if amount[0] and re.fullmatch("rounds?", unit):
                return Length(rounds=amount[0]), _rest(said, range(at, end + 1))
    if cue := said.find(_SHORT):
        return Length(), _rest(said, cue.span())
    return (Length(float("inf")), _rest(said, cue.span())) if (cue := said.find(_WHOLE)) else None


def _rest(said: Outline, span: range) -> str:
    start, stop = span.start, span.stop
    while start and said.words[start - 1] in _AROUND:
        start -= 1
    while stop < len(said.words) and said.words[stop] in _AROUND and stop not in said.starts:
        stop += 1
    return " ".join((*said.written[:start], *said.written[stop:]))
