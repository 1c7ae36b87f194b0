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
        for player in state.players:
            yield Offer(Place.PLAYERS, command("Tokens shown so far", "tokens", player=player), player)
    else:
        yield from questions(
            *(command(f"What was {each}?", "statement", cards=(each,)) for each in sorted(state.board))
        )
        yield from questions(*[command("Who has voted so far?", "answers given")] * bool(state.votes))
    # A round's votes can be corrected until the next round's are down, or the first token is shown.
    votes = state.polls[-1] if state.polls and isinstance(step, GetReady) else {} if state.tokens else state.votes
    for player, vote in votes.items():
        for letter in (letter for letter in LETTERS if letter != vote):
            correction = Correction((Change(VoteQuestion.kind, None, player, letter),))
            yield Offer(Place.PLAYERS, Button(f"Voted {letter}", correction, f"and not {vote}"), player)
