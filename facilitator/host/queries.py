"""Questions about the game, which are answered from what the table may know. A game's own are in its folder."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Generic

from facilitator.host.game_host import GameHost
from facilitator.host.wording import Wording
from facilitator.language.amounts import spoken
from facilitator.language.phrasing import listed, sentence
from facilitator.language.words import tokens
from facilitator.rules.shape import State
from facilitator.speaking.speech import Line
from facilitator.understanding.interruptions import Command, Interruption


@dataclass(frozen=True)
class Asking(Generic[State]):
    host: GameHost[State]
    found: Interruption

    @property
    def state(self) -> State:
        return self.host.state

    @property
    def say(self) -> Wording:
        return self.host.wording

    @property
    def words(self) -> list[str]:
        return tokens(self.found.rest)

    @property
    def letters(self) -> tuple[str, ...]:
        return self.host.letters(self.found.rest)

    @property
    def named(self) -> str | None:
        return self.found.player

    @property
    def about(self) -> str | None:
        """Whoever is named; else the asker, who is likeliest to be the one whose turn it is."""
        speaker = self.found.utterance.speaker
        return self.named or (speaker if speaker in self.host.names else self.host.turn)


def query(name: str, gist: str, answer: Callable[[Asking[Any]], Iterable[Line]], on: type = GameHost) -> Command:
    """`on` may be a game's script. With no answer to give, a question without the wake word was for another guest."""

    def effect(host: GameHost[Any], found: Interruption) -> None:
        if lines := list(answer(Asking(host, found))):
            host.tell(*lines)
        elif found.woken:
            host.tell(host.wording("cannot_say"))

    return Command(name, effect, on, prompted=False, gist=gist, informs=True, asks=True)


def _turn(asking: Asking[Any]) -> Iterator[Line]:
    player = asking.host.script.up_next(
        asking.state, asking.host.turn, after="next" in asking.words or "after" in asking.words
    )
    key = "whose_turn" if player == asking.host.turn else "who_is_next"
    yield asking.say(key, player=player) if player else asking.say("nobodys_turn")


def _round(asking: Asking[Any]) -> Iterator[Line]:
    tableau = asking.host.tableau()
    if tableau.round:
        yield asking.say("which_round", number=spoken(tableau.round), rounds=spoken(tableau.rounds))
        yield from [Line(sentence(tableau.title))] if tableau.title else []
    else:
        yield asking.say("no_round_yet")


QUERIES = (
    query(
        "players",
        "who|whos playing !still|for|next",
        lambda asking: [asking.say("players_are", players=listed(asking.state.present))],
    ),
    query(
        "turn",
        """
        whose|whos turn|go|bet|vote|pitch|wager|token !it_to
        who|whos next|up|first|on|talking|speaking|starts|starting|goes|floor|betting
        who|whos voting|waiting|asking|setting|naming|names|drawing|draws|picking|choosing|pitching|left_to !wants
        is_it|is_that|am_i me|my_turn|my_go|@_turn|@_go|up|next
        who|whos hasnt|yet|still_has_to|still_needs|gets_to|comes_after|after_me|going_first
        who|whos|whose slip|choice|pick !@|LETTER
        whos_left|who_is_left
        whos_after|who_is_after
        is_it_me_who
        """,
        _turn,
    ),
    query(
        "round",
        """
        what|which|whats round !in_round|this_round_about|LETTER|riding|for
        how_many rounds
        is_this|is_it last_round|final_round
        how_far in|along|through
        this_round|the_round called|name
        """,
        _round,
    ),
)
