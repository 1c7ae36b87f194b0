"""What the conversation is doing. Each mode holds only its own data, and one that interrupts another leads `back`."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import inf

from facilitator.host.outputs import Output
from facilitator.understanding.attention import Attention
from facilitator.understanding.intents import Intent, Request, Talk
from facilitator.understanding.questions import Question


@dataclass(frozen=True)
class Idle:
    """No question is open and no clock runs."""


@dataclass(frozen=True)
class InScene:
    """The clock runs, and the game's referee listens."""


@dataclass(frozen=True)
class Over:
    pass


@dataclass(frozen=True, kw_only=True)
class Asking:
    """Waiting for the answer that the game needs."""

    question: Question
    id: int = 0
    """New each time it is put. An utterance carries the one that was open when it began."""
    waited: float = 0
    quiet: float = 0
    reminders: int = 0
    attention: Attention = Attention()  # noqa: RUF009, since it is frozen
    unsettled: Talk | None = None
    """The last thing heard, if a hush after it would show that it was meant as the answer."""
    hush: float = 0
    """The table is laughing or arguing, so it has not been put: the host goes on after this much quiet."""


@dataclass(frozen=True, kw_only=True)
class Confirming(Asking):
    """Waiting for a yes or a no, each of which carries out an intent."""

    yes: Intent
    no: Intent | None = None
    barred: str = ""
    """A player who has no say."""
    closing: tuple[Output, ...] = ()
    """For when the question goes, answered or not."""
    back: "Mode" = Idle()


@dataclass(frozen=True, kw_only=True)
class Clarifying(Asking):
    """Waiting for what a request left unsaid."""

    request: Request
    slot: str
    back: "Mode" = Idle()


@dataclass(frozen=True)
class Attending:
    """The host has said "Yes?"."""

    since: float
    spoken: float
    """When speech was last heard."""
    back: "Mode"
    held: bool = False
    """By a tap. Someone is choosing a button, so neither talk nor silence ends it."""


@dataclass(frozen=True)
class Collecting:
    """Answers are coming round the table, and one was missed. The host keeps quiet until they stop."""

    worded: float
    spoken: float
    """When words were last made out, and when speech was last heard."""
    patient: bool
    """Nobody has answered before being asked, so two replies may be one player's two tries."""
    brisk: bool
    """The reply before came on the beat."""
    back: "Mode"


@dataclass(frozen=True)
class Paused:
    back: "Mode" = Idle()
    for_players: bool = False
    """It was for want of players, and ends when enough have come."""


Aside = Confirming | Clarifying
Interrupting = Aside | Attending | Collecting | Paused
Mode = Idle | InScene | Over | Asking | Attending | Collecting | Paused


def unwound(mode: Mode) -> Iterator[Mode]:
    """This mode, and each that it leads back to."""
    yield mode
    while isinstance(mode, Interrupting):
        yield (mode := mode.back)


@dataclass(frozen=True)
class Reply:
    """An answer called out round the table, or a sound that may have been one."""

    start: float
    end: float
    value: object = None
    """None where no answer was made out."""
    sure: bool = False
    single: bool = True
    """False where the host's voice hid how many people spoke."""


@dataclass(frozen=True)
class Kept:
    """Answers that came after a missed one, and wait for it."""

    owed: str
    replies: tuple[Reply, ...]


@dataclass(frozen=True)
class Run:
    """What is remembered from one answer to the next, as a question goes round the table."""

    topic: object = None
    since: int = 0
    """The first question that an answer may have begun under."""
    replies: tuple[Reply, ...] = ()
    """Since the last that was taken."""
    kept: Kept | None = None
    last: str = ""
    """Whose answer was taken last."""
    taken: float = -inf
    answered: float = -inf
    hurried: float = -inf
    """When the last answer ended that was taken, that was heard, and that came on the beat."""
    false_alarms: int = 0
    """How often a sound was taken for a missed answer and was none."""
