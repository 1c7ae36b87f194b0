"""The things that bear on who has the floor, each at the time it happened."""

from collections.abc import Mapping
from dataclasses import dataclass

from facilitator.hearing.observations import Voiceprint

SLICE_S = 0.25
A_MOVE = 8.0
"""From these odds of a new speaker, the talk on both sides is not taken for one player's."""


@dataclass(frozen=True)
class Slice:
    """Somebody spoke for up to `SLICE_S`."""

    at: float
    onset: bool
    pause: float
    """Seconds since the last talk; 0 for the first since the clock started."""
    after_loss: bool
    trusted: bool
    """A change of speaker could be heard."""
    story: bool = True
    """False once it turns out to have been a lone "pass" or "um"."""
    moved: float = 1.0
    """How many times likelier a new speaker is here, going by the sound on either side."""
    heckle: bool = False
    """Its words take the floor from nobody, though from the holder they are story."""


@dataclass(frozen=True)
class Voice:
    """How well a voiceprint fits each player."""

    at: float
    """The middle of its span."""
    voiceprint: Voiceprint
    likelihoods: Mapping[str, float]


@dataclass(frozen=True)
class CuedStory:
    """Typed or cued story. With no speaker it is the holder's."""

    at: float
    speaker: str | None
    words: int
    heckle: bool = False


@dataclass(frozen=True)
class HandOff:
    at: float
    """Where the sound of it ended."""
    word_end: float
    to: str | None
    """None for "pass" and "next"."""
    exact: bool = False
    speaker: str | None = None
    in_passing: bool = False
    """The word came in mid-sentence. It only makes a change of voice there likelier."""


@dataclass(frozen=True)
class Given:
    """The floor was given in front of everyone: by a tap, or by the name called after a pause."""

    at: float
    player: str
    taken_from: str | None = None
    """After a pause, whose it was."""
    doubtful: bool = False
    """It may have been somebody else's, and then the wrong name was called."""


Evidence = Slice | Voice | CuedStory | HandOff | Given
