"""Shuffling, so that a table sees no card again until its deck has been through."""

import contextlib
import json
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from random import Random

import msgspec

from facilitator.cards.deck import Card, Decks
from facilitator.plumbing import disk
from facilitator.plumbing.errors import BadInput
from facilitator.plumbing.text import decode

VERSION = 1

Seen = dict[str, dict[str, int]]
"""By deck and then by card text, the game in which the card last came up. Games count from 1."""


def shuffled(decks: Decks, rng: Random) -> Decks:
    """Every deck in random order, to be dealt from the top."""
    return {deck: _shuffle(cards, rng, {}) for deck, cards in decks.items()}


class History:
    """The cards seen in earlier games. Losing it costs only a repeated card, so nothing here ever raises.

    Cards are known by their text: a deck can be edited, renumbered or swapped for another and back.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self._seen: Seen = {}
        self._game: int | None = None

    def shuffled(self, decks: Decks, rng: Random) -> Decks:
        """Starts a game: unseen cards first, then those seen longest ago, each lot in random order."""
        self._load()
        self._game = None
        return {deck: _shuffle(cards, rng, self._seen.get(deck, {})) for deck, cards in decks.items()}

    def note(self, deck: str, texts: Iterable[str]) -> None:
        """Records that the table has now seen these cards."""
        ours = self._load()
        if self._game is None:
            self._game = 1 + max((game for cards in self._seen.values() for game in cards.values()), default=0)
        self._seen.setdefault(deck, {}).update((text.casefold(), self._game) for text in texts)
        if ours:
            self._save()

    def _load(self) -> bool:
        """Takes in what is on disk, which another game may have added to. False if a later version wrote it."""
        try:
            stored = json.loads(decode(self._path.read_bytes()))
            if float(stored["version"]) > VERSION:
                return False
            for deck, cards in msgspec.convert(stored["seen"], Seen, strict=False).items():
                seen = self._seen.setdefault(deck, {})
                seen.update({text: game for text, game in cards.items() if game > seen.get(text, 0)})
        except OSError:
            pass
        except (BadInput, ValueError, TypeError, KeyError, OverflowError, msgspec.ValidationError, RecursionError):
            self._set_aside()
        return True

    def _set_aside(self) -> None:
        """A slip made in an editor can be mended, so the next card dealt must not overwrite it."""
        with contextlib.suppress(OSError):
            kept = self._path.replace(self._path.with_suffix(".damaged.json"))
            print(
                f"facilitator: the history of cards seen is damaged, so it starts afresh: see {kept}", file=sys.stderr
            )

    def _save(self) -> None:
        with contextlib.suppress(OSError):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            disk.write_whole(self._path, json.dumps({"version": VERSION, "seen": self._seen}).encode())


def _shuffle(cards: tuple[Card, ...], rng: Random, seen: Mapping[str, int]) -> tuple[Card, ...]:
    order = sorted(rng.sample(cards, len(cards)), key=lambda card: seen.get(card.text.casefold(), 0))
    # A card that the deck holds twice comes up the second time only when all else is gone.
    firsts: dict[str, Card] = {}
    repeats = [card for card in order if firsts.setdefault(card.text.casefold(), card) is not card]
    return (*firsts.values(), *repeats)
