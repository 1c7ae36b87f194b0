"""Waiting for the votes, where phones may stand in for vote cards and tokens. `phones` are the players with one."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any

from facilitator.games.grumpy.lines import ON_PHONES
from facilitator.games.grumpy.rules import Grumpy
from facilitator.host.wording import Wording
from facilitator.language.phrasing import listed
from facilitator.understanding.questions import ReadyQuestion

GO_ON = "go on"
"""The button that does not wait for a phone. Aloud, that takes a second "ready"."""


@dataclass(frozen=True)
class WaitingQuestion(ReadyQuestion):
    """Only phones are still to come."""

    harmless = False

    choices: tuple[Any, ...] = (GO_ON,)

    def label(self, value: object) -> str:
        return "Don't wait"


def awaited(state: Grumpy, phones: Collection[str]) -> list[str]:
    """Whoever voted aloud last time has put their phone aside, or it has gone flat."""
    aloud = [p for poll in state.polls[-1:] for p in poll if (p, state.won[-1].round) not in state.staked]
    return [player for player in state.pending if player in phones and player not in (*aloud, *state.bets)]


def wording(state: Grumpy, phones: Collection[str], say: Wording) -> Wording:
    return replace(say, own=ON_PHONES) if _all_on_phones(state, phones) else say


def ask_to_lay(state: Grumpy, phones: Collection[str], say: Wording) -> ReadyQuestion:
    waiting, first = awaited(state, phones), state.round == 1 and not say.learnt
    if len(state.bets) == len(state.voters):
        return ReadyQuestion(say.text("ask_all_down"))
    if waiting and (state.cards_down or _all_on_phones(state, phones)):
        text, full = say.text("ask_on_phones", state.round), say.text("ask_on_phones", 1)
        if state.bets or state.cards_down:
            text = full = say.text("ask_phones_left", players=listed(waiting))
        return WaitingQuestion(text, full)
    # The prompt shrinks as the table learns it.
    full = say.text(
        "ask_lay_again" if state.round > 2 else "ask_lay_mixed" if waiting or state.bets else "ask_lay_first"
    )
    key = "ask_lay_learnt" if say.learnt or state.round > 2 else "ask_lay"
    return ReadyQuestion(full if first else say.text(key, state.round), full)


def gave_the_last_answers(state: Grumpy) -> bool:
    """Then nothing can have been misheard, and there is no last answer to confirm."""
    votes = ((player, state.won[-1].round) for poll in state.polls[-1:] for player in poll)
    return {*votes, *state.tokens, *state.skipped} <= state.staked.keys()


def _all_on_phones(state: Grumpy, phones: Collection[str]) -> bool:
    by_phone = (player for player in state.voters if (player, state.round) in state.staked)
    return set(state.present) <= ({*by_phone, *state.bets, *awaited(state, phones)} if state.round else set(phones))
