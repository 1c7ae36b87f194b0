"""What the host can put through the speaker."""

from dataclasses import dataclass
from enum import StrEnum

from facilitator.audio import Clip


@dataclass(frozen=True)
class Line:
    text: str
    interruptible: bool = False
    """An explanation, which a player may cut short by talking. Cards and rulings are not."""


class Effect(StrEnum):
    WARNING = "warning"
    TICK = "tick"
    BUZZER = "buzzer"
    WRENCH = "wrench"
    CHIPS = "chips"
    FANFARE = "fanfare"


Speech = Line | Effect | Clip
