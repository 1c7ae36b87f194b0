"""Running a game in a loop, for `play`, `resume`, `replay` and `demo` alike."""

import gc
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, fields, replace
from functools import partial
from pathlib import Path
from random import Random
from typing import Any, cast

import msgspec

from facilitator.cards.deck import Decks
from facilitator.cards.reading import deck_files, load_decks, require_enough
from facilitator.games import catalogue
from facilitator.games.catalogue import CATALOGUE
from facilitator.hearing.recognisers.engines import ENGINES, LIGHT, default_engine
from facilitator.host import game_commands, league, own_cards, rematch
from facilitator.host.character.finale import plainly
from facilitator.host.character.patter import Patter
from facilitator.host.character.tonight import Tonight
from facilitator.host.dealer import Dealer, restacked
from facilitator.host.game_host import GameHost
from facilitator.host.host import Effect
from facilitator.host.rematch import Rematch
from facilitator.host.set_up import EFFECTS as SET_UP_EFFECTS
from facilitator.host.set_up import Memory, SetUp, switches
from facilitator.language.sounds import hearable
from facilitator.loop.loop import Hosting, Loop
from facilitator.plumbing.errors import BadInput, FacilitatorError
from facilitator.room.protocol import Room
from facilitator.room.tape.recording.session import Session
from facilitator.rules.ledger import Entry, Ledger, Retraction
from facilitator.rules.plan import Plan
from facilitator.rules.regulars import OwnCard, Regulars
from facilitator.speaking.speech import Line, Part
from facilitator.store import piles, saves
from facilitator.store.journal import Journal
from facilitator.store.meanings import SET_UP, learnt
from facilitator.store.memory import MemoryFile
from facilitator.store.networks import weigh
from facilitator.views.events import Notice, Tableau, View
from facilitator.views.json_lines import JsonLines


class RanOut(FacilitatorError):
    status = 3


@dataclass(frozen=True)
class Table:
    """A game that is ready to go on."""

    ledger: Ledger[Any]
    decks: Decks
    journal: Journal | None = None
    memory: MemoryFile = field(default_factory=MemoryFile)
    tonight: Tonight = field(default_factory=Tonight)
    own: tuple[OwnCard, ...] = ()
    number: int = 1
    """Among the games whose cards have been seen."""
    plain: bool = False

    @property
    def plan(self) -> Plan:
        plan: Plan = self.ledger.state.plan
        return plan

    def keep(self, changes: Sequence[Entry | Retraction]) -> None:
        if self.journal:
            self.journal.write(*changes)
        if self.plan.cards == "app":
            shown = (fact.shows() for change in changes if isinstance(change, Entry) for fact in change.facts)
            self.memory.keep_seen(((deck, text) for each in shown for deck in each for text in each[deck]), self.number)


def lay_table(
    ledger: Ledger[Any], seed: int | None, folder: Path | None = None, memory: MemoryFile | None = None
) -> Table:
    # Latecomers share the cards that there are, and must not keep a game from resuming.
    plan, memory = ledger.states[0].plan, memory or MemoryFile()
    folder = folder or (Path(plan.decks) if plan.decks else None)
    if ledger.entries and folder and not folder.exists():
        # The save holds every card already played, so a lost folder need not lose the game.
        print(f"facilitator: {folder} is gone, so the bundled cards are used from here on", file=sys.stderr)
        folder = None
    tonight, own, seen = memory.tonight(), memory.cards(), memory.seen()
    require_cards(plan, decks := piles.for_game(plan, folder, own), folder)
    if not ledger.entries:
        ledger = new_game(plan.allowing(memory.extra_time(tonight.league, plan.players)))
    decks = piles.shuffled(decks, Random(seed), seen, own)
    decks = restacked(decks, ledger) if plan.cards == "app" else decks
    return Table(ledger, decks, None, memory, tonight, own, max(seen.values(), default=0) + 1)


def resumed_table(path: Path, seed: int | None, folder: Path | None = None, memory: MemoryFile | None = None) -> Table:
    journal, ledger = Journal.resume(path)
    return replace(lay_table(ledger, seed, folder, memory), journal=journal)


def require_cards(plan: Plan, decks: Decks, folder: Path | None) -> None:
    game, files = CATALOGUE[plan.game], deck_files(catalogue.decks(), folder)
    who = f"{game.wording().text('name')} with {len(plan.players)} players"
    for deck, need in game.needs(plan).items():
        require_enough(deck, decks[deck], need, who, files[deck])


def new_game(plan: Plan) -> Ledger[Any]:
    return Ledger.new(CATALOGUE[plan.game].rules, plan)


def session_of(table: Table, **played_with: object) -> Session:
    """What a recording must hold to deal the same cards again."""
    options = {**msgspec.to_builtins(table.plan), "decks": None, "own_cards": msgspec.to_builtins(table.own)}
    return Session(options | played_with, table.decks)


def recorded_table(session: Session, overrides: Mapping[str, Any]) -> Table:
    try:
        plan = catalogue.make_plan({**vars(catalogue.read_plan(session.options)), **overrides})
        own = msgspec.convert(session.options.get("own_cards", ()), tuple[OwnCard, ...])
    except msgspec.ValidationError as error:
        raise BadInput(f"the recording's options are damaged: {error}") from None
    decks = {deck: session.decks.get(deck) or cards for deck, cards in load_decks(catalogue.decks(), None).items()}
    return Table(new_game(plan), decks, own=own)


