"""What the host can put through the speaker."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum, auto
from typing import Literal, get_args

from facilitator.hearing.audio import Clip

PiperVoiceName = Literal["ljspeech", "john", "cori"]
VoiceChoice = Literal["piper", "system", PiperVoiceName]
"""With "piper", each game is hosted in its character's own voice."""
VOICES = get_args(VoiceChoice)
LONG_SENTENCE = 32
"""In characters."""


@dataclass(frozen=True)
class Part:
    """How a character sounds."""

    voice: PiperVoiceName = "ljspeech"
    pace: float = 1.0
    long_pace: float | None = None
    """For a voice that gabbles the long sentences, which most cards are."""

    def pace_of(self, sentence: str) -> float:
        return (len(sentence) >= LONG_SENTENCE and self.long_pace) or self.pace


class Cut(IntEnum):
    """How much of what the host has left to say is no longer wanted. Each takes in those before it."""

    NOTHING = 0
    REMARKS = auto()
    EXPLANATIONS = auto()
    ALL = auto()
    """All that can be spared."""


class Under(StrEnum):
    """Which part of the host's speech the players are talking under."""

    LEAD_UP = "lead-up"
    QUESTION = "question"
    """From its last sentence on."""


@dataclass(frozen=True)
class Line:
    text: str
    interruptible: bool = False
    """An explanation, which a player may cut short by talking. Cards and rulings are not."""
    optional: bool = False
    """A remark, which is left out if people are talking or laughing."""
    key: str = field(default="", compare=False)
    details: Mapping[str, object] = field(default_factory=dict, compare=False)
    """What it was worded from, so that a character can word it anew."""
    dispensable: bool = False
    """A question, which is dropped once the table has moved on. A read-back is still the only check on an answer."""

    @property
    def cut(self) -> Cut | None:
        """The least that drops it."""
        if self.optional or self.interruptible:
            return Cut.REMARKS if self.optional else Cut.EXPLANATIONS
        return Cut.ALL if self.dispensable else None


class Effect(StrEnum):
    WARNING = "warning"
    TICK = "tick"
    BUZZER = "buzzer"
    WRENCH = "wrench"
    CHIPS = "chips"
    DRUM_ROLL = "drum roll"
    FANFARE = "fanfare"


Speech = Line | Effect | Clip
