"""The improv game's bookkeeping: a fact in, the next state out, and no judgement."""

from collections.abc import Iterable
from dataclasses import replace
from math import inf
from typing import Any

from facilitator.cards.deck import Card
from facilitator.games.improv import decks
from facilitator.games.improv.rules import moves
from facilitator.games.improv.rules.plan import ROUNDS, ImprovPlan
from facilitator.games.improv.rules.state import (
    HAND,
    NOUNS_A_TURN,
    PITCH_IT,
    STARTING_MONEY,
    WARM_UP,
    Bet,
    Hand,
    Improv,
    RoundState,
    SceneState,
    wrenches_each,
)
from facilitator.rules import shape, table
from facilitator.rules.shape import Fact


def start(plan: ImprovPlan) -> Improv:
    return Improv(
        plan=plan,
        money=dict.fromkeys(plan.players, STARTING_MONEY),
        wrenches=dict.fromkeys(plan.players, wrenches_each(len(plan.players))),
        allowances={player: plan.allowances.get(player, plan.hesitation) for player in plan.players},
    )


def apply(state: Improv, fact: Fact) -> Improv:
    round = state.round
    match fact:
        case moves.Introduced(player, learnt):
            return replace(state, introduced={**state.introduced, player: learnt})
        case moves.MicrophoneChecked(found):
            return replace(state, plan=replace(state.plan, voices=found))
        case moves.ChipsDeclared(chips):
            return replace(state, plan=replace(state.plan, chips=chips))
        case moves.Pledged(player, amount):
            return _round(state, pledges={**round.pledges, player: amount})
        case moves.Allowed(player, seconds):
            plan = replace(state.plan, allowances={**state.plan.allowances, player: seconds})
            return replace(state, plan=plan, allowances={**state.allowances, player: seconds})
        case moves.AgesRanked(players):
            return replace(state, by_age=(*state.by_age, *players))
        case shape.RoundBegan(number, order) if number in ROUNDS:
            begun = RoundState(number, order, survivors=order, opener=order[0])
            return replace(state, round=begun, last=round, starter="")
        case moves.Wagered(player, amount, payers):
            return _round(_paid(_bet(state, player, amount), payers, -amount), pot=amount * len(payers))
        case moves.Staked(player, amount):
            return _round(_bet(state, player, amount), stakes={**round.stakes, player: amount})
        case moves.StyleNamed(style):
            return _round(state, style=style)
        case moves.PropNamed(prop):
            # A slip is replaced just as a lead-in is.
            return _round(replace(state, just_read=(decks.LEAD_INS, state.clock)), setting=prop)
        case moves.Dealt(player, cards):
            return _dealt(state, player, cards)
        case moves.NounSwapped(player, noun, card):
            return _swapped(replace(state, played=(*state.played, (decks.NOUNS, card))), player, noun, card.text)
        case moves.WrenchesDealt(player, cards):
            held = {**state.held, player: (*state.held.get(player, ()), *cards)}
            return replace(state, held=held, played=(*state.played, *((decks.WRENCHES, card) for card in cards)))
        case shape.Drawn(deck, card):
            return _drawn(state, deck, card)
        case shape.Discarded(decks.WRENCHES):
            return replace(state, wrench=None, thrower=state.wrench_from, just_read=None)
        case shape.Discarded():
            return _round(replace(state, scene=None, just_read=None), setting="")
        case shape.Readied():
            return _round(state, ready=True)
        case moves.Adjourned():
            return _round(replace(state, scene=None), ready=False)
        case moves.SceneOpened(player, seconds):
            return _turn_begun(replace(state, scene=SceneState(player, seconds), scenes=state.scenes + 1), player)
        case moves.Passed(player, left) if state.scene:
            scene = SceneState(player, min(left, state.scene.left), previous=state.scene.holder)
            return _turn_begun(replace(state, scene=scene, just_read=None), player)
        case moves.Clocked(left):
            return _scene(state, left=left)
        case moves.NounsSaid(player, nouns):
            hand = round.hand(player)
            return _hand(state, player, replace(hand, said=hand.said + nouns, turn=hand.turn + nouns))
        case moves.Thrown(player):
            return replace(state, thrower=player, wrenches={**state.wrenches, player: state.wrenches[player] - 1})
        case moves.Doubted(reason, suspects):
            return _scene(replace(state, just_read=None), doubt=reason, suspects=suspects)
        case moves.SceneResumed(seconds):
            return _scene(replace(state, wrench_waits=False, scenes=state.scenes + 1), doubt="", left=seconds)
        case moves.KnockedOut(player):
            state = _scene_over(state) if state.scene else state
            return _round(_taken_out(state, player), ejected=(*round.ejected, player))
        case moves.RoundWon(player, pot):
            state = replace(state, champions={**state.champions, round.number: player})
            return _round_over(_round(_paid(state, [player], pot), pot=0))
        case moves.Pitched():
            return _round(_scene_over(state), judging=True)
        case moves.Thumbed(voter, up):
            return _round(state, thumbs={**round.thumbs, voter: up})
        case moves.Judged(player, _, winnings):
            state = _taken_out(_round(_paid(state, [player], winnings), judging=False, thumbs={}), player)
            return state if state.round.survivors else _round_over(state)
        case moves.Recounted(player, amount):
            stakes = {other: min(stake, amount) if other == player else stake for other, stake in round.stakes.items()}
            return _round(replace(state, money={**state.money, player: amount}), stakes=stakes)
        case shape.Ended(winners):
            return replace(state, winners=winners)
    raise ValueError(f"{type(fact).__name__} cannot happen here")


