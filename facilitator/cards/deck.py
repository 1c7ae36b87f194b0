"""Cards as the rest of the program sees them. No I/O."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Self


class WrenchEffect(StrEnum):
    SILENT = "silent"
    DISGUISE = "disguise"


@dataclass(frozen=True)
class Card:
    number: int
    """0 for a card that a player read aloud."""
    text: str
    effect: WrenchEffect | None = None


class Deck(str):
    """A deck's name as files and saves spell it, with what its game knows about it."""

    spelling: str
    """A pattern for one of its cards in a file's name or a title, in lower-case letters alone."""
    effect_of: Callable[[str], WrenchEffect | None] | None
    """Only where its cards carry an effect: how to tell it from the words of an unmarked one."""
    chatty: bool
    """Its cards may begin as table talk does: "I never..."."""
    terse: bool
    """Its cards are a word or two, so a phrase beside one is no part of it."""
    folder: Path | None
    """Where its cards are, if not among the bundled decks."""

    def __new__(
        cls,
        name: str,
        spelling: str = "",
        *,
        effect_of: Callable[[str], WrenchEffect | None] | None = None,
        chatty: bool = False,
        terse: bool = False,
        folder: Path | None = None,
    ) -> Self:
        deck = super().__new__(cls, name)
        deck.spelling, deck.effect_of = spelling or name.replace("-", "").removesuffix("s"), effect_of
        deck.chatty, deck.terse, deck.folder = chatty, terse, folder
        return deck

    def is_called(self, name: str) -> bool:
        """Whether a file name, a column or a title stands for it: "Lead_Ins", "My noun cards"."""
        letters = re.sub(r"[\W_]", "", name.casefold())
        return bool(re.fullmatch(rf"(?:my|our)?{self.spelling}(?:e?s)?(?:cards?|deck|list)?", letters))


Decks = Mapping[str, tuple[Card, ...]]
"""By each deck's name."""
