"""What a table brings from one game to the next: its league, and its own cards."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby, takewhile
from typing import NamedTuple

from facilitator.cards.deck import Card, Deck
from facilitator.rules.plan import folded

FIRST_NUMBER = 901
"""Of a table's own cards: clear of the bundled ones, and still three digits to call out."""
LONGEST_CARD = 200


@dataclass(frozen=True)
class Result:
    """How one player did in one game."""

    id: str
    game: str
    player: str
    won: bool
    score: int | None = None
    formerly: str = ""
    """The name that they began the game under, if it was another."""
    days_ago: int | None = None
    """None for tonight."""


@dataclass(frozen=True)
class League:
    results: tuple[Result, ...] = ()
    """Oldest first, under the names of the day."""

    @cached_property
    def _by_name(self) -> dict[str, list[Result]]:
        """Results follow a player to a new name, unless it is already someone's, and the old name still finds them."""
        people: dict[str, list[Result]] = {}
        for _, game in groupby(self.results, lambda result: result.id):
            seated = {folded(each.player): each for each in sorted(game, key=lambda each: not each.formerly)}
            for name, result in seated.items():
                old = folded(result.formerly) or name
                theirs = people.get(name) or people.get(old) or []
                # Whoever gave this name up is at the table too, so here is someone else.
                taken = theirs and folded(theirs[-1].player) in seated.keys() - {name, old}
                people[name] = [] if taken else theirs
                people[name].append(result)
                people.setdefault(old, people[name])
        return people

    @property
    def players(self) -> tuple[str, ...]:
        """As they were last called."""
        return tuple(dict.fromkeys(theirs[-1].player for theirs in self._by_name.values()))

    def of(self, player: str) -> list[Result]:
        return self._by_name.get(folded(player), [])

    def called(self, name: str) -> str:
        return theirs[-1].player if (theirs := self.of(name)) else name

    def circle(self, players: Iterable[str]) -> list[str]:
        """All who have played with any of these. One machine may host several groups."""
        games = {result.id for player in players for result in self.of(player)}
        return [player for player in self.players if any(result.id in games for result in self.of(player))]

    def streak(self, player: str) -> int:
        return len(list(takewhile(lambda result: result.won, reversed(self.of(player)))))


@dataclass(frozen=True)
class OwnCard:
    """What the table has done with a card. Field names are in recordings."""

    deck: str
    text: str
    number: int = 0
    """0 for one that the table did not add."""
    retired: bool = False

    @property
    def key(self) -> tuple[str, str]:
        return self.deck, self.text.casefold()


class CardChange(NamedTuple):
    before: OwnCard
    moment: object
    """How far the conversation had got."""
    swapped: bool
    """The card was replaced in the game too."""


@dataclass(frozen=True)
class Regulars:
    league: League = League()
    cards: tuple[OwnCard, ...] = ()
    """In the order in which they were last changed."""
    decks: tuple[Deck, ...] = ()
    """Every game's, with those of the game in hand first."""
    titles: Mapping[str, str] = field(default_factory=dict)
    """What each game is called aloud."""
    changes: tuple[CardChange, ...] = ()
    """Those of this conversation, for an undo."""

    def card(self, deck: str, text: str) -> OwnCard:
        blank = OwnCard(deck, text)
        return next((card for card in self.cards if card.key == blank.key), blank)

    def added(self, deck: str, text: str) -> OwnCard:
        card, numbers = self.card(deck, text), (card.number + 1 for card in self.cards if card.deck == deck)
        return OwnCard(deck, card.text, card.number or max([FIRST_NUMBER, *numbers]))


def with_own(deck: Deck, cards: Sequence[Card], own: Iterable[OwnCard]) -> tuple[Card, ...]:
    """The deck and then the table's additions to it. In a deck that runs past their numbers, they follow on."""
    pile, texts = list(cards), {card.text.casefold() for card in cards}
    number = max((card.number for card in cards), default=0)
    for card in sorted(own, key=lambda card: card.number):
        if card.number and card.deck == deck and card.text.casefold() not in texts:
            number = max(card.number, number + 1)
            pile.append(Card(number, card.text, deck.effect_of(card.text) if deck.effect_of else None))
    return tuple(pile)
