"""The buttons that only Grumpy Old Men has."""

from collections.abc import Iterator

from facilitator.games.grumpy.questions import VoteQuestion
from facilitator.games.grumpy.rules import LETTERS, AskToken, Grumpy, next_step
from facilitator.host.offers import Offer, Place, command, questions
from facilitator.rules.shape import GetReady
from facilitator.understanding.intents import Change, Correction
from facilitator.views.events import Button


def offers(state: Grumpy) -> Iterator[Offer]:
    step = next_step(state)
    if state.tokens or isinstance(step, AskToken):
        yield from questions(command("What did each card score?", "recap"))
        for player in state.players:
            yield Offer(Place.PLAYERS, command("Tokens shown so far", "tokens", player=player), player)
    else:
        yield from questions(
            *(command(f"What was {each}?", "statement", cards=(each,)) for each in sorted(state.board))
        )
        yield from questions(*[command("Who has voted so far?", "answers given")] * bool(state.votes))
    # A round's votes can be corrected until the next round's are down, or a token has been called out.
    latest = state.won[-1].round if state.polls and (isinstance(step, GetReady) or state.closed) else state.round
    votes = state.votes if latest == state.round else state.polls[-1]
    for player, vote in votes.items() if set(state.tokens) <= set(state.staked) and not state.skipped else ():
        for letter in (letter for letter in LETTERS if letter != vote and (player, latest) not in state.staked):
            correction = Correction((Change(VoteQuestion.kind, None, player, letter),))
            yield Offer(Place.PLAYERS, Button(f"Voted {letter}", correction, f"and not {vote}"), player)
