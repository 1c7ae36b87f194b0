"""`facilitator replay`: the same program, fed by a recording."""

import argparse
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path

from facilitator.cli import options
from facilitator.cli.session import (
    host_game,
    lay_table,
    new_game,
    recorded_engine,
    recorded_table,
    set_up,
    standard_output,
)
from facilitator.games.catalogue import CATALOGUE, question_kinds
from facilitator.hearing.recognisers.engines import require_engine
from facilitator.host.set_up import Memory
from facilitator.loop.loop import Loop
from facilitator.plumbing.errors import BadInput
from facilitator.room.tape.recording.session import read_session
from facilitator.room.tape.source import open_tape
from facilitator.store.journal import Journal, refuse_existing


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "source", metavar="SOURCE", help="an audio file, a --record folder, a cue file, or - for cues on standard input"
    )
    parser.add_argument("--game", choices=CATALOGUE)
    parser.add_argument("--resume", type=Path, metavar="FILE", help="go on with this saved game")
    options.add_game_options(parser)
    options.add_session_options(parser)


def run(args: argparse.Namespace) -> int:
    fields, session, seed = options.plan_fields(args), read_session(args.source), args.seed or 0
    if args.resume and args.save:
        raise BadInput("--resume goes on saving to its own file, so --save cannot go with it")
    if args.save:
        refuse_existing(args.save)
    if not session:
        options.check_fields(fields)
    engine = args.engine or recorded_engine(session)
    if engine == "vosk":
        require_engine(engine)
    with ExitStack() as stack:
        room = stack.enter_context(closing(open_tape(args.source, question_kinds())))
        table = recorded_table(session, fields) if session else None
        if args.resume:
            journal, ledger = Journal.resume(args.resume)
            stack.callback(journal.close)
            options.check_same_game(fields, ledger.states[0].plan, ledger.state.plan)
            table = replace(lay_table(ledger, seed, args.decks), journal=journal)
        view = stack.enter_context(standard_output(args.json))
        loop = stack.enter_context(closing(Loop(room, [view], engine, live=False)))
        if table is None and (plan := set_up(loop, fields, Memory())):
            table = lay_table(new_game(plan), seed)
        if table and args.save:
            table = replace(table, journal=stack.enter_context(closing(Journal.create(args.save, table.plan))))
        if table:
            host_game(loop, replace(table, plain=args.plain))
    return 0
