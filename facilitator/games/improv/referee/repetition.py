"""Evidence for a call-out: has this use of the prop been offered before?"""

import re
from collections.abc import Sequence

from facilitator.games.improv.referee.calls import Turn
from facilitator.games.improv.referee.remarks import is_filler
from facilitator.language.nouns import stem
from facilitator.language.sounds import plain

ALIKE = 0.5
"""The share of the shorter use's telling words that must come again."""

# The frame that every use is put in: "or you could use it as a little ...".
_FRAME = """
    a about all also always an and another any are as at be because been big but by can could do does for from get go
    good got great handy has have he her here heres him his how i id if ill im in into is it its ive just kind know
    like little look looks make makes maybe me might my new nice not now obviously of off oh ok okay on one or our out
    over own perfect really right see she small so some something sort that thats the their them then there these they
    thing this tiny to too turn up us use used useful uses using very was we well what when which while will with
    would yeah yes you your youre
"""
_FRAME_WORDS = frozenset(_FRAME.split())


def earlier_use(turn: Turn, turns: Sequence[Turn], prop: str) -> Turn | None:
    """The earlier turn that is most like this one, if any is."""
    prop_words = {_root(word) for word in plain(prop).split()}
    said = _telling(turn) - prop_words

    def overlap(other: Turn) -> float:
        before = _telling(other) - prop_words
        return len(said & before) / max(1, min(len(said), len(before)))

    earlier = turns[: turns.index(turn)] if turn in turns else [other for other in turns if other.start < turn.start]
    closest = max(earlier, key=overlap, default=None)
    return closest if closest and overlap(closest) >= ALIKE else None


def _telling(turn: Turn) -> set[str]:
    words = (plain(word.text) for word in turn.words if not is_filler(word))
    return {_root(word) for word in words if word and word not in _FRAME_WORDS}


def _root(word: str) -> str:
    """A "digger" is for "digging"."""
    return stem(re.sub(r"ers?$", "ing", word))
