"""`facilitator play`, and bare `facilitator`: a new game at a live table."""

import argparse
from collections.abc import Mapping
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from facilitator.cards.reading import load_decks
from facilitator.cli import options
from facilitator.cli.evening import Evening, memory_for, open_evening
from facilitator.cli.session import RanOut, Table, lay_table, new_game, regulars_of, resumed_table, session_of, set_up
from facilitator.games import catalogue
from facilitator.host.set_up import Memory
from facilitator.host.waiting import Waiting
from facilitator.loop.loop import Hosting
from facilitator.plumbing import paths
from facilitator.plumbing.errors import BadInput
from facilitator.room.tape.recording.recorder import Recorder, check_folder
from facilitator.rules.plan import Plan
from facilitator.store import saves
from facilitator.store.config import load_config
from facilitator.store.journal import peek, refuse_existing
from facilitator.store.memory import MemoryFile


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = f"Preferences are read from {paths.config_file()}".replace("%", "%%")
    parser.add_argument("game", nargs="?", choices=catalogue.CATALOGUE, help="asked for aloud if left out")
    options.add_game_options(parser)
    parser.add_argument(
        "--record", type=Path, metavar="DIR", help="keep the players' audio in a new folder, for replay"
    )
    parser.add_argument(
        "--wait", action="store_true", help="stay on, and start whenever someone says: Referee, let's play"
    )
    options.add_session_options(parser)
    options.add_live_options(parser)


def run(args: argparse.Namespace) -> int:
    config = load_config()
    fields = options.given(config, "wake", "easy", "timer", "hesitation") | options.plan_fields(args)
    options.check_fields(fields)
    if args.wait and (args.save or args.record):
        raise BadInput("--wait plays any number of games, and --save and --record hold one")
    if args.save:
        refuse_existing(args.save)
    if args.record:
        check_folder(args.record)
    # Bad cards are refused before anyone has been asked anything.
    asks, memory = not {"game", "players"} <= set(fields), memory_for(args)
    table = None if asks else lay_table(new_game(catalogue.make_plan(fields)), args.seed, memory=memory)
    if asks:
        load_decks(catalogue.decks(), args.decks)
    with open_evening(args, config, fields.get("game"), memory) as evening:
        if not args.wait:
            _play(evening, args, fields, table or _set_up(evening, args, fields, memory))
            return 0
        wake, first = fields.get("wake", Plan.wake), True
        while evening.loop.run(Hosting(Waiting.on(wake, announce=first))):
            _play(evening, args, fields, _set_up(evening, args, fields, memory))
            first = False
    raise RanOut("there is no microphone or keyboard to wait on")


def _set_up(evening: Evening, args: argparse.Namespace, fields: Mapping[str, Any], memory: MemoryFile) -> Table | None:
    last, save = _last_table(since=memory.settings("forgotten").get("", 0))
    last = replace(last, unfinished=None) if args.save or args.record else last
    evening.board.begin("")
    plan = set_up(evening.loop, fields, last, regulars_of(memory.tonight(), memory.cards(), fields.get("game")))
    if save and plan and plan is last.unfinished:
        return resumed_table(save, args.seed, memory=memory)
    return lay_table(new_game(plan), args.seed, memory=memory) if plan else None


def _play(evening: Evening, args: argparse.Namespace, fields: Mapping[str, Any], table: Table | None) -> None:
    if table and args.record:
        performer = evening.loop.performer
        session = session_of(table, engine=evening.engine, voices=evening.loop.equipment().microphone)
        with closing(Recorder(performer.room, args.record, session)) as performer.room:
            evening.play(table, args.save)
    elif table:
        # With --json, `finished` is the last event.
        spoken = not {"game", "players"} <= set(fields)
        evening.play(table, args.save, rematches=not args.json and (spoken or evening.terminal))


def _last_table(since: float) -> tuple[Memory, Path | None]:
    """An older save may name someone who has asked to be forgotten."""
    for path in saves.newest_first(since):
        with suppress(BadInput):
            ledger = peek(path)
            plan = ledger.state.plan
            group = plan.among(ledger.state.present).players
            return Memory(plan if ledger.answers and not ledger.state.over else None, group, plan.sounds), path
    return Memory(), None
