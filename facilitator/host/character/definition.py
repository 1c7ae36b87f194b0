"""A character as data. A game's definition names one."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from facilitator.rules.shape import Fact, State, Step
from facilitator.speaking.speech import Part

Kind = TypeVar("Kind", bound=Fact)
Details = Mapping[str, Any]
"""What fills a line's blanks. `players` is a tuple of names."""
Quips = Mapping[str, tuple[str, ...]]


@dataclass(frozen=True)
class GameSoFar(Generic[State]):
    """All that the host knows of a game so far, under the names that its players have now."""

    state: State
    facts: Sequence[Fact]
    laughs: Mapping[str, float] = field(default_factory=dict)
    """Seconds of laughter heard while each player had the floor."""

    def all(self, kind: type[Kind]) -> list[Kind]:
        return [fact for fact in self.facts if isinstance(fact, kind)]

    def last(self, kind: type[Kind]) -> Kind:
        return self.all(kind)[-1]


Finder = Callable[[GameSoFar[Any]], Details | None]
"""The details if it happened, and None if not."""


@dataclass(frozen=True)
class Occasion:
    """Something worth a remark."""

    key: str
    """Of its lines."""
    on: type[Fact] | type[Step]
    """A fact, to speak straight after it; or the step of a question that takes a while, to speak once it is asked."""
    find: Finder
    commonplace: bool = False
    """It is passed over if the last chance for a remark was taken."""


@dataclass(frozen=True)
class Character:
    part: Part = field(default_factory=Part)
    quips: Quips = field(default_factory=dict)
    """By the key of a plain line, other ways to say all that it says."""
    occasions: tuple[Occasion, ...] = ()
    """The most remarkable first."""
    remarks: Quips = field(default_factory=dict)
    prizes: Mapping[str, Finder] = field(default_factory=dict)
    """The rarest first. Each finds the `players` who earned it."""
    citations: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    """Each prize's title, and what it was given for."""


def standout(amounts: Mapping[str, float], least: float) -> Details | None:
    """The one or two players with the most, if that is enough."""
    most = max(amounts.values(), default=0)
    players = tuple(player for player, amount in amounts.items() if amount == most)
    return {"players": players, "amount": most} if most >= least and 0 < len(players) <= 2 else None