def adjust(state: Improv, change: table.TableChange) -> Improv:
    match change:
        case table.Joined(player):
            state = replace(
                state,
                money={other: state.money.get(other, STARTING_MONEY) for other in state.players},
                wrenches={**state.wrenches, player: min(state.wrenches.values())},
                allowances={**state.allowances, player: state.plan.hesitation},
            )
            return _admitted(state, player)
        case table.Returned(player):
            return _admitted(state, player)
        case table.Left(player) if state.mid_round:
            return _departed(state, player)
        case table.RoundReplayed(number):
            return _before(state, number)
        case table.RoundDropped() | table.FinishCalled() if state.mid_round:
            return _dropped(state)
    return state


def _admitted(state: Improv, player: str) -> Improv:
    round = state.round
    # The warm-up has no wager, and a round that stalled with one player in it has nothing else to go on with.
    stalled = round.number != PITCH_IT and len(round.survivors) < state.plan.quorum
    open = state.untouched or round.number == WARM_UP or stalled
    if not (state.mid_round and open) or player in (*round.ejected, *round.survivors):
        return state
    if round.number == WARM_UP:
        ages = state.plan.ages
        older = (seat for seat, other in enumerate(round.order) if ages.get(other, 0) > ages.get(player, inf))
        seat = next(older, len(round.order))
        order = round.order if player in round.order else (*round.order[:seat], player, *round.order[seat:])
    else:
        seat = state.players.index(round.order[0])
        order = tuple(other for other in state.players[seat:] + state.players[:seat] if other in (*round.order, player))
    return _round(state, order=order, survivors=tuple(other for other in order if other in (*round.survivors, player)))


def _departed(state: Improv, player: str) -> Improv:
    round, scene = state.round, state.scene
    if player not in round.survivors or (round.judging and player == round.opener):
        return state
    if scene and (player == scene.holder or (len(round.survivors) == 2 and round.number != PITCH_IT)):
        state = _taken_out(_scene_over(state), player)
    elif scene:
        suspects = tuple(other for other in scene.suspects if other != player)
        state = _scene(state, suspects=suspects, previous="" if scene.previous == player else scene.previous)
    if player in state.round.survivors:
        state = _round(_taken_out(state, player), **({} if player == round.opener else {"opener": round.opener}))
    if round.number != WARM_UP and state.untouched:
        state = _round(state, order=tuple(other for other in round.order if other != player))
    return state if state.round.survivors else _round_over(state)


