"""What the host asks the loop to do, in order."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from facilitator.rules.ledger import Entry, Ledger, Retraction
from facilitator.rules.regulars import OwnCard, Result
from facilitator.rules.shape import Fact
from facilitator.speaking.speech import Effect, Line
from facilitator.views.events import Event, Tableau


@dataclass(frozen=True)
class Save:
    """All that one step changed in the game. It is written whole or not at all."""

    changes: tuple[Entry | Retraction, ...]

    @property
    def rewrites(self) -> bool:
        return isinstance(self.changes[0], Retraction)


@dataclass(frozen=True)
class Remember:
    """For later games: a change to the table's cards, how everyone did in a game, or players' extra time."""

    news: OwnCard | tuple[Result, ...] | Mapping[str, float]


@dataclass(frozen=True)
class Cue:
    """Short and quiet: the clock runs on and the room is still heard."""

    sound: Line | Effect


@dataclass(frozen=True)
class Bookmark:
    """A call has just been made: keep the last seconds of sound in case of a challenge."""


@dataclass(frozen=True)
class Playback:
    """Play the bookmarked seconds."""

    otherwise: Line
    """For when there was no sound to keep."""


@dataclass(frozen=True)
class Answered:
    """For a recording, which can then get past an answer that its replay mishears."""

    question: dict[str, object]
    words: str


@dataclass(frozen=True)
class Tune:
    """Change the host's own voice by so many steps, and say so in the new one."""

    louder: int
    faster: int
    done: Line
    otherwise: Line
    """For when there is no further to go."""


@dataclass(frozen=True)
class Share:
    """Open the board to phones, and show its code."""

    done: Line
    otherwise: Line
    """For when there is no network."""


@dataclass(frozen=True)
class KeepClip:
    """Save the last half minute of sound, and say how that went."""

    done: Line
    nothing: Line
    failure: Line


@dataclass(frozen=True)
class DeleteClip:
    """Delete the clip that was kept last, and say how that went."""

    done: Line
    nothing: Line
    failure: Line


@dataclass(frozen=True)
class Finale:
    """The result, for the host's character to announce in its own way."""

    totals: Mapping[str, int]
    winners: tuple[str, ...]
    result: Tableau


@dataclass(frozen=True)
class Narrated:
    """A fact has just been announced, so a remark on it could follow. It goes no further than the host's patter."""

    ledger: Ledger[Any]
    since: tuple[Fact, ...]
    """The facts that the ledger lacks, ending with this one."""
    state: Any


Output = (
    Save
    | Remember
    | Line
    | Effect
    | Cue
    | Bookmark
    | Playback
    | Tune
    | Share
    | KeepClip
    | DeleteClip
    | Finale
    | Narrated
    | Answered
    | Event
)
