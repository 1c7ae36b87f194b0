"""What a player's phone holds in improv: their nouns and wrenches, and in round 5 their bet and their thumb."""

from collections.abc import Collection

from facilitator.games.improv.rules import moves
from facilitator.games.improv.rules.play import swappable, wrench_refusal
from facilitator.games.improv.rules.state import PITCH_IT, Hand, Improv
from facilitator.games.improv.thumbs import DOWN, UP
from facilitator.rules.shape import Step
from facilitator.understanding.intents import Request
from facilitator.views.events import Button, Card, Checklist, Item, Kit, Slip

_ROUND_BETS = sorted({*range(0, 100, 10), *range(25, 1000, 25), *range(1000, 5000, 100)})
"""Any other can be said."""


def kit(state: Improv, player: str) -> Kit:
    round = state.round
    # A pitch's nouns are read to the whole table, and not before its turn.
    hand = round.hand(player) if state.plays(player) and round.number != PITCH_IT and not round.done else Hand()
    held = () if wrench_refusal(state, player) else state.held.get(player, ())
    throws = tuple(Button(card.text, Request("monkey wrench", player, cards=(card.number,))) for card in held)
    nouns = swappable(state, player) if hand.dealt else ()
    swaps = tuple(Button(noun, Request("swap noun", player, cards=(noun,))) for noun in nouns)
    return Kit(
        Checklist("Your nouns", tuple(Item(noun, noun in hand.said) for noun in hand.dealt)),
        _slip(state, player),
        tuple(
            Button(label, choices=each) for label, each in (("Your wrenches", throws), ("Swap a noun", swaps)) if each
        ),
        used=state.has_secrets(player),
    )


def answer(state: Improv, step: Step, phones: Collection[str]) -> int | dict[str, str] | None:
    """A bet is turned over in its turn. Thumbs are turned over together, so that none can sway another."""
    if isinstance(step, moves.AskWager) and (bet := _laid(state, step.player)):
        return int(bet)
    if isinstance(step, moves.AskThumbs):
        waiting = {judge: _laid(state, judge) for judge in state.judges if judge not in state.thumbs}
        thumbs = {judge: side.lower() for judge, side in waiting.items() if side}
        all_in = waiting.keys() & phones <= thumbs.keys() or len(thumbs) + len(state.thumbs) >= step.most
        return thumbs if thumbs and all_in else None
    return None


def _laid(state: Improv, player: str) -> str:
    slip = _slip(state, player)
    return slip.picks[0] if slip and slip.picks else ""


def _slip(state: Improv, player: str) -> Slip | None:
    round, stack = state.round, state.money[player]
    betting = state.plays(player) and stack and not (round.communal or round.ready or round.done)
    if round.judging and player in state.judges and player not in state.thumbs:
        about, heading, labels = "thumb", f"Your thumb for {round.opener}", [UP.title(), DOWN.title()]
    elif round.number == PITCH_IT and betting and player not in (*round.stakes, *round.pledges):
        about, heading, labels = (
            "bet",
            "Your bet, in dollars",
            [*(str(n) for n in _ROUND_BETS if n < stack), str(stack)],
        )
    else:
        return None
    picks = state.face_down(player, about := f"{about} {state.scenes}")
    return Slip(about, {heading: tuple(Card("", label) for label in labels)}, picks if {*picks} <= {*labels} else ())