def _dropped(state: Improv) -> Improv:
    round = state.round
    money = {player: max(0, stack - round.takings.get(player, 0)) for player, stack in state.money.items()}
    bets = tuple(bet for bet in state.bets if bet.round != round.number)
    state = replace(state, money=money, bets=bets, starter=round.order[0], scene=None, wrench=None, just_read=None)
    dropped = RoundState(round.number, round.order, survivors=state.present, done=True)
    return replace(state, round=dropped, wrench_waits=False, history=(*state.history, money))


def _before(state: Improv, number: int) -> Improv:
    """As if this round, and any begun since, had not been. Who has come or gone, and any recount, still stands."""
    if state.number != number:
        state = replace(_dropped(state), round=state.last)
    return replace(
        _dropped(state),
        round=RoundState(number - 1, survivors=state.present, done=True),
        history=state.history[: state.schedule.index(number)],
        champions={other: player for other, player in state.champions.items() if other != number},
    )


def _round(state: Improv, **changes: Any) -> Improv:
    return replace(state, round=replace(state.round, **changes))


def _scene(state: Improv, **changes: Any) -> Improv:
    return replace(state, scene=state.scene and replace(state.scene, **changes))


def _hand(state: Improv, player: str, hand: Hand) -> Improv:
    return _round(state, hands={**state.round.hands, player: hand})


def _paid(state: Improv, players: Iterable[str], amount: int) -> Improv:
    money, takings = dict(state.money), dict(state.round.takings)
    for player in players:
        money[player] += amount
        takings[player] = takings.get(player, 0) + amount
    return _round(replace(state, money=money), takings=takings)


def _bet(state: Improv, player: str, amount: int) -> Improv:
    return replace(state, bets=(*state.bets, Bet(player, amount, state.round.number)))


def _dealt(state: Improv, player: str | None, cards: tuple[Card, ...]) -> Improv:
    nouns = tuple(card.text for card in cards)
    state = replace(state, played=(*state.played, *((decks.NOUNS, card) for card in cards)))
    if player is None:
        return _round(state, communal=nouns)
    hand = state.round.hand(player)
    # A small deck can deal a player a noun that they have already used.
    dealt = (*(noun for noun in hand.dealt if noun not in nouns), *nouns, *state.round.communal)
    hand = replace(hand, dealt=dealt, said=tuple(noun for noun in hand.said if noun not in nouns))
    return _scene(_hand(state, player, hand), draws=False)


def _swapped(state: Improv, player: str, old: str, new: str) -> Improv:
    def swap(nouns: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(new if noun == old else noun for noun in nouns)

    hand = state.round.hand(player)
    return _round(_hand(state, player, replace(hand, dealt=swap(hand.dealt))), communal=swap(state.round.communal))


def _drawn(state: Improv, deck: str, card: Card) -> Improv:
    state = replace(state, played=(*state.played, (deck, card)), just_read=(deck, state.clock))
    if deck != decks.WRENCHES:
        return _round(state, setting=card.text)
    if hand := list(state.held.get(state.thrower, ())):
        del hand[hand.index(card) if card in hand else 0]
        state = replace(state, held={**state.held, state.thrower: tuple(hand)})
    waits = bool(state.scene and state.scene.doubt)
    return replace(state, wrench=card, wrench_from=state.thrower, thrower="", wrench_waits=waits)


def _turn_begun(state: Improv, player: str) -> Improv:
    least = NOUNS_A_TURN.get(state.round.number, 0)
    hand = state.round.hand(player)
    left = len(hand.left) if hand.dealt else HAND - len(hand.said)
    state = _hand(state, player, replace(hand, needed=min(least, max(left, 1)), turn=()))
    return _scene(state, draws=bool(least and hand.dealt and not left))


def _scene_over(state: Improv) -> Improv:
    wrench = state.wrench if state.wrench_waits else None
    return _round(replace(state, scene=None, wrench=wrench, wrench_waits=False, just_read=None), setting="")


def _taken_out(state: Improv, player: str) -> Improv:
    """Take a player out of the round; the next in its order opens."""
    round = state.round
    return _round(state, survivors=tuple(p for p in round.survivors if p != player), opener=round.after(player))


def _round_over(state: Improv) -> Improv:
    return _round(replace(state, history=(*state.history, state.money)), done=True)
