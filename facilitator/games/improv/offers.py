"""The buttons that only the improv game has."""

from collections.abc import Iterator
from dataclasses import replace

from facilitator.games.improv.rules import moves
from facilitator.games.improv.rules.appeals import OF_THE_LAST_TURN, charges, last_call
from facilitator.games.improv.rules.play import next_step, swappable, wrench_refusal
from facilitator.games.improv.rules.state import PITCH_IT, PROPS, STARE_DOWN, WARM_UP, Improv
from facilitator.host.game_host import GameHost
from facilitator.host.modes import Aside, Attending
from facilitator.host.offers import Offer, Place, command, questions
from facilitator.rules.shape import Refusal
from facilitator.understanding.intents import EVERYONE
from facilitator.understanding.requests import ATTENTION
from facilitator.views.events import Button


def offers(host: GameHost[Improv]) -> Iterator[Offer]:
    if host.floor and not (host.paused or _calling(host)):
        yield from (Offer(Place.ANSWERS, button) for button in _passes(host.state, host.floor))
    if not isinstance(host.mode, Aside):
        yield from _calls(host)
    for player in host.names:
        yield from (Offer(Place.PLAYERS, button, player) for button in _about(host, player))
    chips = host.state.plan.chips
    yield Offer(Place.GAME, command("Play without chips", "no chips") if chips else command("Play with chips", "chips"))
    yield from questions(*_questions(host.state))


def _calling(host: GameHost[Improv]) -> bool:
    """Call out has been tapped, and the clock waits for the call."""
    return isinstance(host.mode, Attending) and host.mode.held


def _passes(state: Improv, holder: str) -> list[Button]:
    round = state.round
    if round.number == PITCH_IT:
        return [command("Done")]
    others = round.survivors if round.number == STARE_DOWN else [round.after(holder)]
    return [command(f"Pass to {player}", "floor", player=player) for player in others if player != holder]


def _calls(host: GameHost[Improv]) -> Iterator[Offer]:
    state, playing = host.state, bool(host.floor) and not host.paused
    if not host.paused and not wrench_refusal(state, None):
        # The host then asks who threw it, unless the tap came from the thrower's own phone.
        yield Offer(Place.BESIDE, replace(command("Monkey wrench"), signed=True))
    appeals = []
    if state.scene and playing:
        for charge in charges(state):
            accused = state.scene.previous if charge in OF_THE_LAST_TURN else state.scene.holder
            if accused in state.round.survivors:
                appeals.append(command(charge.capitalize(), detail=f"by {accused}"))
    if not isinstance(call := last_call(host.ledger), Refusal):
        appeals.append(command("Challenge", detail=f"the call on {call[1].player}"))
    if _calling(host):
        yield from (Offer(Place.ANSWERS, button) for button in (*appeals, command("Play on", "resume")))
    elif playing and appeals:
        yield Offer(Place.BESIDE, command("Call out", ATTENTION))
    else:
        yield from (Offer(Place.CALLS, appeal) for appeal in appeals)


def _about(host: GameHost[Improv], player: str) -> Iterator[Button]:
    state = host.state
    if state.round.number != PITCH_IT and state.mid_round and host.allows(moves.KnockedOut(player, moves.CONCEDED)):
        yield command("Give up this round", "give up", player=player)
    money = command("Correct the money", "money", f"${state.money[player]} now", player=player)
    yield replace(money, blank=f"How much does {player} have in chips?", numeric=True)
    if state.round.number != PITCH_IT:
        yield command("More time to think", "more time", f"{state.allowances[player]:g} seconds now", player=player)
    # Anyone can tap it, so it must not give away a hand before its turn.
    if player == host.floor and state.round.hand(player).left:
        yield command("Read the nouns aloud", "my nouns", player=player)
    # The host asks which, by its place, since every page is sent the buttons.
    if swappable(state, player):
        yield command("Swap a noun", "swap noun", player=player)


def _questions(state: Improv) -> Iterator[Button]:
    yield command("How much has everyone got?", "stack", player=EVERYONE)
    yield command("What are the chips worth?", "about", name="about chips")
    if state.scene:
        yield command("How much time is left?", "time")
    if isinstance(next_step(state), moves.AskWager):
        yield command("What's the limit?", "limit")
    if state.round.pot:
        yield from (command("What's the wager?", "wager"), command("What's in the pot?", "pot"))
    if state.round.number > WARM_UP:
        yield command("How many wrenches are left?", "wrenches")
    if state.scene and state.round.number != PITCH_IT:
        yield command("Who's still in?", "still in")
        yield command("What's the prop?" if state.round.number == PROPS else "What's the lead-in?", "setting")
