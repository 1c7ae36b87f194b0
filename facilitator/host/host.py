"""The state of a conversation. It is frozen: `step` makes the next one."""

from collections.abc import Callable, Generator, Iterable, Mapping
from dataclasses import dataclass, replace
from enum import IntEnum, auto
from math import inf
from typing import Any, ClassVar, Generic, Self, TypeVar

from facilitator.host.inputs import Equipment
from facilitator.host.modes import Asking, Confirming, Idle, Mode, Over, Paused, Run, unwound
from facilitator.host.offers import Offer
from facilitator.host.outputs import Output
from facilitator.host.wording import Wording
from facilitator.rules.regulars import Regulars
from facilitator.understanding.context import Command, Learnt, Shout
from facilitator.understanding.intents import Answer, Request
from facilitator.understanding.questions import Question, YesNoQuestion
from facilitator.understanding.topics import Terms
from facilitator.views.events import Tableau

H = TypeVar("H", bound="Host")
Next = Generator[Output, None, H]
"""A part of a step: it yields outputs and returns the next state. Nothing happens until it is run."""


class Stakes(IntEnum):
    """What would be lost by acting on a misunderstanding."""

    NONE = auto()
    MOVE = auto()
    """One answer or move, which is read back and can be undone."""
    WEIGHTY = auto()
    """Several answers, money set by hand, who is playing, the end of a round, or stored audio."""
    GRAVE = auto()
    """It cannot be undone, or the rules want it confirmed."""


@dataclass(frozen=True)
class Proposal(Generic[H]):
    """What an intent would do. `policy` decides whether to ask first."""

    action: Next[H]
    stakes: Stakes = Stakes.MOVE
    check: str | YesNoQuestion = ""
    """The question that reads it back."""


Effect = Callable[[Any, Request], Next[Any] | Proposal[Any]]
"""What a command does. One with nothing at stake needs no proposal."""


@dataclass(frozen=True, kw_only=True)
class Host:
    """The set-up, a game and the rest are subclasses, which say what is due and what an answer to it does."""

    abandoned_after: ClassVar[float] = 30 * 60
    """Seconds with no move."""

    wake: str
    commands: tuple[Command, ...]
    effects: Mapping[str, Effect]
    """By the command's name, for those that apply here."""
    learnt: Learnt | None = None
    regulars: Regulars = Regulars()  # noqa: RUF009, since it is frozen
    saved: bool = False
    mode: Mode = Idle()  # noqa: RUF009, since it is frozen
    run: Run = Run()  # noqa: RUF009
    serial: int = 0
    """The id of the last question or scene."""
    misses: tuple[object, int] = (None, 0)
    """A question's fields, and how many failed answers it has had."""
    deaf: bool = False
    now: float = 0
    moved: float = 0
    spoke: float = 0
    laughed: float = -inf

    @property
    def over(self) -> bool:
        return isinstance(self.mode, Over)

    @property
    def paused(self) -> bool:
        return any(isinstance(mode, Paused) for mode in unwound(self.mode))

    @property
    def private(self) -> bool:
        """The table's talk is its own: none of it may be shown, recorded or kept."""
        return self.paused

    @property
    def asked(self) -> Asking | None:
        """The question that can be answered now."""
        first = next((mode for mode in unwound(self.mode) if isinstance(mode, Asking | Paused)), None)
        return first if isinstance(first, Asking) else None

    @property
    def checked(self) -> Asking | None:
        """The question whose answer is being confirmed."""
        asked = self.asked
        checks = isinstance(asked, Confirming) and isinstance(asked.yes, Answer) and asked.back
        return checks if isinstance(checks, Asking) else None

    @property
    def question(self) -> Question | None:
        """What is being waited for, even during a pause."""
        asked = next((mode for mode in unwound(self.mode) if isinstance(mode, Asking)), None)
        return asked.question if asked else self.due() if self.paused else None

    @property
    def phones_answer(self) -> bool:
        """What is due needs no asking."""
        return False

    @property
    def names(self) -> tuple[str, ...]:
        return ()

    @property
    def sounds(self) -> Mapping[str, str]:
        """How names are said, where that is not as they are spelt."""
        return {}

    @property
    def floor(self) -> str | None:
        return None

    @property
    def shouts(self) -> tuple[Shout, ...]:
        return ()

    @property
    def wording(self) -> Wording:
        return Wording(self.wake)

    def tableau(self) -> Tableau:
        return Tableau()

    def offers(self) -> Iterable[Offer]:
        """Its own buttons, beside those that `prompts` gives every host."""
        return ()

    def terms(self) -> Terms:
        raise NotImplementedError

    def equipped(self, equipment: Equipment) -> Self:
        return self

    def greet(self) -> Next[Self]:
        return then(self)

    def catch_up(self) -> Next[Self]:
        """Whatever comes before the next question, which may be the end."""
        return then(self)

    def due(self) -> Question | None:
        return None

    def take(self, answer: Any) -> Proposal[Self]:
        """An answer to what is `due`."""
        raise NotImplementedError

    def play(self) -> Next[Self]:
        """Go on when no question is due."""
        return then(replace(self, mode=Idle()))

    def called(self, call: object) -> Next[Self]:
        raise NotImplementedError


def then(host: H, *outputs: Output) -> Next[H]:
    """Just these outputs, and this state."""
    yield from outputs
    return host


def after(output: Output, action: Next[H]) -> Next[H]:
    yield output
    return (yield from action)
