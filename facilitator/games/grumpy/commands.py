"""The words for questions about Grumpy Old Men."""

from facilitator.games.grumpy.votes import beside
from facilitator.understanding.changes import numbered
from facilitator.understanding.context import Context, query
from facilitator.understanding.intents import EVERYONE, Request
from facilitator.understanding.outline import Outline


def _which_cards(request: Request, said: Outline, context: Context) -> Request:
    """With no letter, a question about the cards is about them all."""
    step = ("after" in said.words) - ("before" in said.words)
    if not request.cards and {"card", "statement", "still"} & set(said.words):
        return request.but(cards=(EVERYONE,))
    return request.but(cards=tuple(beside(str(letter), step) for letter in request.cards))


COMMANDS = (
    query("statement", slots=_which_cards),
    query("answers given"),
    query("tokens"),
    query("recap", phrases="(the )?card scores", slots=numbered),
)
