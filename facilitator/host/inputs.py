"""All that can happen to the conversation. Times are seconds of tape."""

from dataclasses import dataclass

from facilitator.hearing.observations import Activity
from facilitator.rules.shape import Laid
from facilitator.speaking.speech import Under
from facilitator.understanding.intents import Intent


@dataclass(frozen=True)
class Begin:
    now: float


@dataclass(frozen=True)
class UnderVoice:
    """Where in the host's own speech an utterance began."""

    under: Under
    into: float
    after_story: bool
    """A scene has only just ended, so it may be the tail of its story."""


@dataclass(frozen=True)
class Understood:
    """An utterance or a tap."""

    intent: Intent
    question: int | None
    """The id of the one that was open when it began."""
    start: float = 0
    end: float = 0
    length: int = 1
    """In words."""
    confidence: float = 1
    exact: bool = True
    """Typed, tapped or cued."""
    leftover: bool = False
    """It is the rest of a cue that the host has talked after."""
    under_voice: UnderVoice | None = None
    wordless: tuple[tuple[float, float], ...] = ()
    """Sounds shortly before it that were as long and as loud as an answer, and held no word."""


@dataclass(frozen=True)
class TimePassed:
    activity: Activity
    under_voice: bool = False


@dataclass(frozen=True)
class Spoke:
    """The host has begun to."""


@dataclass(frozen=True)
class StoodStill:
    """The tape did, for so long, while the host talked."""

    seconds: float


@dataclass(frozen=True)
class Drowned:
    """Somebody, or several, spoke under the host's voice and could not be made out."""

    at: float
    worded: bool = False
    """There were words, which may have been the host's own."""


@dataclass(frozen=True)
class Trouble:
    """Something the table must be told."""

    text: str
    deaf: bool | None = None
    """Where it is that the microphone has gone or come back."""


@dataclass(frozen=True)
class Equipment:
    screen: bool
    microphone: bool | None
    """None in a replay, which goes by its plan."""
    recording: bool = False
    phones: tuple[str, ...] = ()
    """The players who have one."""


@dataclass(frozen=True)
class Called:
    """What a game's referee has decided."""

    call: object


@dataclass(frozen=True)
class TapeEnded:
    pass


Input = Begin | Understood | TimePassed | Spoke | StoodStill | Drowned | Trouble | Equipment | Called | Laid | TapeEnded
