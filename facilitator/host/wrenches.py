"""A shout of "monkey wrench": who threw it, and which card it is."""

from facilitator.cards.deck import Deck
from facilitator.games.common import Draw, Drawn, Move, Refusal
from facilitator.games.improv.moves import Thrown
from facilitator.games.improv.rules import wrench_refusal
from facilitator.games.improv.state import Improv
from facilitator.host.answers import NOBODY
from facilitator.host.card_calls import read_card
from facilitator.host.dealer import effect_of
from facilitator.host.game_host import GameHost
from facilitator.host.outputs import Answered
from facilitator.host.questions import Kind, Question, buttons

SHORT_CARD = 4
"""In words. "No talking" is a card wherever it is said; more than this may be someone's story."""


def throw(host: GameHost[Improv], thrower: str | None, rest: str) -> None:
    """`rest` is what followed the shout."""
    if refusal := wrench_refusal(host.state, thrower):
        host.refuse(refusal)
    elif thrower:
        host.talk.out.append(Answered({"kind": Kind.THROWER.value}, thrower))
        host.attempt(Thrown(thrower), *_card_named(host, rest))
    else:
        text, armed = host.wording.text, [player for player in host.names if host.state.wrenches[player]]
        question = Question(
            Kind.THROWER,
            text("ask_thrower"),
            text("ask_thrower_full"),
            buttons=buttons(*armed, "nobody"),
            names=host.names,
        )
        host.talk.ask(question, lambda who: host.carry_on() if who == NOBODY else throw(host, who, rest), aside=True)


def _card_named(host: GameHost[Improv], rest: str) -> list[Move]:
    dealer, state = host.script.dealer, host.state
    reading = read_card(rest, dealer.question(state, Draw(Deck.WRENCHES), host.wording))
    if reading is None:
        return []
    own_box = state.plan.cards == "table" and any(card.number == 0 for _, card in state.played)
    if isinstance(reading.value, str) and not own_box and not (effect_of(rest) and len(rest.split()) <= SHORT_CARD):
        return []
    card = dealer.named(state, Deck.WRENCHES, reading.value)
    if isinstance(card, Refusal):
        host.talk.say(card.reason, **card.details)
        return []
    return [Drawn(Deck.WRENCHES, card)]
