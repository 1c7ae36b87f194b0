"""What the table may call out, and which call it may challenge."""

from facilitator.games.improv.rules import moves
from facilitator.games.improv.rules.state import IDENTITY_CRISIS, NOUNS_A_TURN, PITCH_IT, PROPS, Improv
from facilitator.rules.ledger import Ledger
from facilitator.rules.shape import Refusal
from facilitator.rules.table import FinishCalled, RoundDropped

OF_THE_LAST_TURN = ("nouns", "repetition")
"""The other charges are against the holder, or whoever is named."""


def charges(state: Improv) -> tuple[str, ...]:
    number, talking = state.round.number, not state.silenced
    applies = {
        "hesitation": talking and number != PITCH_IT,
        "nouns": talking and number in NOUNS_A_TURN,
        "repetition": talking and number == PROPS,
        "style": talking and number == IDENTITY_CRISIS,
        "wrench": state.wrench and number != PITCH_IT,
    }
    return tuple(charge for charge in applies if applies[charge])


def last_call(ledger: Ledger[Improv]) -> tuple[int, moves.KnockedOut] | Refusal:
    """The last ejection and its place. One that ended a round is open to challenge until the next has a wager."""
    place = ledger.last(moves.KnockedOut)
    call, *since = [None] if place is None else ledger.facts(place)
    dropped = any(isinstance(fact, RoundDropped | FinishCalled) for fact in since)
    if place is None or not isinstance(call, moves.KnockedOut) or dropped:
        return Refusal("no_challenge")
    if ledger.states[place].number != ledger.state.number and not ledger.state.untouched:
        return Refusal("challenge_too_late")
    return place, call
