"""The cards that a game is played with, in the order of dealing: none comes back until its deck has been through."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from random import Random

from facilitator.cards.deck import Card, Deck, Decks
from facilitator.cards.reading import load_decks
from facilitator.games import catalogue
from facilitator.rules.plan import Plan
from facilitator.rules.regulars import OwnCard, with_own

Seen = Mapping[tuple[str, str], int]


def for_game(plan: Plan, folder: Path | None, own: Sequence[OwnCard]) -> Decks:
    decks, needs = catalogue.decks(), catalogue.CATALOGUE[plan.game].needs(plan)
    loaded = load_decks(decks, folder, easy=plan.easy)
    if plan.cards == "app":
        return {deck: in_use(deck, loaded[deck], own, needs.get(deck, 1)) for deck in decks}
    # A table that draws for itself may call any card that it could have printed.
    usual = load_decks(decks, folder) if plan.easy else loaded
    return {deck: with_own(deck, [*dict.fromkeys((*loaded[deck], *usual[deck]))], own) for deck in decks}


def in_use(deck: Deck, cards: Sequence[Card], own: Sequence[OwnCard], least: int = 1) -> tuple[Card, ...]:
    """With the cards that the table has added, and without those it has retired, as long as the `least` are left."""
    cards, retired = with_own(deck, cards, own), {card.key for card in own if card.retired}
    out = set([card for card in cards if (deck, card.text.casefold()) in retired][: max(0, len(cards) - least)])
    return tuple(card for card in cards if card not in out)


def shuffled(decks: Decks, rng: Random, seen: Seen | None = None, own: Sequence[OwnCard] = ()) -> Decks:
    """The table's new cards, then other unseen ones, then those seen longest ago, each lot in random order."""
    lots = {card.key: -1 for card in own if card.number} | dict(seen or {})
    piles = {}
    for deck, cards in decks.items():
        order = sorted(rng.sample(cards, len(cards)), key=lambda card: lots.get((deck, card.text.casefold()), 0))
        # A card that the deck holds twice comes up the second time only when all else is gone.
        firsts: dict[str, Card] = {}
        repeats = [card for card in order if firsts.setdefault(card.text.casefold(), card) is not card]
        piles[deck] = (*firsts.values(), *repeats)
    return piles
