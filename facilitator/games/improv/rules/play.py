"""What is due in the improv game, and what comes of a move."""

from collections.abc import Sequence

from facilitator.games.improv import decks
from facilitator.games.improv.rules import books, moves
from facilitator.games.improv.rules.chips import CHIPS, chips_for
from facilitator.games.improv.rules.plan import HESITATION_RANGE, ImprovPlan
from facilitator.games.improv.rules.state import (
    COMMUNAL,
    HAND,
    IDENTITY_CRISIS,
    NOUNS_A_TURN,
    PITCH_HAND,
    PITCH_IT,
    PROPS,
    SOMEONE,
    WARM_UP,
    Improv,
)
from facilitator.rules import shape
from facilitator.rules.shape import OUT_OF_TURN, Fact, Move, Refusal, Rules, Step, leaders
from facilitator.rules.table import TooFew, changeable

LARGEST_STACK = 99_995
UNPLAYED_S = 8
"""A card counts as played once the floor has passed or this much of the clock has gone."""


def next_step(state: Improv) -> Step:
    round = state.round
    if state.winners:
        return shape.Over()
    if state.played_out:
        return shape.Finish()
    if state.thrower:
        return shape.Draw(decks.WRENCHES, state.thrower)
    if state.too_few:
        return TooFew()
    if state.mid_round and state.plan.cards == "app" and state.plan.wrench_hands:
        for player in state.present:
            if (lacking := state.wrenches[player] - len(state.held.get(player, ()))) > 0:
                return moves.DealWrenches(player, lacking)
    if stranger := _stranger(state):
        return moves.Introduce(stranger)
    if not state.mid_round and state.next_round:
        return _before_round(state, state.next_round)
    return _next_in_pitches(state) if round.number == PITCH_IT else _next_in_scenes(state)


def _stranger(state: Improv) -> str | None:
    """A scene stops for a newcomer's voice only if they are in it. Pitches need no voices."""
    if not state.plan.voices or state.round.number == PITCH_IT or state.round.done:
        return None
    among = state.round.survivors if state.scene else state.present
    return next((player for player in among if player not in state.introduced), None)


def _before_round(state: Improv, number: int) -> Step:
    unranked = _unranked(state)
    if number == WARM_UP and len(unranked) > 1 and not set(unranked) <= set(state.plan.ages):
        return moves.AskYoungest(unranked)
    return shape.BeginRound(number)


def _next_in_scenes(state: Improv) -> Step:
    round, scene = state.round, state.scene
    if scene and scene.doubt:
        return moves.AskFloor(scene.doubt)
    if scene and (player := _empty_handed(state)):
        return moves.Deal(player, HAND)
    if scene:
        return moves.Deal(scene.holder, 1) if scene.draws else moves.Play()
    if round.number != WARM_UP and not round.pot and (solvent := _solvent(state)):
        most = min(state.money[player] for player in solvent)
        most = min(most, state.plan.max_wager or most)
        return moves.AskWager(solvent[0], min(CHIPS["red"], most), most)
    if round.number == IDENTITY_CRISIS and not round.style:
        return moves.AskStyle([player for player in round.order if player in state.present][-1])
    if player := _empty_handed(state):
        return moves.Deal(player, HAND)
    if not round.ready:
        return shape.GetReady()
    if not round.setting:
        return moves.AskProp(round.opener) if round.number == PROPS else shape.Draw(decks.LEAD_INS, round.opener)
    return moves.OpenScene()


def _solvent(state: Improv) -> tuple[str, ...]:
    return tuple(player for player in state.round.survivors if state.money[player])


def _empty_handed(state: Improv) -> str | None:
    round = state.round
    deals = round.number in NOUNS_A_TURN and state.plan.cards == "app"
    return next((player for player in round.survivors if deals and not round.hand(player).dealt), None)


def _next_in_pitches(state: Improv) -> Step:
    round = state.round
    if state.scene:
        return moves.Play()
    if round.judging:
        return moves.AskThumbs(round.opener, len(state.judges))
    for player in _solvent(state):
        # Nobody bets who has seen a noun, whatever chips they have found since.
        if player not in round.stakes and not (round.communal or round.ready):
            return moves.AskWager(player, 0, state.money[player])
    if state.plan.cards == "table":
        return moves.OpenScene() if round.ready else shape.GetReady()
    if not round.communal:
        return moves.Deal(None, COMMUNAL)
    return moves.OpenScene() if round.hand(round.opener).dealt else moves.Deal(round.opener, PITCH_HAND)