def recorded_engine(session: Session | None) -> str:
    engine = session.options.get("engine") if session else None
    return engine if engine in (*ENGINES, LIGHT) and isinstance(engine, str) else default_engine()


@contextmanager
def standard_output(json: bool) -> Iterator[View]:
    if json:
        yield JsonLines()
        return
    from facilitator.views.terminal import Terminal

    with closing(Terminal()) as terminal:
        yield terminal


def set_up(loop: Loop, options: Mapping[str, Any], memory: Memory, regulars: Regulars | None = None) -> Plan | None:
    """Ask for what the arguments left out. The plan is `memory.unfinished` to resume, and None if the table quit."""
    if "game" in options and "players" in options:
        return catalogue.make_plan(options)
    given = dict(options)
    if "game" in options or "players" in options:
        given = {"cards": "app", **given}
        memory = replace(memory, unfinished=None)
    if "players" in options:
        given = {"teach": False, "set": True, **given}
    if not loop.run(Hosting(set_up_host(given, memory, regulars))):
        raise RanOut("the input ended before the game was set up")
    host = cast(SetUp, loop.host)
    if not host.complete or host.known.get("resume"):
        return memory.unfinished if host.complete else None
    return catalogue.make_plan({**options, **vars(host.plan)})


def regulars_of(tonight: Tonight, own: tuple[OwnCard, ...], game: str | None = None) -> Regulars:
    decks = dict.fromkeys((*(CATALOGUE[game].decks if game else ()), *catalogue.decks()))
    return Regulars(tonight.league, own, tuple(decks), {name: each.called[0] for name, each in CATALOGUE.items()})


def _with_regulars(effects: Mapping[str, Effect]) -> dict[str, Effect]:
    return {**effects, **league.EFFECTS, **own_cards.EFFECTS, "undo": own_cards.undo_first(effects["undo"])}


def set_up_host(given: Mapping[str, Any], memory: Memory, regulars: Regulars | None = None) -> SetUp:
    wake, words = given.get("wake", Plan.wake), catalogue.commands()
    return SetUp(
        wake=wake,
        commands=words,
        effects=_with_regulars(SET_UP_EFFECTS | switches(CATALOGUE)),
        learnt=learnt(SET_UP),
        games=CATALOGUE,
        given=given,
        memory=memory,
        regulars=regulars or regulars_of(Tonight(), (), given.get("game")),
    )


def rematch_host(host: GameHost[Any], result: Tableau, tonight: Tonight | None = None) -> Rematch:
    finale = plainly(host.script.totals(host.state), result.winners, result, host.wording)
    return Rematch(
        wake=host.wake,
        commands=host.commands,
        effects=_with_regulars(rematch.EFFECTS),
        regulars=regulars_of(tonight or Tonight(), host.regulars.cards, host.state.plan.game),
        learnt=learnt(SET_UP),
        result=result,
        score=tuple(line for line in finale if isinstance(line, Line)),
        game=host.state.plan.game,
        games={name: game.called for name, game in CATALOGUE.items()},
        objections={name: catalogue.objection(next_plan(host, name)) for name in CATALOGUE},
    )


def next_plan(host: GameHost[Any], game: str) -> dict[str, Any]:
    """For those who are still there, and for another game with only the options that any game has."""
    plan = host.state.plan.among(host.state.present)
    shared = {field.name: getattr(plan, field.name) for field in fields(Plan)}
    return {**vars(plan), "teach": False, "voices": True} if game == plan.game else {**shared, "game": game}


def part_in(game: str | None, *, plain: bool) -> Part:
    """How the host sounds in this game, or before one is chosen."""
    character = CATALOGUE[game].character if game and not plain else None
    return character.part if character else Part()


def hosting(table: Table) -> Hosting:
    plan, game = table.plan, CATALOGUE[table.plan.game]
    host = game.host(
        wake=plan.wake,
        commands=catalogue.commands(),
        effects=_with_regulars({**game_commands.EFFECTS, **game.effects}),
        regulars=regulars_of(table.tonight, table.own, plan.game),
        saved=table.journal is not None,
        script=game.script(Dealer(table.decks), plan.teach),
        ledger=table.ledger,
        learnt=learnt(game.package),
        practice=table.tonight.practice(plan.game, plan.players),
    )
    referee = partial(game.referee, networks=partial(weigh, game.package))
    return Hosting(host, referee, Patter(game.character, table.tonight, table.plain), table.keep)


def host_game(loop: Loop, table: Table, flags: Sequence[str] = ()) -> GameHost[Any]:
    """Until it is finished, quit or put away."""
    gc.collect()  # The last game's voiceprints lie in cycles, which would pile up over an evening.
    game = hosting(table)
    for seat, name in enumerate(table.plan.players, 1):
        if not hearable(table.plan.sounds.get(name, name)):
            loop.performer.show(Notice(game.host.wording.text("hard_name", name=name, seat=seat)))
    resume = f"; `{saves.resume_command(table.journal.path, flags)}` goes on from there" if table.journal else ""
    try:
        if not loop.run(game):
            raise RanOut(f"the input ran out before the game did{resume}")
    except KeyboardInterrupt:
        raise FacilitatorError(f"interrupted{resume}") from None
    return cast(GameHost[Any], loop.host)


def run_session(room: Room, session: Session, views: Sequence[View], *, plain: bool = False) -> int:
    """Play a recorded folder's game in this room, which the caller closes."""
    with closing(Loop(room, views, recorded_engine(session), live=False)) as loop:
        host_game(loop, replace(recorded_table(session, {}), plain=plain))
    return 0
