"""Answers to what a table asks about the improv game."""

from collections.abc import Iterator

from facilitator.games.improv.host.host import ImprovHost
from facilitator.games.improv.narration import in_chips
from facilitator.games.improv.rules import moves
from facilitator.host.game_commands import about, answering, in_play
from facilitator.language.amounts import spoken
from facilitator.language.phrasing import listed
from facilitator.speaking.speech import Line
from facilitator.understanding.intents import EVERYONE, Request


def _stack(host: ImprovHost, request: Request) -> Iterator[Line]:
    money, say, player = host.state.money, host.wording, about(host, request) or EVERYONE
    yield say("stack", player=player, amount=money[player]) if player in money else Line(say.standings(money))


def _pot(host: ImprovHost, _: Request) -> Iterator[Line]:
    pot = host.state.round.pot
    yield host.wording("pot", pot=pot) if pot else host.wording("no_pot")


def _wager(host: ImprovHost, request: Request) -> Iterator[Line]:
    round, say, player = host.state.round, host.wording, about(host, request)
    if round.pot:
        amount = host.state.bets[-1].amount
        yield say("wager_is", amount=amount)
        if request.name == "chips" and (chips := in_chips(amount, host.state)):
            yield say("push_chips", chips=chips)
        yield say("pot", pot=round.pot)
    stakes = {**round.pledges, **round.stakes}
    yield from (say("staked", amount=stakes[p], player=p) for p in stakes if player not in stakes or p == player)
    if not round.pot and not stakes:
        yield from _limits(host, request)


def _limits(host: ImprovHost, _: Request) -> Iterator[Line]:
    step, say = host.ledger.step, host.wording
    yield say("limits", least=step.least, most=step.most) if isinstance(step, moves.AskWager) else say("no_limits")


def _wrenches(host: ImprovHost, request: Request) -> Iterator[Line]:
    left, whose = host.state.wrenches, about(host, request) or EVERYONE
    for player in left if whose == EVERYONE else [whose]:
        yield host.wording("wrenches_left", player=player, wrenches=spoken(left[player]) if left[player] else "none")


def _setting(host: ImprovHost, _: Request) -> list[Line]:
    communal, say = host.state.round.communal, host.wording
    return [say("communal", nouns=listed(communal))] if communal else in_play(host) or [say("nothing_yet")]


EFFECTS = {
    "stack": answering(_stack),
    "wager": answering(_wager),
    "pot": answering(_pot),
    "limit": answering(_limits),
    "wrenches": answering(_wrenches),
    "still in": answering(
        lambda host, _: [host.wording("still_in", players=listed(host.state.round.survivors or host.names))]
    ),
    "setting": answering(_setting),
}
