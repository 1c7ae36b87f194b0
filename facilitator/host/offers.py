"""A button that a host offers, and where on the board it belongs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum

from facilitator.language.words import name_at, tokens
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


def command(wake: str, label: str, words: str = "", detail: str = "") -> Button:
    """With no `words`, it says its label."""
    return Button(label, f"{wake} {words or label.lower()}", detail)


def called(player: str, players: Sequence[str]) -> str:
    """Words that can only mean this player: the name, or the seat of someone who goes by R2-D2."""
    words = tokens(player)
    plain = player.replace(" ", "").isalpha() and name_at(words, 0, players) == (player, len(words))
    return player if plain else f"seat {players.index(player) + 1}"


def questions(wake: str, *asked: str) -> Iterator[Offer]:
    return (Offer(Place.QUESTIONS, command(wake, text, text), "About the game") for text in asked)
