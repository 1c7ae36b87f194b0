"""A card on the table, called by its number or read aloud."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from facilitator.cards.deck import Card, Deck
from facilitator.language.amounts import read_number
from facilitator.language.sounds import likeness
from facilitator.language.words import ASKING, CARRIERS, EXCLAMATIONS, FILLERS, Reading, lexicon, tokens
from facilitator.understanding.questions import Question

SAME_WORD = 0.6
SAME_CARD = 0.75
"""The share of words that must agree with a card of the deck."""

_CALLS = lexicon("card number")
_CARRIERS = _CALLS | lexicon("statement lead wrench drew drawn next b c")
_TABLE_TALK = (
    (ASKING - {"when"}) | FILLERS | lexicon("hand pass give hang hold wait lets let look shuffle sorry just yes no")
)
_ABOUT_US = lexicon("i im ill ive we were it its thats this you youre")
"""Only the cards of a chatty deck start so."""


@dataclass(frozen=True, kw_only=True)
class CardQuestion(Question):
    """Its answer is a card's number, or the words of a card that the deck does not have."""

    kind, typed, amendable = "card", True, True

    deck: Deck
    cards: tuple[Card, ...] = ()
    own_cards: bool = False
    """The table has been reading cards of its own, so strange words need no confirming."""

    @property
    def recited(self) -> bool:
        return self.deck.chatty

    @property
    def fields(self) -> dict[str, object]:
        return {**super().fields, "deck": str(self.deck)}

    def parse(self, text: str, speaker: str | None) -> Reading[int | str] | None:
        return _read(text, self)

    def in_words(self, value: int | str) -> str:
        return f"it says {value}" if isinstance(value, str) else str(value)

    def doubt(self, value: int | str) -> str:
        return "own_card" if isinstance(value, str) else super().doubt(value)

    def plain(self, value: int | str) -> object:
        return value

    def favoured(self) -> tuple[str, ...]:
        return "card", "number"

    def complete(self, words: Sequence[str], value: object) -> bool:
        return False


def _read(text: str, question: CardQuestion) -> Reading[int | str] | None:
    if number := read_number(tokens(text), _CARRIERS):
        return number
    quoted = re.match(r"\W*(?:it|mine|(?:my|the|this) card) (?:says|reads)\W+(.+)", text, re.IGNORECASE)
    own = (quoted[1] if quoted else text).strip()
    words = tokens(own)
    known = _matching(words, question.cards)
    if known and not question.own_cards and _misread(words, known):
        return Reading(known.number)
    if known or (quoted and words):
        return Reading(own)
    if len(words) < 2 or words[0] in _CALLS or set(words) <= EXCLAMATIONS | CARRIERS:
        return None
    chatty = words[0] in _TABLE_TALK or (not question.deck.chatty and words[0] in _ABOUT_US)
    if chatty and not (question.own_cards and question.deck.chatty):
        return None
    return Reading(own, sure=question.own_cards and not chatty)


def _misread(words: Sequence[str], card: Card) -> bool:
    """A word that is like none of this card's shows a card from another box, which keeps its wording."""
    own = tokens(card.text)
    return all(word in CARRIERS or any(likeness(word, each) >= SAME_WORD for each in own) for word in words)


def _matching(words: Sequence[str], cards: Sequence[Card]) -> Card | None:
    heard = set(words)

    def overlap(card: Card) -> float:
        own = set(re.findall(r"\w+", re.sub("['’]", "", card.text.lower())))
        return 2 * len(own & heard) / (len(own) + len(heard) or 1)

    best = max(cards, key=overlap, default=None)
    return best if best and overlap(best) >= SAME_CARD else None
