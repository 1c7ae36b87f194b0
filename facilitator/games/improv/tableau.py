"""What is on show in an improv game. It holds no card that is yet to come."""

from collections.abc import Mapping

from facilitator.games.improv.phones import kit
from facilitator.games.improv.rules.plan import ROUNDS
from facilitator.games.improv.rules.state import PITCH_IT, PROPS, STARTING_MONEY, Improv
from facilitator.games.improv.thumbs import DOWN, UP
from facilitator.host.wording import Wording
from facilitator.views.events import Card, Checklist, Item, Seat, Tableau, Tag, Unit

DOLLARS = Unit("Money", sign="$")
WRENCH_ICON = (
    "M15.5 2a6.5 6.5 0 0 0-6.1 8.7l-6.7 6.7a2.75 2.75 0 0 0 3.9 3.9l6.7-6.7"
    "a6.5 6.5 0 0 0 8.4-8.1l-3.9 3.9-3.4-.8-.8-3.4 3.9-3.9a6.5 6.5 0 0 0-2-.3z"
)


def tableau(state: Improv, say: Wording) -> Tableau:
    round, scene = state.round, state.scene
    holder = scene.holder if scene and not scene.doubt else None
    tags = (
        Tag("Pot", f"${round.pot:,}" if round.pot else "", "gain"),
        Tag("Play it", round.style),
        Tag("Wrench", state.wrench.text if state.wrench else "", "twist", WRENCH_ICON),
    )
    return Tableau(
        game=say.text("title"),
        round=round.number,
        rounds=len(ROUNDS) if state.plan.practice else state.schedule[-1],
        title=say.text(f"round_name_{round.number}") if round.number else "",
        seats=tuple(_seat(state, player) for player in state.players),
        unit=DOLLARS,
        floor=holder,
        cue=Card(round.setting, "The prop" if round.number == PROPS else "Lead-in") if round.setting else None,
        checklist=_nouns(state, holder, say),
        tags=tuple(tag for tag in tags if tag.text),
        outcome=_outcome(state, say),
        winners=state.winners,
        history=_history(state) if state.winners else (),
        charted=tuple(map(str, state.schedule)),
    )


def _seat(state: Improv, player: str) -> Seat:
    round, playing = state.round, player in state.round.survivors
    bet = f"Bet ${round.stakes[player]:,}" if playing and player in round.stakes else ""
    return Seat(
        player,
        state.money[player],
        state.identity(player),
        state.arrivals.index(player),
        out=0 < round.number < PITCH_IT and not playing and not state.winners,
        away=player in state.away,
        badge=f"Thumb {UP if state.thumbs[player] else DOWN}" if player in state.thumbs else bet,
        counter=None if state.winners else Tag("Wrenches left", str(state.wrenches[player]), "twist", WRENCH_ICON),
        kit=kit(state, player),
    )


def _nouns(state: Improv, holder: str | None, say: Wording) -> Checklist:
    round = state.round
    pitching = round.number == PITCH_IT
    hand = round.hand(round.opener if round.judging else holder or "")
    nouns = hand.dealt or hand.turn or (round.communal if pitching and not round.done else ())
    items = tuple(Item(noun, noun in hand.said) for noun in nouns)
    return Checklist("Nouns", items, _shortfall(state, say), owner=holder if hand.dealt and not pitching else None)


def _history(state: Improv) -> tuple[Mapping[str, int], ...]:
    """The last row is the final stacks, whoever came and whatever was recounted after the last round."""
    start = {player: STARTING_MONEY for player in state.players if player not in state.joined}
    return start, *state.history[:-1], state.money


def _outcome(state: Improv, say: Wording) -> str:
    round = state.round
    begun = round.ready or round.communal or state.scene or round.judging
    return say.text("outcome", player=state.champion) if state.champion and not begun else ""


def _shortfall(state: Improv, say: Wording) -> str:
    player = state.scene.previous if state.scene else ""
    hand = state.round.hand(player)
    if len(hand.turn) >= hand.needed or not state.counts_nouns:
        return ""
    return say.text("shortfall", player=player, heard=len(hand.turn), needed=hand.needed)
