"""Call-outs and challenges: the host gives its evidence, and the table decides."""

from collections.abc import Callable
from dataclasses import dataclass

from facilitator.games.improv.host.stage import scene_rules
from facilitator.games.improv.referee.calls import Turn
from facilitator.games.improv.referee.repetition import earlier_use
from facilitator.games.improv.referee.scene import Scene
from facilitator.games.improv.rules import moves
from facilitator.games.improv.rules.state import NOUNS_A_TURN, PITCH_IT, PROPS, Improv
from facilitator.host.game_host import GameHost
from facilitator.host.outputs import Playback
from facilitator.host.questions import YesNoQuestion
from facilitator.host.wording import Wording
from facilitator.language.phrasing import counted, listed, sentence
from facilitator.rules.ledger import Ledger
from facilitator.rules.shape import Refusal
from facilitator.rules.table import FinishCalled, RoundDropped, TableChange
from facilitator.speaking.speech import Line
from facilitator.understanding.assent import CARRY_ON

QUOTED_WORDS = 12
_UPHELD = "uphold|upheld|stands|stand|guilty|out|fair call|good call|keep it"
_OVERTURNED = "overturn|overturned|overrule|overruled|innocent|bad call|let it go|let it slide"


@dataclass(frozen=True)
class Accusation:
    player: str
    evidence: tuple[Line, ...]


def call_out(host: GameHost[Improv], charge: str, scene: Scene, bookmark: Callable[[], None]) -> None:
    accusation = _accuse(charge, host.state, scene, host.wording)
    if isinstance(accusation, Refusal):
        host.refuse(accusation)
        return

    def uphold() -> None:
        bookmark()
        host.attempt(moves.KnockedOut(accusation.player, "call-out"))

    host.talk.out += accusation.evidence
    question = YesNoQuestion(host.wording.text("ask_uphold"), agree=_UPHELD, decline=f"{_OVERTURNED}|{CARRY_ON}")
    host.talk.confirm(question, uphold, lambda: host.refuse(Refusal("not_upheld")))


def last_call(ledger: Ledger[Improv]) -> tuple[int, moves.KnockedOut] | None:
    """The ejection that a challenge would be against, with its place in the ledger."""
    place = ledger.last(moves.KnockedOut)
    call, *since = [None] if place is None else ledger.facts(place)
    gone = any(isinstance(fact, moves.Pitched | RoundDropped | FinishCalled) for fact in since)
    if place is None or not isinstance(call, moves.KnockedOut) or gone:
        return None
    return place, call


def charges(state: Improv) -> tuple[str, ...]:
    """What can be called out in this scene."""
    number = state.round.number
    applies = {"hesitation": number != PITCH_IT, "nouns": number in NOUNS_A_TURN, "repetition": number == PROPS}
    return () if scene_rules(state).silent else tuple(charge for charge in applies if applies[charge])


def challenge(host: GameHost[Improv], last: Turn | None) -> None:
    if not (found := last_call(host.ledger)):
        host.refuse(Refusal("no_challenge"))
        return
    (place, call), say = found, host.wording

    def overturn() -> None:
        # Whoever has come, gone or been renamed since the call still has.
        later = [entry.facts[0] for entry in host.ledger.entries[place:]]
        host.retract(place, say("overturned"))
        for change in later:
            if isinstance(change, TableChange):
                host.commit([change])
        host.paused = False
        host.proceed(full=True)

    heard = say("challenge_words", player=last.player, words=quote(last)) if last else say("challenge_silence")
    host.talk.out.append(Playback(heard))
    question = YesNoQuestion(say.text("ask_stands", player=call.player), agree=_UPHELD, decline=_OVERTURNED)
    host.talk.confirm(question, lambda: host.refuse(Refusal("call_stands")), overturn)


def _accuse(charge: str, state: Improv, scene: Scene, say: Wording) -> Accusation | Refusal:
    if charge not in charges(state):
        return Refusal("no_call_out")
    if charge == "hesitation":
        pause = say("measured_pause", player=scene.holder, seconds=scene.longest_pause())
        fillers = [say("measured_fillers", fillers=counted(scene.fillers(), "um"))] if scene.fillers() else []
        return Accusation(scene.holder, (pause, *fillers))
    turn = scene.last_turn()
    if turn is None:
        return Refusal("no_turn_yet")
    player = turn.player
    if charge == "nouns":
        hand = state.round.hand(player)
        key = "measured_nouns" if hand.turn else "measured_no_nouns"
        return Accusation(
            player, (say(key, player=player, nouns=listed(hand.turn), heard=len(hand.turn), needed=hand.needed),)
        )
    if earlier := earlier_use(turn, scene.turns, state.round.setting):
        line = say("measured_repetition", player=player, use=quote(turn), other=earlier.player, earlier=quote(earlier))
        return Accusation(player, (line,))
    return Accusation(player, (say("measured_no_repetition", player=player),))


def quote(turn: Turn) -> str:
    return sentence(" ".join(word.text for word in turn.words[-QUOTED_WORDS:]))
