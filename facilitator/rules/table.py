"""When the table changes: people leave, come back, join and are renamed, and a game is cut short.

Each change is its own move. `changeable` gives them to any game's rules.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from facilitator.plumbing.errors import BadInput
from facilitator.rules import shape
from facilitator.rules.names import Player, renamed
from facilitator.rules.plan import Plan
from facilitator.rules.shape import OUT_OF_TURN, Fact, GameState, Laid, Move, Refusal, Rules, State, Step


@dataclass(frozen=True)
class TooFew(Step):
    """Play waits until someone comes, or the game is finished."""


class TableChange(Fact):
    stands_alone = True


@dataclass(frozen=True)
class Left(TableChange):
    player: Player


@dataclass(frozen=True)
class Returned(TableChange):
    player: Player


@dataclass(frozen=True)
class Joined(TableChange):
    player: Player
    after: Player | None = None
    """With no neighbour, the last seat."""

    def people(self) -> Iterable[str]:
        return [self.after] if self.after else []

    def newcomers(self) -> Iterable[str]:
        return [self.player]


@dataclass(frozen=True)
class Renamed(TableChange):
    player: Player
    name: str

    def newcomers(self) -> Iterable[str]:
        return [self.name]


@dataclass(frozen=True)
class Pronounced(TableChange):
    player: Player
    sound: str
    """The name, spelt as it is said."""


@dataclass(frozen=True)
class LastRoundCalled(TableChange):
    number: int


@dataclass(frozen=True)
class RoundDropped(TableChange):
    pass


@dataclass(frozen=True)
class RoundReplayed(RoundDropped):
    """A game's `adjust` takes it back to just before this round, which is the one under way or the one before."""

    number: int


@dataclass(frozen=True)
class FinishCalled(TableChange):
    """Any round under way is dropped with it."""


TABLE_FACTS = (Left, Returned, Joined, Renamed, Pronounced, LastRoundCalled, RoundDropped, RoundReplayed, FinishCalled)


def changeable(
    rules: Rules[State],
    adjust: Callable[[State, TableChange], State] = lambda state, change: state,
    consequences: Callable[[State], Sequence[Fact]] = lambda state: (),
) -> Rules[State]:
    """The same game, at a table that can change. Its steps must keep to `present`, `too_few` and `next_round`.

    `adjust` does the game's own bookkeeping once the seats are right. `consequences` gives what then follows at once,
    such as the end of a round that has nobody left to wait for.
    """

    def next_step(state: State) -> Step:
        return shape.Over() if state.over else rules.next_step(state)

    def decide(state: State, move: Move) -> Sequence[Fact] | Refusal:
        if isinstance(move, Laid):
            return OUT_OF_TURN if state.over else [move]
        if not isinstance(move, TableChange):
            return rules.decide(state, move)
        if refusal := _objection(state, move):
            return refusal
        after = apply(state, move)
        # A table that has asked to finish has no last answer to confirm.
        asked = isinstance(move, FinishCalled | RoundDropped) and isinstance(next_step(after), shape.Finish)
        following = rules.decide(after, shape.Proceed()) if asked else consequences(after)
        return following if isinstance(following, Refusal) else [move, *following]

    def apply(state: State, fact: Fact) -> State:
        if isinstance(fact, Laid):
            return replace(state, laid={**state.laid, (fact.identity, fact.about): fact.picks})
        if not isinstance(fact, TableChange):
            return rules.apply(state, fact)
        if refusal := _objection(state, fact):
            raise ValueError(f"{type(fact).__name__} cannot happen here: {refusal.reason}")
        return adjust(_booked(state, fact), fact)

    return replace(rules, next_step=next_step, decide=decide, apply=apply, facts=(*rules.facts, *TABLE_FACTS, Laid))


def _objection(state: GameState, change: TableChange) -> Refusal | None:
    if state.over or not set(change.people()) <= set(state.players):
        return OUT_OF_TURN
    match change:
        case Left(player) if player in state.away:
            return Refusal("already_away", {"player": player})
        case Left(player) if state.present == (player,):
            return Refusal("last_one_here", {"player": player})
        case Returned(player) if player not in state.away:
            return Refusal("already_here", {"player": player})
        case Joined() if len(state.players) == state.plan.most:
            return Refusal("table_full", {"most": state.plan.most})
        case Renamed(player, name) if name == player:
            return Refusal("same_name", {"player": player})
        case Joined() | Renamed() | Pronounced():
            try:
                _booked(state, change)
            except BadInput as error:
                return Refusal("no_such_name", {"reason": str(error)})
        case LastRoundCalled(number) if number == state.schedule[-1] and not state.played_out:
            return Refusal("already_last", {"number": number})
        case LastRoundCalled(number) if (
            number < state.number or number not in state.plan.schedule() or state.played_out
        ):
            return OUT_OF_TURN
        case RoundReplayed(number):
            open = number and number in (state.number, state.last_played) and not (state.stopped or state.reckoning)
            return None if open else Refusal("no_replay")
        case RoundDropped() if not state.mid_round:
            return Refusal("no_round_to_skip")
        case FinishCalled() if state.played_out:
            return Refusal("already_finishing")
    return None


def _booked(state: State, change: TableChange) -> State:
    match change:
        case Left(player):
            return replace(state, away=(*state.away, player))
        case Returned(player):
            return replace(state, away=tuple(other for other in state.away if other != player))
        case Joined(player, after):
            return replace(state, plan=_seated(state.plan, player, after), joined=(*state.joined, player))
        case Renamed(player, name):
            plan = replace(state.plan, sounds={p: sound for p, sound in state.plan.sounds.items() if p != player})
            return renamed(replace(state, plan=plan, first_names={player: player, **state.first_names}), {player: name})
        case Pronounced(player, sound):
            return replace(state, plan=replace(state.plan, sounds={**state.plan.sounds, player: sound}))
        case LastRoundCalled(number):
            return replace(state, last_round=number)
        case RoundReplayed(number):
            return replace(state, replayed=number)
        case FinishCalled():
            return replace(state, stopped=True)
    return state


def _seated(plan: Plan, player: str, after: str | None) -> Plan:
    seat = plan.players.index(after) + 1 if after else len(plan.players)
    return replace(plan, players=(*plan.players[:seat], player, *plan.players[seat:]))
