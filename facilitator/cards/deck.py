"""Cards as the rest of the program sees them. No I/O."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum


class Deck(StrEnum):
    STATEMENTS = "statements"
    NOUNS = "nouns"
    LEAD_INS = "lead-ins"
    WRENCHES = "wrenches"
    STYLES = "styles"
    """Suggestions for round 2's "you pick"."""


class WrenchEffect(StrEnum):
    SILENT = "silent"
    DISGUISE = "disguise"


@dataclass(frozen=True)
class Card:
    number: int
    """0 for a card that a player read aloud."""
    text: str
    effect: WrenchEffect | None = None


Decks = Mapping[Deck, tuple[Card, ...]]
