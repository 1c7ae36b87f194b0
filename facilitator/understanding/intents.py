"""What an utterance or a tap comes to. Nothing after this sees the words."""

from enum import IntEnum, auto
from typing import Any, Self

import msgspec

SPEAKER, EVERYONE = "", "*"
"""In place of a player's name."""


class Sureness(IntEnum):
    OVERHEARD = 0
    """It may have been said to a friend."""
    DOUBTFUL = auto()
    """The recogniser was unsure, or the words could mean something else."""
    UNDERSTOOD = auto()
    DOCUMENTED = auto()
    """Said in the words that the manual gives."""
    TAPPED = auto()
    AGREED = auto()
    """It was read back, and the table said yes."""


class Intent(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="intent", tag=str.lower):
    """Class and field names are in recordings, which keep taps: add, never rename."""

    sureness: Sureness = Sureness.UNDERSTOOD
    speaker: str | None = None
    """Only where a cue, a phone or a voice says who it is."""
    woken: bool = False
    """It was put to the host by the wake word, a shout or a tap."""
    start: int = 0
    """The place of its first word in the utterance. What comes before is story."""

    def but(self, **changes: Any) -> Self:
        return msgspec.structs.replace(self, **changes)


class Answer(Intent, frozen=True):
    value: Any
    anew: bool = False
    """It answers the question whose answer is being checked, in place of a yes or no."""
    pointed: bool = False
    """It names a player or puts the host right, so it is not simply the next answer round the table."""
    halting: bool = False
    """It has a "sorry" or a "wait" in it."""


class Change(msgspec.Struct, frozen=True):
    """A new value for a player's latest answer to this kind of question in this round."""

    kind: str
    round: int | None
    """None for whichever was last."""
    player: str
    value: Any


class Correction(Intent, frozen=True):
    changes: tuple[Change, ...]
    ahead: dict[str, Any] = {}
    """By player, answers to the open question that came in the same breath."""


class Request(Intent, frozen=True):
    """A command, or a question about the game. Each uses the slots that it needs."""

    command: str
    player: str | None = None
    """Whom it is about. None where nobody was named."""
    name: str = ""
    """A newcomer's, a new one, how one sounds, that of a topic, or the words of a card."""
    deck: str = ""
    after: str | None = None
    """A newcomer's neighbour."""
    number: int | None = None
    """A count, a round, an amount or some seconds."""
    step: int = 0
    """How far on from what there is now: more money, more rounds, the next turn."""
    cards: tuple[int | str, ...] = ()
    """Each by its label, its number or its words."""
    then: "Request | Answer | None" = None
    """What else the same breath asked for."""

    @property
    def about(self) -> str | None:
        return self.speaker if self.player == SPEAKER else self.player


class Talk(Intent, frozen=True):
    """Nothing that the host can use: talk among the table, a story, or words not made out."""

    exclaimed: bool = False
    """Only "oh", "nice one" and the like."""
    attempted: bool = False
    """It plainly set out to answer."""
    mumbled: bool = False
    """It was probably an answer, and was not made out."""
    perhaps: Answer | None = None
    """A bare answer in the midst of conversation. If a hush follows, it was for the host after all."""
    drift: float = 0
    """The chance that the table is now talking among itself."""


Meant = Answer | Correction | Request
"""All that the host acts on."""


def sure_if(sure: object) -> Sureness:
    return Sureness.UNDERSTOOD if sure else Sureness.DOUBTFUL
