"""Answers to what a table asks about Grumpy Old Men."""

from collections.abc import Iterator

from facilitator.games.grumpy.narration import recap
from facilitator.games.grumpy.questions import TokenQuestion
from facilitator.games.grumpy.rules import TOKENS, Grumpy
from facilitator.host.game_commands import about, answering, in_play
from facilitator.host.game_host import GameHost
from facilitator.language.amounts import spoken
from facilitator.language.phrasing import listed, sentence
from facilitator.speaking.speech import Line
from facilitator.understanding.intents import Request


def _statement(host: GameHost[Grumpy], request: Request) -> list[Line]:
    board, letters = host.state.board, list(map(str, request.cards))
    if isinstance(host.question, TokenQuestion) or not set(letters) <= set(board):
        return in_play(host)
    return [host.wording("statement", letter=letter, text=sentence(board[letter].text)) for letter in letters]


def _given(host: GameHost[Grumpy], request: Request) -> Iterator[Line]:
    """Votes, or once they are being counted, tokens."""
    say, asked = host.wording, host.question
    # Guests ask each other who picked B.
    if not (request.player or request.woken):
        return
    if isinstance(asked, TokenQuestion):
        for player, value in asked.earlier.items():
            if request.player in (None, player):
                yield say("token_shown", player=player, value=spoken(value).capitalize())
        return
    votes = {p: v for p, v in host.state.votes.items() if request.player in (None, p) and v in (request.cards or [v])}
    for letter in sorted(set(votes.values())):
        yield say("voted", letter=letter, players=listed(player for player in votes if votes[player] == letter))


def _tokens(host: GameHost[Grumpy], request: Request) -> Iterator[Line]:
    """Only those that have been turned over are known."""
    player = about(host, request)
    shown = host.state.spent(player or "")
    values = listed(spoken(value) for value in TOKENS if value in shown)
    yield host.wording("tokens_shown", player=player, values=values) if shown else host.wording("tokens_secret")


def _card_scores(host: GameHost[Grumpy], request: Request) -> list[Line]:
    lines = recap(host.state, host.wording, request.number)
    return [Line(" ".join(lines), interruptible=True) if lines else host.wording("no_sums_yet")]


EFFECTS = {
    "recap": answering(_card_scores),
    "statement": answering(_statement),
    "answers given": answering(_given),
    "tokens": answering(_tokens),
}
