"""What the improv game's own commands do."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from facilitator.cards.deck import Card
from facilitator.games.improv import decks
from facilitator.games.improv.host import appeals, queries
from facilitator.games.improv.host.host import ImprovHost, end_scene, few_nouns, nouns_aloud, time_left
from facilitator.games.improv.questions import ThrowerQuestion
from facilitator.games.improv.referee.calls import PitchOver
from facilitator.games.improv.rules import moves
from facilitator.games.improv.rules.play import wrench_refusal
from facilitator.games.improv.rules.state import NOUNS_A_TURN, PITCH_IT
from facilitator.host import game_commands, table_changes
from facilitator.host.commands import saying
from facilitator.host.dialogue import carry_on, refuse, tell
from facilitator.host.game_host import attempt, commit
from facilitator.host.host import Effect, Next, Proposal, Stakes
from facilitator.host.modes import InScene
from facilitator.host.outputs import Answered
from facilitator.host.policy import clarify, obey
from facilitator.host.table_changes import Change, Unsaid, changing, who
from facilitator.language.phrasing import listed
from facilitator.rules.shape import OUT_OF_TURN, Drawn, Refusal
from facilitator.understanding.intents import SPEAKER, Request
from facilitator.understanding.names import NOBODY

EXTRA_TIME_S = 2


def _throw(host: ImprovHost, request: Request) -> Next[ImprovHost] | Proposal[ImprovHost]:
    state, say, thrower = host.state, host.wording, request.player or request.speaker
    if refusal := wrench_refusal(state, thrower):
        return refuse(host, refusal)
    if not thrower:
        armed = (player for player in state.present if state.wrenches[player])
        texts = say.text("ask_thrower"), say.text("ask_thrower_full")
        return clarify(host, request, "player", ThrowerQuestion(*texts, choices=(*armed, NOBODY), names=host.names))
    card = _chosen(host, thrower, request.cards) if request.cards else None
    if isinstance(card, Refusal) and card.reason == "not_held":
        return Proposal(_thrown(host, thrower, card), Stakes.GRAVE, say.text("ask_throw_first", player=thrower))
    return _thrown(host, thrower, card)


def _chosen(host: ImprovHost, thrower: str, named: Sequence[int | str]) -> Card | Refusal:
    if not (hand := host.state.held.get(thrower)):
        return host.script.dealer.named(host.state, decks.WRENCHES, named[0])
    return next((card for card in hand if card.number in named), Refusal("not_held", {"player": thrower}))


def _thrown(host: ImprovHost, thrower: str, card: Card | Refusal | None) -> Next[ImprovHost]:
    """With no card, it is the first in their hand, or the table is asked which."""
    yield Answered({"kind": ThrowerQuestion.kind}, thrower)
    if isinstance(card, Refusal):
        yield host.wording(card.reason, **card.details)
    drawn = [Drawn(decks.WRENCHES, card)] if isinstance(card, Card) else []
    return (yield from attempt(replace(host, told=0), moves.Thrown(thrower), *drawn))


def _pass(host: ImprovHost, request: Request) -> Next[ImprovHost] | Proposal[ImprovHost]:
    if not host.floor or host.paused:
        return refuse(host, OUT_OF_TURN)
    return Proposal(_pass_the_floor(host, host.floor, request), Stakes.MOVE, host.wording.text("ask_pass"))


def _pass_the_floor(host: ImprovHost, holder: str, request: Request) -> Next[ImprovHost]:
    """Unlike a pass in the story, one that is ordered is a call of the table's, which undo takes back."""
    state = host.state
    if state.round.number == PITCH_IT:
        return (yield from end_scene(host, PitchOver()))
    order = state.round.survivors
    player = request.player or order[(order.index(holder) + 1) % len(order)]
    if player not in order:
        return (yield from refuse(host, Refusal("already_out", {"player": player})))
    if player == holder or state.clock <= 0 or host.deaf:
        return (yield from carry_on(host))
    return (yield from commit(replace(host, mode=InScene()), [moves.Passed(player, state.clock)]))


