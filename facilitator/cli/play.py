"""`facilitator play`, and bare `facilitator`: a new game at a live table."""

import argparse
from collections.abc import Mapping
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec

from facilitator.cards.reading import load_decks
from facilitator.cli import options
from facilitator.cli.evening import Evening, open_evening
from facilitator.cli.session import RanOut, Table, lay_table, new_game, set_up
from facilitator.games import catalogue
from facilitator.host.set_up import Memory
from facilitator.host.waiting import Waiting
from facilitator.loop.loop import Hosting
from facilitator.plumbing import paths
from facilitator.plumbing.errors import BadInput
from facilitator.room.tape.recording.recorder import Recorder, check_folder
from facilitator.room.tape.recording.session import Session
from facilitator.rules.plan import Plan
from facilitator.store import saves
from facilitator.store.config import load_config
from facilitator.store.journal import Journal, peek, refuse_existing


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
    preferred = {
        name: value for name in ("wake", "timer", "hesitation") if (value := getattr(config, name)) is not None
    }
    fields = {**preferred, **options.plan_fields(args)}
    options.check_fields(fields)
    if args.wait and (args.save or args.record):
        raise BadInput("--wait plays any number of games, and --save and --record hold one")
    if args.save:
        refuse_existing(args.save)
    if args.record:
        check_folder(args.record)
    # Bad cards are refused before anyone has been asked anything.
    asks = not {"game", "players"} <= set(fields)
    table = None if asks else lay_table(new_game(catalogue.make_plan(fields)), args.seed)
    if asks:
        load_decks(catalogue.decks(), args.decks)
    with open_evening(args, config, fields.get("game")) as evening:
        if not args.wait:
            _play(evening, args, fields, table)
            return 0
        wake, first = fields.get("wake", Plan.wake), True
        while evening.loop.run(Hosting(Waiting.on(wake, announce=first))):
            _play(evening, args, fields, None)
            first = False
    raise RanOut("there is no microphone or keyboard to wait on")


def _play(evening: Evening, args: argparse.Namespace, fields: Mapping[str, Any], table: Table | None) -> None:
    asks = not {"game", "players"} <= set(fields)
    memory, latest = _recall() if asks else (Memory(), None)
    if args.save or args.record:
        memory = replace(memory, unfinished=None)
    if table is None:
        evening.board.begin("")
        plan = set_up(evening.loop, fields, memory)
        if plan is None:
            return
        if latest and plan is memory.unfinished:
            journal, ledger = Journal.resume(latest)
            table = replace(lay_table(ledger, args.seed), journal=journal)
        else:
            table = lay_table(new_game(plan), args.seed)
    if not args.record:
        # With --json, `finished` is the last event.
        evening.play(table, args.save, rematches=not args.json and (asks or evening.terminal))
        return
    performer = evening.loop.performer
    played_with = {"decks": None, "engine": evening.engine, "voices": evening.loop.equipment().microphone}
    session = Session({**msgspec.to_builtins(table.plan), **played_with}, table.decks)
    with closing(Recorder(performer.room, args.record, session)) as performer.room:
        evening.play(table, args.save)


def _recall() -> tuple[Memory, Path | None]:
    for path in saves.newest_first():
        try:
            ledger = peek(path)
        except BadInput:
            continue
        plan = ledger.state.plan
        group = plan.among(ledger.state.present).players
        return Memory(plan if ledger.answers and not ledger.state.over else None, group, plan.sounds), path
    return Memory(), None
