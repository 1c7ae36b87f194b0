"""A button that a host offers, and where on the board it belongs."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from typing import Any

from facilitator.understanding.intents import Request
from facilitator.views.events import Button


class Place(Enum):
    ANSWERS = "answers"
    BESIDE = "beside the answers"
    """For the one or two things that cannot wait for a menu."""
    HEADING = "heading"
    # The rest are the menu's sections, under these titles.
    CALLS = "Calls"
    QUESTIONS = "Ask the host"
    PLAYERS = "Players"
    GAME = "The game"
    VOICE = "The host's voice"


@dataclass(frozen=True)
class Offer:
    place: Place
    button: Button
    under: str = ""
    """In the menu, the button that opens it and its like: a player's name, say."""


def command(label: str, command: str = "", detail: str = "", **slots: Any) -> Button:
    """With no `command`, the label is its name."""
    return Button(label, Request(command or label.lower(), **slots), detail)


def questions(*buttons: Button) -> Iterator[Offer]:
    return (Offer(Place.QUESTIONS, button, "About the game") for button in buttons)