def _give_up(host: ImprovHost, request: Request) -> Change | Unsaid:
    state, scene, player = host.state, host.state.scene, request.about
    if state.round.number == PITCH_IT and scene and player in (None, scene.holder):
        return Change(moves.Pitched(scene.holder), "I give up", "ask_concede", Stakes.MOVE)
    if state.round.number == PITCH_IT or not state.mid_round:
        return table_changes.sit_out(host, request)
    holder = scene.holder if request.player == SPEAKER and scene and not scene.doubt else None
    if not (player := player or holder):
        return who(host, "ask_who_concedes", state.round.survivors)
    # Anyone may give up. It takes more to put someone else out, and a voice that is not the holder's may be misplaced.
    own = request.player == SPEAKER and len(state.round.survivors) > 2
    stakes = Stakes.GRAVE if holder not in (player, None) else Stakes.MOVE if own else Stakes.WEIGHTY
    reason = (scene and scene.doubt) or moves.CONCEDED
    return Change(moves.KnockedOut(player, reason), f"{player} is out", "ask_concede", stakes)


def _recount(host: ImprovHost, request: Request) -> Change | Unsaid:
    if not (player := request.about):
        return who(host, "ask_whose_chips", host.names)
    amount = host.state.money[player] + request.step if request.number is None else request.number
    return Change(moves.Recounted(player, amount), f"{player} has {amount} dollars", "ask_recount")


def _more_time(host: ImprovHost, request: Request) -> Next[ImprovHost] | Proposal[ImprovHost]:
    if not (player := request.player or request.speaker):
        return clarify(host, request, *who(host, "ask_who_needs_time", host.state.present))
    allowed = moves.Allowed(player, request.number or host.state.allowances[player] + EXTRA_TIME_S)
    return Proposal(attempt(host, allowed), Stakes.MOVE, host.wording.text("ask_more_time", player=player))


def _no_screen(host: ImprovHost, _: Request) -> Next[ImprovHost]:
    host = replace(host, no_screen=True).equipped(host.script.equipment)
    return tell(
        host, host.wording("hands_aloud"), *few_nouns(host, host.state.scene.holder) if host.state.scene else ()
    )


def _my_nouns(host: ImprovHost, request: Request) -> Next[ImprovHost]:
    state, round, say = host.state, host.state.round, host.wording
    if round.number not in (0, *NOUNS_A_TURN, PITCH_IT):
        return tell(host, say("no_nouns"))
    if state.plan.cards == "table":
        return tell(host, say("hands_held"))
    if not any(hand.dealt for hand in round.hands.values()):
        return tell(host, say("hands_not_dealt"))
    if not (player := request.player or request.speaker or (state.scene and state.scene.holder)):
        return clarify(host, request, *who(host, "ask_whose_nouns", round.survivors))
    hand = round.hand(player)
    if player not in round.survivors:
        return tell(host, say("not_in_round", player=player))
    if round.number == PITCH_IT and not hand.dealt:
        return tell(host, say("hand_at_pitch"), say("communal", nouns=listed(round.communal)))
    if round.number == PITCH_IT:
        return tell(host, say("hand", player=player, nouns=listed(hand.left or hand.dealt)))
    return tell(host, *few_nouns(host, player) or [say("hand_used", player=player)])


def _repeat(host: ImprovHost, _: Request) -> Next[ImprovHost]:
    return tell(host, *game_commands.in_play(host), *nouns_aloud(host, host.floor) if host.floor else ())


def _help(host: ImprovHost, request: Request) -> Any:
    if host.paused or not host.floor:
        return game_commands.EFFECTS["help"](host, request)
    keys = ["help_pitch" if host.state.round.number == PITCH_IT else "help_scene"]
    keys += [] if wrench_refusal(host.state, None) else ["help_wrench"]
    return tell(host, *map(host.wording.explain, keys))


EFFECTS: dict[str, Effect] = {
    **queries.EFFECTS,
    "monkey wrench": _throw,
    "throw": lambda host, request: Proposal(
        obey(host, request.but(command="monkey wrench")), Stakes.MOVE, host.wording.text("ask_throw")
    ),
    "done": _pass,
    "floor": _pass,
    "give up": changing(_give_up),
    "money": changing(_recount),
    "more time": _more_time,
    "no screen": _no_screen,
    "my nouns": _my_nouns,
    "repeat": _repeat,
    "help": _help,
    "time": lambda host, _: tell(host, time_left(host)),
    **dict.fromkeys(("hesitation", "nouns", "repetition", "style", "wrench"), appeals.call_out),
    "challenge": appeals.challenge,
    # The table's verdicts, which no words ask for.
    "uphold": appeals.uphold,
    "play on": saying("not_upheld"),
    "stands": saying("call_stands"),
    "overturn": appeals.overturn,
}
