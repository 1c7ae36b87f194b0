"""What the improv game's own commands do."""

from dataclasses import replace
from typing import Any

from facilitator.cards.deck import Card
from facilitator.games.improv import decks
from facilitator.games.improv.host import appeals, queries
from facilitator.games.improv.host.host import ImprovHost, end_scene, few_nouns, nouns_aloud, time_left
from facilitator.games.improv.questions import NounQuestion, ThrowerQuestion
from facilitator.games.improv.referee.calls import PitchOver
from facilitator.games.improv.rules import moves
from facilitator.games.improv.rules.play import swappable, wrench_refusal
from facilitator.games.improv.rules.state import HAND, PITCH_IT, PROPS
from facilitator.games.improv.shouts import chosen
from facilitator.host import game_commands, table_changes
from facilitator.host.commands import saying
from facilitator.host.dialogue import carry_on, refuse, tell
from facilitator.host.game_host import attempt, commit
from facilitator.host.host import Effect, Next, Proposal, Stakes
from facilitator.host.modes import InScene
from facilitator.host.outputs import Answered
from facilitator.host.policy import clarify, obey
from facilitator.host.table_changes import Change, Unsaid, changing, who
from facilitator.language.phrasing import listed, sentence
from facilitator.rules.shape import OUT_OF_TURN, Drawn, Refusal
from facilitator.speaking.speech import Line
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
    dealer, hand, named = host.script.dealer, state.held.get(thrower), request.cards[0] if request.cards else None
    if named is None or not hand:
        return _thrown(host, thrower, None if named is None else dealer.named(state, decks.WRENCHES, named))
    if card := chosen(hand, named, dealer.decks[decks.WRENCHES]):
        return _thrown(host, thrower, card)
    return Proposal(_thrown(host, thrower, None), Stakes.GRAVE, say.text("ask_throw_first", player=thrower))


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
    if not state.plays(player := request.player or state.round.after(holder)):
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
    round, say = host.state.round, host.wording
    if refusal := _no_hand(host, player := _whose_hand(host, request)):
        return refuse(host, refusal)
    if not player:
        return clarify(host, request, *who(host, "ask_whose_nouns", round.survivors))
    hand = round.hand(player)
    if not hand.dealt:
        return tell(host, say("hand_at_pitch"), say("communal", nouns=listed(round.communal)))
    if not (left := hand.dealt if round.number == PITCH_IT else hand.left):
        return tell(host, say("hand_used", player=player))
    used = [noun for noun in hand.dealt if noun not in left and len(hand.dealt) <= HAND]
    return tell(host, say("hand_and_used" if used else "hand", player=player, nouns=listed(left), used=listed(used)))


def _swap_noun(host: ImprovHost, request: Request) -> Next[ImprovHost] | Proposal[ImprovHost]:
    """`cards` holds the noun, or its place among those not yet used."""
    state, say, named = host.state, host.wording, request.cards[0] if request.cards else None
    owners = [player for player in state.round.survivors if named in state.round.hand(player).dealt]
    player = _whose_hand(host, request)
    player = owners[0] if owners and player not in owners else player
    if refusal := _no_hand(host, player):
        return refuse(host, Refusal("swap_on_table") if refusal.reason == "hands_held" else refusal)
    if not player:
        return clarify(host, request, *who(host, "ask_whose_nouns", state.round.survivors))
    left, nouns = state.round.hand(player).left, swappable(state, player)
    noun = left[named] if isinstance(named, int) and named < len(left) else named
    if noun is None and nouns[1:]:
        places = (*((place,) for place in range(len(left))), ())
        question = NounQuestion(say.text("ask_which_noun", player=player), choices=places, nouns=left)
        return clarify(host, request.but(player=player), "cards", question)
    if not nouns or (noun := noun or nouns[0]) not in nouns:
        return refuse(host, Refusal("no_swap"))
    swap = moves.NounSwapped(player, str(noun), host.script.dealer.top(state, decks.NOUNS)[0])
    return Proposal(attempt(host, swap), Stakes.MOVE, say.text("ask_swap", noun=noun))


def _whose_hand(host: ImprovHost, request: Request) -> str | None:
    return request.player or request.speaker or (host.state.scene.holder if host.state.scene else None)


def _no_hand(host: ImprovHost, player: str | None) -> Refusal | None:
    state = host.state
    if state.number == PROPS:
        return Refusal("no_nouns")
    if state.plan.cards == "table" or not state.round.hands:
        return Refusal("hands_held" if state.plan.cards == "table" else "hands_not_dealt")
    return Refusal("not_in_round", {"player": player}) if player and not state.plays(player) else None


def _my_wrenches(host: ImprovHost, request: Request) -> Next[ImprovHost]:
    if not (player := request.player or request.speaker):
        return clarify(host, request, *who(host, "ask_whose_wrenches", host.state.present))
    if not (hand := host.state.held.get(player)):
        return obey(host, Request("wrenches", player))
    say = host.wording
    cards = (say.text("wrench_held", number=card.number, text=sentence(card.text)) for card in hand)
    return tell(host, Line(say.text("wrench_hand", player=player, cards=" ".join(cards)), interruptible=True))


def _declare(*, chips: bool) -> Effect:
    def effect(host: ImprovHost, _: Request) -> Next[ImprovHost]:
        if chips == host.state.plan.chips:
            return tell(host, host.wording("chips" if chips else "no_chips"))
        return attempt(host, moves.ChipsDeclared(chips))

    return effect


def _new_card(host: ImprovHost, request: Request) -> Any:
    """A noun is a card too."""
    return (_swap_noun if request.cards else game_commands.EFFECTS["new card"])(host, request)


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
    "swap noun": _swap_noun,
    "new card": _new_card,
    "my wrenches": _my_wrenches,
    "no chips": _declare(chips=False),
    "chips": _declare(chips=True),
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