def decide(state: Improv, move: Move) -> Sequence[Fact] | Refusal:
    round = state.round
    match next_step(state), move:
        case shape.Over(), _:
            return OUT_OF_TURN
        case _, moves.MicrophoneChecked() | moves.ChipsDeclared() as equipped:
            return [equipped]
        case _, moves.Allowed(player, seconds) as allowed if player in state.players:
            least, most = HESITATION_RANGE
            return (
                [allowed] if least <= seconds <= most else Refusal("no_such_allowance", {"least": least, "most": most})
            )
        case _, moves.Thrown(player) as thrown if player in state.players:
            return wrench_refusal(state, player) or [thrown]
        case _, moves.Recounted(player, amount) as recounted if player in state.players:
            if amount == state.money[player]:
                return Refusal("stack_agrees", {"player": player, "amount": amount})
            fits = 0 <= amount <= LARGEST_STACK and amount % 5 == 0
            return [recounted] if fits else Refusal("wager_not_in_chips", {"amount": amount})
        case TooFew(), _:
            return OUT_OF_TURN
        case _, moves.KnockedOut(reason=moves.CONCEDED) as conceded if state.mid_round and round.number != PITCH_IT:
            return _knock_out(state, conceded)
        case _, moves.NounSwapped(player, noun) as swapped if noun in swappable(state, player):
            return [swapped]
        case _, moves.Adjourned() if round.number < PITCH_IT:
            return [moves.Adjourned()]
        case _, shape.NewCard():
            if state.just_read is None or state.just_read[1] - state.clock > UNPLAYED_S:
                return Refusal("no_new_card")
            return [shape.Discarded(state.just_read[0])]
        case moves.Introduce(due), moves.Introduced(player) as introduced if player == due:
            return [introduced]
        case moves.AskYoungest(among), moves.AgesRanked(players) as ranked if players:
            for place, player in enumerate(players):
                if player not in among or player in players[:place]:
                    return Refusal("already_ranked", {"player": player})
            return [ranked]
        case shape.BeginRound(number), shape.Proceed():
            return [shape.RoundBegan(number, _order(state, number))]
        case moves.AskWager() as step, moves.Wager(amount, player) if player in (None, step.player):
            return _wager(state, step, amount)
        case moves.AskWager(), moves.Wager(amount, str(player)) if round.number == PITCH_IT and player in _solvent(
            state
        ):
            staked = _wager(state, moves.AskWager(player, 0, state.money[player]), amount)
            return staked if isinstance(staked, Refusal) else [moves.Pledged(player, amount)]
        case moves.AskStyle(), moves.StyleNamed(style) as named if style:
            return [named]
        case moves.AskProp(), moves.PropNamed(prop) as prop_named if prop:
            return [prop_named]
        case moves.Deal(player, count), moves.Dealt(cards=cards) if len(cards) == count:
            return [moves.Dealt(player, cards)]
        case moves.DealWrenches(player, count), moves.WrenchesDealt(cards=cards) if 0 < len(cards) <= count:
            return [moves.WrenchesDealt(player, cards)]
        case shape.Draw(deck), shape.Drawn(card=card):
            return [shape.Drawn(deck, card)]
        case shape.GetReady(), shape.Readied():
            return [shape.Readied()]
        case moves.OpenScene(), shape.Proceed():
            return [moves.SceneOpened(round.opener, state.full_clock)]
        case moves.Play() | moves.AskFloor(), _:
            return _in_scene(state, move)
        case moves.AskThumbs(), moves.Thumbed(voter) as thumbed if voter in state.judges or voter.startswith(SOMEONE):
            return [thumbed]
        case moves.AskThumbs(player, most), moves.Thumbs(up):
            if not 0 <= up <= most:
                return Refusal("too_many_thumbs", {"most": most})
            verdict = (2 * up > most) - (2 * up < most)
            return [moves.Judged(player, up, verdict * round.stakes.get(player, 0))]
        case shape.Finish(), shape.Proceed():
            return [shape.Ended(_winners(state))]
    return OUT_OF_TURN


