"""What is on show in Grumpy Old Men. Until they are turned over, a phone's vote and token are in its kit alone."""

from facilitator.games.grumpy import narration
from facilitator.games.grumpy.rules import LETTERS, AskToken, AskVote, Grumpy, next_step
from facilitator.host.wording import Wording
from facilitator.language.phrasing import listed
from facilitator.rules.shape import GetReady
from facilitator.views.events import Card, Kit, Seat, Slip, Tableau, Unit

CARDS, POINTS = Unit("Cards", word="card"), Unit("Points", word="point")


def tableau(state: Grumpy, say: Wording) -> Tableau:
    step = next_step(state)
    revealing = state.played_out
    if isinstance(step, AskToken):
        statements = [Card(step.card.card.text, step.card.letter, step.card.backers, won=True)]
    else:
        won = {card.letter for card in state.won if card.round == state.round}
        statements = [
            Card(card.text, letter, tuple(p for p, v in state.votes.items() if v == letter), letter in won)
            for letter, card in sorted(state.board.items())
            if not revealing
        ]
    scores = state.points() if revealing else state.backed()
    return Tableau(
        game=say.text("title"),
        round=step.card.round if isinstance(step, AskToken) else state.round,
        rounds=state.schedule[-1],
        title=say.text("title_tokens") if revealing else "",
        seats=tuple(_seat(state, player, score) for player, score in scores.items()),
        unit=POINTS if revealing else CARDS,
        cards=tuple(statements),
        outcome=_outcome(state, say),
        history=tuple(map(state.points, range(state.round + 1))) if state.winners else (),
        winners=state.winners,
        recap=narration.recap(state, say) if state.winners else (),
    )


def _seat(state: Grumpy, player: str, score: int) -> Seat:
    slip, bet = None, state.bets.get(player, ())
    if player in state.pending and isinstance(next_step(state), GetReady | AskVote):
        votes = tuple(Card(state.board[letter].text, letter) for letter in LETTERS)
        tokens = tuple(Card("", str(value)) for value in state.in_hand(player))
        slip = Slip(state.deal, {"Your vote": votes, "Your token": tokens}, bet)
    return Seat(
        player,
        score,
        state.identity(player),
        state.arrivals.index(player),
        away=player in state.away,
        badge="Voted" if bet else "",
        kit=Kit(slip=slip, used=state.has_secrets(player)),
    )


def _outcome(state: Grumpy, say: Wording) -> str:
    won = [card for card in state.won if card.round == state.won[-1].round]
    if not won or state.tokens or (state.votes and won[0].round != state.round):
        return ""
    cards = (say.text("outcome_card", letter=c.letter, text=c.card.text, players=listed(c.backers)) for c in won)
    return say.text("outcome", round=won[0].round, cards="; ".join(cards))
