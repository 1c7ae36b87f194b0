"""How long a table wants to play: "we've got twenty minutes", "a quick one", "just five rounds". Or how easily."""

import re

from facilitator.language.amounts import amount_at
from facilitator.language.words import any_of, lexicon
from facilitator.understanding.intents import Request
from facilitator.understanding.outline import LONGEST_REQUEST, Outline, outline

ALL_NIGHT = 24 * 60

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


def read_length(text: str) -> tuple[Request, str] | None:
    """The length, with no number for just a short game, and whatever else was said."""
    said = outline(text, ())
    if len(said.words) > LONGEST_REQUEST or said.find(_PAST, asserted=False):
        return None
    if cue := said.find("(?P<tacked_on>with |use |using )?(the )?(easy|simple) (cards|words|deck)"):
        # Whatever else its clause says of them is for the picker: "switch the easy cards off".
        alone = cue.span("tacked_on") or _beside(said, cue.span()) <= _AROUND
        return (Request("easy cards"), _rest(said, cue.span())) if alone else None
    for pattern, minutes in _HOURS.items():
        if cue := said.find(pattern):
            return Request("minutes", number=minutes), _rest(said, cue.span())
    for at in range(len(said.words)):
        if amount := amount_at(said.words, at):
            end = at + amount[1]
            unit = "".join(said.words[end : end + 1])
            if amount[0] > 2 and re.fullmatch("minutes?|mins?", unit):
                return Request("minutes", number=amount[0]), _rest(said, range(at, end + 1))
            if amount[0] and re.fullmatch("rounds?", unit):
                return Request("rounds", number=amount[0]), _rest(said, range(at, end + 1))
    if cue := said.find(_SHORT):
        return Request("minutes"), _rest(said, cue.span())
    return (Request("minutes", number=ALL_NIGHT), _rest(said, cue.span())) if (cue := said.find(_WHOLE)) else None


def _beside(said: Outline, span: range) -> set[str]:
    return {said.words[at] for at in said.clause(span.start) if at not in span}


def _rest(said: Outline, span: range) -> str:
    start, stop = span.start, span.stop
    while start and said.words[start - 1] in _AROUND:
        start -= 1
    while stop < len(said.words) and said.words[stop] in _AROUND and stop not in said.starts:
        stop += 1
    return " ".join((*said.written[:start], *said.written[stop:]))
