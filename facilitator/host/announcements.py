"""A change to the table, in words that suit any game. A game's script adds what to do with its cards and chips."""

from collections.abc import Iterator

from facilitator.host.wording import Wording
from facilitator.language.amounts import spoken
from facilitator.rules import table
from facilitator.rules.shape import GameState
from facilitator.speaking.speech import Line
from facilitator.understanding.assent import CARRY_ON, STOP
from facilitator.understanding.questions import YesNoQuestion


def announce(change: table.TableChange, after: GameState, say: Wording) -> Iterator[Line]:
    match change:
        case table.Left(player):
            yield say("left", player=player)
        case table.Returned(player):
            yield say("returned", player=player)
            yield from _from_when(player, after, say)
        case table.Joined(player):
            yield say("joined", player=player, neighbour=after.players[after.players.index(player) - 1])
            yield from _from_when(player, after, say)
        case table.Renamed(player, name):
            yield say("renamed", player=player, name=name)
        case table.Pronounced(player):
            yield say("pronounced", player=player)
        case table.LastRoundCalled(number):
            yield say("this_is_last" if number == after.number else "last_is", number=spoken(number))
        case _ if after.over:
            yield say("no_winner")
        case table.RoundReplayed():
            yield say("round_replayed")
        case table.RoundDropped():
            yield say("round_dropped")
        case table.FinishCalled():
            yield say("finishing")


def _from_when(player: str, state: GameState, say: Wording) -> Iterator[Line]:
    if state.mid_round:
        yield say("plays_now" if state.plays(player) else "plays_next" if state.next_round else "plays_no_more")


def named(change: table.TableChange, say: Wording) -> str:
    """For "Taken back: ..."."""
    return say.text(f"what_{type(change).__name__.lower()}", **vars(change))


def offer_to_finish(state: GameState, say: Wording) -> YesNoQuestion:
    text = say.text("ask_too_few", count=spoken(len(state.present)), quorum=spoken(state.plan.quorum))
    return YesNoQuestion(text, agree=f"{STOP}|finish|finish it|finish the game", decline=f"{CARRY_ON}|wait|hang on")
