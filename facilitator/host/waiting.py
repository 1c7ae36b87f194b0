"""A box that is always on, between evenings."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import inf
from typing import Self

from facilitator.host.dialogue import attend
from facilitator.host.host import Effect, Host, Next, then
from facilitator.host.modes import Over
from facilitator.host.offers import Offer, Place, command
from facilitator.host.wording import Wording
from facilitator.lines.set_up import LINES
from facilitator.understanding.commands import LETS_PLAY
from facilitator.understanding.requests import UNCLEAR

# A football match on the television says the wake word too, so it gets no reply.
_EFFECTS: dict[str, Effect] = {
    **dict.fromkeys(UNCLEAR, lambda host, _: attend(host)),
    LETS_PLAY.name: lambda host, _: then(replace(host, mode=Over())),
}


@dataclass(frozen=True, kw_only=True)
class Waiting(Host):
    """Silent until it is asked to play. What else it hears is a household's own talk."""

    abandoned_after = inf

    announce: bool

    @classmethod
    def on(cls, wake: str, *, announce: bool) -> Self:
        return cls(wake=wake, commands=(LETS_PLAY,), effects=_EFFECTS, announce=announce)

    @property
    def private(self) -> bool:
        return True

    @property
    def wording(self) -> Wording:
        return Wording(self.wake, own=LINES)

    def greet(self) -> Next[Self]:
        return then(self, self.tableau(), *[self.wording("waiting")] * self.announce)

    def offers(self) -> Iterator[Offer]:
        yield Offer(Place.ANSWERS, command(self.wording.text("start"), LETS_PLAY.name))
