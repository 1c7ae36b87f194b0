"""What the host measured, for a table that is deciding a call-out."""

from dataclasses import dataclass

from facilitator.games.common import Refusal
from facilitator.games.improv.state import NOUNS_A_TURN, PITCH_IT, PROPS, Improv
from facilitator.host.commands import Command
from facilitator.host.stage import scene_rules
from facilitator.host.wording import Wording, counted, listed, sentence
from facilitator.referee.calls import Turn
from facilitator.referee.repetition import earlier_use
from facilitator.referee.scene import Scene
from facilitator.speech import Line

QUOTED_WORDS = 12


@dataclass(frozen=True)
class Accusation:
    player: str
    evidence: tuple[Line, ...]


def accuse(command: Command, state: Improv, scene: Scene, say: Wording) -> Accusation | Refusal:
    number = state.round.number
    applies = {Command.NOUNS: number in NOUNS_A_TURN, Command.REPETITION: number == PROPS}.get(
        command, number != PITCH_IT
    )
    if not applies or scene_rules(state).silent:
        return Refusal("no_call_out")
    if command == Command.HESITATION:
        pause = say("measured_pause", player=scene.holder, seconds=f"{scene.longest_pause():.1f} seconds")
        fillers = [say("measured_fillers", fillers=counted(scene.fillers(), "um"))] if scene.fillers() else []
        return Accusation(scene.holder, (pause, *fillers))
    turn = scene.last_turn()
    if turn is None:
        return Refusal("no_turn_yet")
    player = turn.player
    if command == Command.NOUNS:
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