def wrench_refusal(state: Improv, player: str | None) -> Refusal | None:
    """Why this player, or with None anybody, cannot throw a wrench now."""
    if state.round.number <= WARM_UP:
        return Refusal("no_wrenches_yet")
    if state.thrower or state.round.done or state.too_few:
        return OUT_OF_TURN
    if player is None:
        return None if any(map(state.wrenches.get, state.present)) else Refusal("all_wrenches_thrown")
    if player in state.away:
        return Refusal("already_away", {"player": player})
    return None if state.wrenches[player] else Refusal("no_wrenches_left", {"player": player})


def swappable(state: Improv, player: str) -> tuple[str, ...]:
    """A shared noun stays once anyone has pitched with it."""
    round = state.round
    playing = state.mid_round and state.plays(player) and not round.judging
    return tuple(noun for noun in round.hand(player).left if playing and not (noun in round.communal and round.takings))


def _in_scene(state: Improv, move: Move) -> Sequence[Fact] | Refusal:
    round = state.round
    match move:
        case moves.Clocked() | moves.NounsSaid():
            return [move]
        case moves.Pitched(player) if round.number == PITCH_IT and player == round.opener:
            return [move]
        case _ if round.number == PITCH_IT:
            return OUT_OF_TURN
        case moves.Passed(player) if player not in round.survivors:
            return Refusal("already_out", {"player": player})
        case moves.Passed() | moves.Doubted():
            return [move]
        case moves.Nobody() if state.scene and state.scene.doubt:
            return [moves.SceneResumed(state.clock if state.clock > 0 else state.full_clock)]
        case moves.KnockedOut():
            return _knock_out(state, move)
    return OUT_OF_TURN


def _knock_out(state: Improv, call: moves.KnockedOut) -> Sequence[Fact] | Refusal:
    if call.player not in state.round.survivors:
        return Refusal("already_out", {"player": call.player})
    return [call, *_last_one_standing(books.apply(state, call))]


def _last_one_standing(state: Improv) -> Sequence[Fact]:
    """A player left alone in a round with nothing at stake and nobody beaten has not won it, and waits for company."""
    round = state.round
    if not state.mid_round or round.number == PITCH_IT or len(round.survivors) > 1:
        return []
    return [moves.RoundWon(round.survivors[0], round.pot)] if round.pot or round.ejected or not state.too_few else []


def _winners(state: Improv) -> tuple[str, ...]:
    practised = state.plan.practice and state.plan.practice != PITCH_IT and state.champion
    return (state.champion,) if practised else leaders(state.money)


def _wager(state: Improv, step: moves.AskWager, amount: int) -> Sequence[Fact] | Refusal:
    if amount > step.most:
        poorest = [player for player in (step.player, *state.round.survivors) if state.money[player] == step.most]
        if poorest:
            return Refusal("wager_over_stack", {"most": step.most, "player": poorest[0]})
        return Refusal("wager_over_limit", {"most": step.most})
    if amount < step.least:
        return Refusal("wager_too_small", {"least": step.least})
    if amount != step.most and chips_for(amount) is None:
        return Refusal("wager_not_in_chips" if state.plan.chips else "wager_not_round", {"amount": amount})
    if state.round.number == PITCH_IT:
        return [moves.Staked(step.player, amount)]
    return [moves.Wagered(step.player, amount, _solvent(state))]


def _unranked(state: Improv) -> tuple[str, ...]:
    return tuple(player for player in state.present if player not in state.by_age)


def _order(state: Improv, number: int) -> tuple[str, ...]:
    if number == WARM_UP:
        ranked = (player for player in state.by_age if player not in state.away)
        return (*ranked, *sorted(_unranked(state), key=lambda player: state.plan.ages.get(player, 0)))
    if state.starter:
        return state.clockwise_from(state.starter)
    return state.clockwise_from(state.champion, skip=1) if state.champion else state.present


RULES = changeable(
    Rules(ImprovPlan, books.start, next_step, decide, books.apply, moves.FACTS), books.adjust, _last_one_standing
)
