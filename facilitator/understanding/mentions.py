"""Words that could be an answer, and how each kind of answer is wrapped."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any


class Stance(Enum):
    CHOSEN = auto()
    """In so many words: "I vote B"."""
    ASSERTED = auto()
    DOUBTFUL = auto()
    """It could be either, and is worth a question."""
    DENIED = auto()
    IDLE = auto()
    """Asked about, supposed, or about something else."""


@dataclass(frozen=True)
class Mention:
    """Words that could be an answer."""

    start: int
    end: int
    value: Any
    sure: bool = True
    everyday: bool = False
    """Words that also turn up in any talk, such as those of a statement, and so need more around them."""
    marked: bool = False
    """Words that hardly turn up but as an answer: "B", "the brick one", "two greens"."""
    of_players: bool = False
    """It counts the players that it names."""


@dataclass(frozen=True)
class Frame:
    """How people wrap one kind of answer."""

    words: frozenset[str] = frozenset()
    """Those that may stand anywhere around it: "vote", "dollars"."""
    verdicts: frozenset[str] = frozenset()
    """What may be said of it to choose it: "B is the worst"."""
    choosing: frozenset[str] = frozenset()
    """The verbs that give it in so many words."""
    foreign: frozenset[str] = frozenset()
    """Just before it, these show it to be something else: "at seven"."""
    held: bool = True
    """Whether having it is giving it, as with a token but not with money."""
    counts: bool = False
    """A noun may follow it, as the thing counted."""


def longest(mentions: Sequence[Mention]) -> list[Mention]:
    """In order, without any that overlaps a longer one."""
    kept: list[Mention] = []
    for mention in sorted(mentions, key=lambda mention: mention.start - mention.end):
        if all(mention.end <= other.start or other.end <= mention.start for other in kept):
            kept.append(mention)
    return sorted(kept, key=lambda mention: mention.start)
