"""What the commands do in any game, and the answers to questions about it. A game's own are in its folder."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

from facilitator.host import commands, revisions, table_changes
from facilitator.host.dialogue import refuse, tell
from facilitator.host.game_host import G, GameHost, attempt
from facilitator.host.host import Effect, Next, Proposal, Stakes, then
from facilitator.host.modes import Aside
from facilitator.language.amounts import spoken
from facilitator.language.phrasing import listed, sentence
from facilitator.rules.shape import NewCard, Refusal
from facilitator.speaking.speech import Line
from facilitator.understanding.intents import Request


def answering(answer: Callable[[Any, Request], Iterable[Line]]) -> Effect:
    """With no answer to give, a question without the wake word was for another guest."""

    def effect(host: G, request: Request) -> Next[G]:
        lines = list(answer(host, request)) or [host.wording("cannot_say")] * request.woken
        return tell(host, *lines) if lines else then(host)

    return effect


def turn(host: GameHost[Any]) -> str | None:
    """Who is being waited for."""
    return host.floor or (host.question.player if host.question else None)


def about(host: GameHost[Any], request: Request) -> str | None:
    """Whoever is named; else the asker, who is likeliest to be the one whose turn it is."""
    return request.player or request.speaker or turn(host)


def in_play(host: GameHost[Any]) -> list[Line]:
    """What "repeat" says before the question."""
    return [] if isinstance(host.mode, Aside) else list(host.script.cards_in_play(host.state, host.wording))


def _new_card(host: G, request: Request) -> Next[G] | Proposal[G]:
    move = NewCard(str(request.cards[0]) if request.cards else "")
    if not host.allows(move):
        return refuse(host, Refusal("no_new_card"))
    return Proposal(attempt(host, move), Stakes.MOVE, host.wording.text("ask_new_card"))


def _no_lessons(host: G, _: Request) -> Next[G]:
    return tell(replace(host, script=replace(host.script, teach=False)), host.wording("no_lessons"))


def _whose_turn(host: GameHost[Any], request: Request) -> Iterator[Line]:
    player, say = host.script.up_next(host.state, turn(host), after=bool(request.step)), host.wording
    yield say("whose_turn" if player == turn(host) else "who_is_next", player=player) if player else say("nobodys_turn")


def _which_round(host: GameHost[Any], _: Request) -> Iterator[Line]:
    tableau, say = host.tableau(), host.wording
    if tableau.round:
        yield say("which_round", number=spoken(tableau.round), rounds=spoken(tableau.rounds))
        yield from [Line(sentence(tableau.title))] if tableau.title else []
    else:
        yield say("no_round_yet")


EFFECTS: dict[str, Effect] = {
    **commands.EFFECTS,
    **table_changes.EFFECTS,
    "repeat": lambda host, _: tell(host, *in_play(host)),
    "help": lambda host, request: commands.help(host, request, host.wording.explain("help_changes")),
    "about": commands.explain,
    "undo": revisions.undo,
    "redo": revisions.redo,
    "new card": _new_card,
    "no lessons": _no_lessons,
    "time": commands.saying("no_clock"),
    "rules": answering(lambda host, _: host.script.rules(host.state, host.wording)),
    "score": answering(lambda host, _: host.script.standings(host.state, host.wording)),
    "players": answering(lambda host, _: [host.wording("players_are", players=listed(host.state.present))]),
    "turn": answering(_whose_turn),
    "round": answering(_which_round),
}
