"""The cards that the host deals from, or looks up when the table holds them."""

from collections import Counter
from heapq import nsmallest
from typing import Any

from facilitator.cards.deck import Card, Deck, Decks
from facilitator.host.wording import Wording
from facilitator.rules.ledger import Ledger
from facilitator.rules.shape import Draw, GameState, Refusal
from facilitator.understanding.card_question import CardQuestion

ROUTINE_AFTER = 4
"""Cards of one deck, after which a table knows what to do with one that it draws."""


def restacked(decks: Decks, ledger: Ledger[Any]) -> Decks:
    """A new shuffle with the cards that a saved game has dealt on top, in their order, for an undo to deal again."""
    dealt: dict[str, list[str]] = {deck: [] for deck in decks}
    for entry in (*ledger.entries, *ledger.put_back):
        for fact in entry.facts:
            for deck, texts in fact.shows().items():
                dealt.get(deck, []).extend(texts)
    piles = {}
    for deck, cards in decks.items():
        # The save has the cards that are in play, even if their deck has since been edited or lost.
        played = [card for source, card in ledger.state.played if source == deck]
        known = {card.text: card for card in (*played, *reversed(cards))}
        top = dict.fromkeys(known[text] for text in dealt[deck] if text in known)
        piles[deck] = (*top, *(card for card in cards if card not in top))
    return piles


class Dealer:
    """It keeps no count of its own: what has been played is in the game, so an undo puts the cards back."""

    def __init__(self, decks: Decks) -> None:
        self.decks = decks

    def top(self, state: GameState, deck: Deck, count: int = 1) -> tuple[Card, ...]:
        """The next cards not yet played, or once the pile is through, those played least."""
        played = Counter(card.text for source, card in state.played if source == deck)
        enough = self.decks[deck][: len(state.played) + count]
        return tuple(nsmallest(count, enough, key=lambda card: played[card.text]))

    def named(self, state: GameState, deck: Deck, answer: int | str) -> Card | Refusal:
        if isinstance(answer, str):
            return Card(0, answer, deck.effect_of(answer) if deck.effect_of else None)
        card = next((card for card in self.decks[deck] if card.number == answer), None)
        if card is None:
            return Refusal("no_such_card", {"number": answer})
        played = {other.number for source, other in state.played if source == deck and other.number}
        if answer in played and len(played) < len(self.decks[deck]):
            return Refusal("card_played", {"number": answer})
        return card

    def question(self, state: GameState, step: Draw, say: Wording) -> CardQuestion:
        played = [card for deck, card in state.played if deck == step.deck]
        own = played[-1].number == 0 if played else state.own_box
        key = "ask_own_card" if own else "ask_card" if played else "ask_first_card"

        def worded(key: str) -> str:
            text = say.text(key, card=say.text(f"card_{step.deck}", label=step.label))
            return f"{step.player}, {text[0].lower()}{text[1:]}" if step.player else text

        text = worded("ask_card_briefly" if len(played) >= ROUTINE_AFTER else key)
        return CardQuestion(text, worded(key), step.player, deck=step.deck, cards=self.decks[step.deck], own_cards=own)
