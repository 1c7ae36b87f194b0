"""The buttons that only the improv game has."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from facilitator.games.improv.host.appeals import charges, last_call
from facilitator.games.improv.host.stage import scene_rules
from facilitator.games.improv.referee.calls import Passing
from facilitator.games.improv.rules import moves
from facilitator.games.improv.rules.play import next_step, wrench_refusal
from facilitator.games.improv.rules.state import PITCH_IT, PROPS, WARM_UP, Improv
from facilitator.host.game_host import GameHost
from facilitator.host.offers import Offer, Place, called, command, questions
from facilitator.views.events import BLANK, Button

# The tap stops the clock, and the host then asks who threw it, unless it came from the thrower's own phone.
_WRENCH = Button("Monkey wrench", "monkey wrench", signed=True)


def offers(host: GameHost[Improv]) -> Iterator[Offer]:
    if host.floor and not host.paused:
        yield from (Offer(Place.ANSWERS, button) for button in _passes(host, host.floor))
    if not (host.talk.open and host.talk.open.aside):
        yield from _calls(host)
    for player in host.names:
        yield from (Offer(Place.PLAYERS, button, player) for button in _about(host, player))
    yield from questions(host.wake, *_questions(host.state))


def _passes(host: GameHost[Improv], holder: str) -> list[Button]:
    round = host.state.round
    if round.number == PITCH_IT:
        return [Button("Done", "done")]
    others = [player for player in round.survivors if player != holder]
    if scene_rules(host.state).passing != Passing.STARE:
        others = [others[round.survivors.index(holder) % len(others)]]
    return [Button(f"Pass to {player}", f"{host.wake} over to {called(player, host.names)}") for player in others]


def _calls(host: GameHost[Improv]) -> Iterator[Offer]:
    state, button = host.state, partial(command, host.wake)
    playing = bool(host.floor) and not host.paused
    if not host.paused and not wrench_refusal(state, None):
        yield Offer(Place.BESIDE, _WRENCH)
    appeals = []
    if state.scene and playing:
        for charge in charges(state):
            if accused := state.scene.holder if charge == "hesitation" else state.scene.previous:
                appeals.append(button(charge.capitalize(), detail=f"by {accused}"))
    if call := last_call(host.ledger):
        appeals.append(button("Challenge", detail=f"the call on {call[1].player}"))
    if playing and appeals:
        # The wake word stops the clock, or the speaker could be ejected for waiting while the choice is made.
        yield Offer(Place.BESIDE, Button("Call out", host.wake, choices=tuple(appeals)))
    else:
        yield from (Offer(Place.CALLS, appeal) for appeal in appeals)


def _about(host: GameHost[Improv], player: str) -> Iterator[Button]:
    state, name, button = host.state, called(player, host.names), partial(command, host.wake)
    if state.round.number != PITCH_IT and state.mid_round and host.allows(moves.KnockedOut(player, moves.CONCEDED)):
        yield button("Give up this round", f"{name} is out")
    money = button("Correct the money", f"{name} has {BLANK} dollars", f"${state.money[player]} now")
    yield replace(money, blank=f"How much does {player} have in chips?", numeric=True)
    if state.round.number != PITCH_IT:
        yield button("More time to think", f"give {name} more time", f"{state.allowances[player]:g} seconds now")
    # Anyone can tap it, so it must not give away a hand before its turn.
    if player == host.floor and state.round.hand(player).left:
        yield button("Read the nouns aloud", f"what are {name}'s nouns?")


def _questions(state: Improv) -> Iterator[str]:
    yield from ("How much has everyone got?", "What are the chips worth?")
    if isinstance(next_step(state), moves.AskWager):
        yield "What's the limit?"
    if state.round.pot:
        yield from ("What's the wager?", "What's in the pot?")
    if state.round.number > WARM_UP:
        yield "How many wrenches are left?"
    if state.scene and state.round.number != PITCH_IT:
        yield from ("Who's still in?", "What's the prop?" if state.round.number == PROPS else "What's the lead-in?")
