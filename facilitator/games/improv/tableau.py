"""What the table may see of an improv game: only the speaker's hand, and no card yet to come."""

from collections.abc import Mapping

from facilitator.cards.deck import WrenchEffect
from facilitator.games.improv.rules.plan import ROUNDS
from facilitator.games.improv.rules.state import PITCH_IT, PROPS, STARTING_MONEY, Hand, Improv
from facilitator.host.wording import Wording
from facilitator.views.events import Hands, Noun, Seat, Tableau


def tableau(state: Improv, say: Wording) -> Tableau:
    round, scene = state.round, state.scene
    pitching = round.number == PITCH_IT
    seats = tuple(
        Seat(
            player,
            state.money[player],
            out=0 < round.number < PITCH_IT and player not in round.survivors and not state.winners,
            wrenches=state.wrenches[player],
            stake=round.stakes.get(player) if player in round.survivors else None,
            away=player in state.away,
        )
        for player in state.players
    )
    holder = scene.holder if scene and not scene.doubt else None
    hand = round.hand(round.opener if round.judging else holder or "")
    nouns = hand.dealt or hand.turn or (round.communal if pitching and not round.done else ())
    return Tableau(
        game=say.text("title"),
        round=round.number,
        rounds=len(ROUNDS) if state.plan.practice else state.schedule[-1],
        title=say.text(f"round_name_{round.number}") if round.number else "",
        seats=seats,
        unit="dollars",
        lead_in=round.setting if round.number != PROPS else "",
        prop=round.setting if round.number == PROPS else "",
        style=round.style,
        wrench=state.wrench.text if state.wrench else "",
        pot=round.pot,
        floor=holder,
        nouns=tuple(Noun(noun, noun in hand.said) for noun in nouns),
        own_nouns=bool(hand.dealt) and not pitching,
        outcome=_outcome(state, say),
        shortfall=_shortfall(state, say),
        history=_history(state) if state.winners else (),
        charted=tuple(map(str, state.schedule)),
        winners=state.winners,
    )


def _history(state: Improv) -> tuple[Mapping[str, int], ...]:
    """The last row is the final stacks, whoever came and whatever was recounted after the last round."""
    start = {player: STARTING_MONEY for player in state.players if player not in state.joined}
    return start, *state.history[:-1], state.money


def hands(state: Improv) -> Hands:
    """Not a pitch's nouns, which are read to the whole table."""
    round = state.round
    holding = () if round.number == PITCH_IT or round.done else round.survivors
    held = {player: round.hand(player) if player in holding else Hand() for player in state.players}
    return Hands({p: tuple(Noun(noun, noun in hand.said) for noun in hand.dealt) for p, hand in held.items()})


def _outcome(state: Improv, say: Wording) -> str:
    round = state.round
    begun = round.ready or round.communal or state.scene or round.judging
    return say.text("outcome", player=state.champion) if state.champion and not begun else ""


def _shortfall(state: Improv, say: Wording) -> str:
    player = state.scene.previous if state.scene else ""
    hand = state.round.hand(player)
    if len(hand.turn) >= hand.needed or (state.wrench and state.wrench.effect == WrenchEffect.SILENT):
        return ""
    return say.text("shortfall", player=player, heard=len(hand.turn), needed=hand.needed)
