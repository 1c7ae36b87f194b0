"""`facilitator resume`: a saved game at a live table."""

import argparse
import sys
from pathlib import Path

from facilitator.cli import options
from facilitator.cli.evening import memory_for, open_evening
from facilitator.cli.session import resumed_table
from facilitator.plumbing.errors import BadInput
from facilitator.store import saves
from facilitator.store.config import load_config
from facilitator.store.journal import peek


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="default: the latest unfinished game")
    options.add_session_options(parser)
    options.add_live_options(parser)


def run(args: argparse.Namespace) -> int:
    config = load_config()
    table = resumed_table(args.file or latest_unfinished(), args.seed, args.decks, memory_for(args))
    with open_evening(args, config, table.plan.game, table.memory) as evening:
        evening.play(table, rematches=evening.terminal)
    return 0


def latest_unfinished() -> Path:
    """A save that cannot be opened is passed over with a word, since it may be the one that was meant."""
    unreadable = []
    for path in saves.newest_first():
        try:
            if peek(path).state.over:
                continue
        except BadInput as error:
            unreadable.append(error)
            continue
        for problem in unreadable:
            print(f"Passing over a newer save: {problem}", file=sys.stderr)
        return path
    if unreadable:
        raise BadInput(f"there is no unfinished game to resume, and {unreadable[0]}")
    raise BadInput("there is no unfinished game to resume; run `facilitator` to start one")
