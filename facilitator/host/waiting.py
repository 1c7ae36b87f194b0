"""A box that is always on, between evenings."""

from collections.abc import Iterator

from facilitator.host.host import Host
from facilitator.host.offers import Offer, Place, command
from facilitator.host.outputs import Output
from facilitator.host.wording import Wording
from facilitator.lines.set_up import LINES
from facilitator.understanding.interruptions import Command, phrased
from facilitator.views.events import Heard, Tableau

_PLAY = Command(
    "lets play",
    lambda host, _: host.wake_up(),
    reads=phrased("""
        (lets|let us|shall we|can we|we want to|wed like to|time to|ready to) (play|start|begin)
        &( a game| again| something)?
        (play|start|begin)( a| the)?( new)? game|start|play|wake up
        """),
)


class WaitingHost(Host):
    """Silent until it is asked to play. What else it hears is a household's own talk, and is shown nowhere."""

    def __init__(self, wake: str, *, announce: bool) -> None:
        super().__init__(wake, (_PLAY,))
        self._announce = announce

    @property
    def wording(self) -> Wording:
        return Wording(self.wake, own=LINES)

    def begin(self) -> None:
        self.talk.out.append(self.tableau())
        if self._announce:
            self.talk.say("waiting")

    def proceed(self, *, full: bool = False) -> None:
        pass

    def tableau(self) -> Tableau:
        return Tableau()

    def offers(self) -> Iterator[Offer]:
        yield Offer(Place.ANSWERS, command(self.wake, self.wording.text("start"), "lets play"))

    def drain(self) -> list[Output]:
        self.talk.out = [output for output in self.talk.out if not isinstance(output, Heard)]
        return super().drain()

    def attend(self, rest: str) -> None:
        """A football match on the television says the wake word too, so it gets no reply."""
        said = len(self.talk.out)
        super().attend(rest)
        del self.talk.out[said:]

    def wake_up(self) -> None:
        self.over = True
