"""What the loop needs of a room, live or on tape.

A room turns what happens into tape: the players' side only, standing still while the host talks.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from facilitator.hearing.audio import RATE, Channels, Samples
from facilitator.speaking.speech import Cut, Effect, Line, Speech, Under
from facilitator.understanding.intents import Meant

Seconds = Annotated[float, Meta(ge=0)]


@dataclass(frozen=True, eq=False)
class Audio:
    """The next stretch of tape, of any length. A tape gives at most a tenth of a second at once."""

    samples: Samples
    leftover: bool = False
    """The rest of a cue after the host has talked: it takes time but answers nothing."""
    channels: Channels | None = None
    """What `samples` was mixed from, where there are distinct microphones and the host is not in them."""


@dataclass(frozen=True)
class Unheard:
    """Tape passes with no sound to judge: an overflow, no microphone, the host's own name cue."""

    seconds: Seconds


@dataclass(frozen=True)
class Typed:
    """Words that are certain: a line typed at the keyboard or on the board, or a `say` cue."""

    text: str
    speaker: str | None = None
    seconds: Seconds = 0.0
    """The tape that it takes up."""
    question: int | None = None
    """From the board, the `Prompt.id` that was on it. If that has gone, this is dropped."""


@dataclass(frozen=True)
class Tapped:
    intent: Meant
    question: int | None = None
    """As for `Typed`."""
    label: str = ""
    """Of the button, to show the table what was taken."""


@dataclass(frozen=True)
class PhoneClaimed:
    """A phone wants this player's name, and needs the table's yes. The board waits to be shown a `PhoneRuling`."""

    player: str


@dataclass(frozen=True)
class Slipped:
    """A slip laid face down on a phone, or with no picks, taken back. It interrupts nothing and is shown nowhere."""

    identity: str
    about: str
    picks: tuple[str, ...] = ()


@dataclass(frozen=True)
class Phones:
    """In a recording, the players who have one from here on."""

    players: tuple[str, ...] = ()


Posted = Typed | Tapped | PhoneClaimed | Slipped
"""What the keyboard and the board put in a live room's inbox."""


@dataclass(frozen=True)
class Splice:
    """What follows begins a new utterance, even with no pause before it."""


@dataclass(frozen=True)
class Overlap:
    """The tape from here is what was said under the host's voice, less the echo. The game clock stands still."""

    under: Under | None = None
    """None once the host has finished."""
    into: Seconds = 0.0
    """How long the host had been speaking."""


@dataclass(frozen=True)
class TalkedOver:
    """Someone spoke under the host's voice and could not be made out, so what follows may be the end of their words.

    During an `Overlap` it disowns the last moments, in which the host's own voice may have got through.
    """


@dataclass(frozen=True)
class Fault:
    """The microphone is gone and the tape has stopped. `reason` is a sentence for the table."""

    reason: str


@dataclass(frozen=True)
class Mended:
    """The microphone is back."""


@dataclass(frozen=True)
class Remark:
    """Something the table should be told once, such as that there is no microphone."""

    text: str
    aloud: bool = True


@dataclass(frozen=True)
class Waiting:
    """Only with cues on standard input: the last cue is used up and the next has not been read."""


@dataclass(frozen=True)
class End:
    """The tape ran out."""


Input = Audio | Unheard | Posted | Phones | Splice | Overlap | TalkedOver | Fault | Mended | Remark | Waiting | End
Overhear = Callable[[Input | None], Cut]


def seconds_in(heard: Input | None) -> float:
    """The tape that it takes up."""
    if isinstance(heard, Audio):
        return len(heard.samples) / RATE
    return heard.seconds if isinstance(heard, Typed | Unheard) else 0.0


class Room:
    """Every room listens and speaks, and ignores whatever else it has no use for."""

    def listen(self) -> Input | None:
        """The next input. A live room waits 20 ms at most, and gives None if nothing came."""
        raise NotImplementedError

    def wake(self) -> None:
        """From any thread: have `listen` wait no longer."""

    def speak(self, speech: Sequence[Speech], begun: Callable[[Line], None], overhear: Overhear | None = None) -> None:
        """Play all this and return when the room can be listened to again. The tape stands still.

        `begun` is called once for every line, as it starts or as it is skipped, but for a skipped remark or an
        overtaken question. A typed line or a tap skips the rest.

        A live room calls `overhear` every 20 ms, with any talk under the host's voice or else None, and drops the
        lines that it says to. A recording gives the same inputs from `listen` afterwards.
        """
        raise NotImplementedError

    def let_read(self, lines: Sequence[Line]) -> None:
        """A clock is about to start. If these lines were only shown, give the table the time to read them."""

    def cue(self, sound: Line | Effect) -> None:
        """Play something short and quiet while the tape runs on."""

    def alarm(self, seconds: float | None) -> None:
        """Sound the buzzer this long after the last input given out. None calls it off."""

    def prepare(self, texts: Sequence[str]) -> None:
        """These lines may be spoken soon, likeliest first. Returns at once."""

    def opened(self, question: Mapping[str, object] | None) -> None:
        """The host has stopped talking, with these `asked` fields open, or None in a scene."""

    def answered(self, question: Mapping[str, object], words: str) -> None:
        """This question is settled, as these plain words would settle it, whether or not it was put."""

    def dropped(self, stale: Typed | Tapped) -> None:
        """This came from a board that had moved on."""

    def keep_private(self, private: bool) -> None:
        """While this holds, no sound or typed line may be stored."""

    def noted(self, meant: Tapped | Phones) -> None:
        """A replay needs this: what was meant by words said in private, or who has a phone."""

    def close(self) -> None:
        """Never hangs."""
