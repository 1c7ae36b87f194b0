"""Running a game in a loop, for `play`, `resume`, `replay` and `demo` alike."""

import gc
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from random import Random
from typing import Any

import msgspec

from facilitator.cards.deck import Decks
from facilitator.cards.reading import deck_files, load_decks, require_enough
from facilitator.games import catalogue
from facilitator.games.catalogue import CATALOGUE
from facilitator.hearing.recognisers.engines import ENGINES, LIGHT, default_engine
from facilitator.host.character.patter import Patter
from facilitator.host.character.tonight import Tonight
from facilitator.host.dealer import Dealer, restacked
from facilitator.host.game_host import GameHost
from facilitator.host.set_up import Memory, SetUpHost
from facilitator.language.sounds import hearable
from facilitator.loop.loop import Loop
from facilitator.plumbing import paths
from facilitator.plumbing.errors import BadInput, FacilitatorError
from facilitator.room.protocol import Room
from facilitator.room.tape.recording.session import Session
from facilitator.rules.ledger import Entry, Ledger, Retraction
from facilitator.rules.plan import Plan
from facilitator.speaking.speech import Part
from facilitator.store import saves
from facilitator.store.history import History, shuffled
from facilitator.store.journal import Journal
from facilitator.views.events import Notice, View
from facilitator.views.json_lines import JsonLines


class RanOut(FacilitatorError):
    status = 3


@dataclass(frozen=True)
class Table:
    """A game that is ready to go on."""

    ledger: Ledger[Any]
    decks: Decks
    journal: Journal | None = None
    history: History | None = None
    tonight: Tonight = field(default_factory=Tonight)
    plain: bool = False

    @property
    def plan(self) -> Plan:
        plan: Plan = self.ledger.state.plan
        return plan

    def keep(self, change: Entry | Retraction) -> None:
        if self.journal:
            self.journal.write(change)
        if self.history and isinstance(change, Entry) and self.plan.cards == "app":
            shown: dict[str, list[str]] = {}
            for fact in change.facts:
                for deck, texts in fact.shows().items():
                    shown.setdefault(deck, []).extend(texts)
            for deck, texts in shown.items():
                self.history.note(deck, texts)


def lay_table(ledger: Ledger[Any], seed: int | None, folder: Path | None = None) -> Table:
    """With no seed, the cards that earlier evenings have not seen come first."""
    plan = ledger.state.plan
    folder = folder or (Path(plan.decks) if plan.decks else None)
    if ledger.entries and folder and not folder.exists():
        # The save holds every card already played, so a lost folder need not lose the game.
        print(f"facilitator: {folder} is gone, so the bundled cards are used from here on", file=sys.stderr)
        folder = None
    decks = load_decks(catalogue.decks(), folder)
    # Latecomers share the cards that there are, and must not keep a game from resuming.
    require_cards(ledger.states[0].plan, decks, folder)
    history = History(paths.data_dir() / "history.json") if seed is None else None
    decks = history.shuffled(decks, Random()) if history else shuffled(decks, Random(seed))
    return Table(ledger, restacked(decks, ledger) if plan.cards == "app" else decks, history=history)


def require_cards(plan: Plan, decks: Decks, folder: Path | None) -> None:
    game, files = CATALOGUE[plan.game], deck_files(catalogue.decks(), folder)
    who = f"{game.wording().text('name')} with {len(plan.players)} players"
    for deck, need in game.needs(plan).items():
        require_enough(deck, decks[deck], need, who, files[deck])


def new_game(plan: Plan) -> Ledger[Any]:
    return Ledger.new(CATALOGUE[plan.game].rules, plan)


def recorded_table(session: Session, overrides: Mapping[str, Any]) -> Table:
    try:
        plan = catalogue.make_plan({**vars(catalogue.read_plan(session.options)), **overrides})
    except msgspec.ValidationError as error:
        raise BadInput(f"the recording's options are damaged: {error}") from None
    return Table(
        new_game(plan),
        {**load_decks(catalogue.decks(), None), **{deck: cards for deck, cards in session.decks.items() if cards}},
    )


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


def set_up(loop: Loop, fields: Mapping[str, Any], memory: Memory) -> Plan | None:
    """Ask for what the arguments left out. The plan is `memory.unfinished` to resume, and None if the table quit."""
    if "game" in fields and "players" in fields:
        return catalogue.make_plan(fields)
    given = dict(fields)
    if "game" in fields or "players" in fields:
        given = {"cards": "app", **given}
        memory = replace(memory, unfinished=None)
    if "players" in fields:
        given = {"teach": False, "set": True, **given}
    host = SetUpHost(fields.get("wake", Plan.wake), catalogue.commands(), CATALOGUE, given, memory)
    if not loop.run(host):
        raise RanOut("the input ended before the game was set up")
    if not host.complete or host.known.get("resume"):
        return memory.unfinished if host.complete else None
    return catalogue.make_plan({**fields, **vars(host.plan)})


def part_in(game: str | None, *, plain: bool) -> Part:
    """How the host sounds in this game, or before one is chosen."""
    character = CATALOGUE[game].character if game and not plain else None
    return character.part if character else Part()


def host_for(table: Table, screen: Callable[[], bool]) -> GameHost[Any]:
    game = CATALOGUE[table.plan.game]
    script = game.script(
        Dealer(table.decks), screen, table.plan.teach, Patter(game.character, table.tonight, table.plain)
    )
    return game.host(script, table.ledger, catalogue.commands(), saved=table.journal is not None)


def host_game(loop: Loop, table: Table, screen: Callable[[], bool] = lambda: False) -> GameHost[Any]:
    """Until it is finished or quit."""
    gc.collect()  # The last game's host and voiceprints lie in cycles, which would pile up over an evening.
    host = host_for(table, screen)
    for seat, name in enumerate(table.plan.players, 1):
        if not hearable(name):
            loop.performer.show(Notice(host.wording.text("hard_name", name=name, seat=seat)))
    resume = f"; `facilitator resume {saves.as_typed(table.journal.path)}` goes on from there" if table.journal else ""
    try:
        if not loop.run(host, table.keep):
            raise RanOut(f"the input ran out before the game did{resume}")
    except KeyboardInterrupt:
        raise FacilitatorError(f"interrupted{resume}") from None
    return host


def run_session(room: Room, session: Session, views: Sequence[View], *, plain: bool = False) -> int:
    """Play a recorded folder's game in this room, which the caller closes."""
    with closing(Loop(room, views, recorded_engine(session), live=False)) as loop:
        host_game(loop, replace(recorded_table(session, {}), plain=plain))
    return 0
