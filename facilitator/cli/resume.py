"""`facilitator resume`: a saved game at a live table."""

import argparse
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from facilitator import saves
from facilitator.cli import options
from facilitator.cli.evening import open_evening
from facilitator.cli.session import lay_table
from facilitator.config import load_config
from facilitator.errors import BadInput
from facilitator.journal import Journal, peek


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="default: the latest unfinished game")
    options.add_session_options(parser)
    options.add_live_options(parser)


def run(args: argparse.Namespace) -> int:
    config = load_config()
    path = args.file or next((path for path in saves.newest_first() if not peek(path).state.winners), None)
    if path is None:
        raise BadInput("there is no unfinished game to resume; run `facilitator` to start one")
    journal, ledger = Journal.resume(path)
    with closing(journal):
        table = replace(lay_table(ledger, args.seed, args.decks), journal=journal)
        with open_evening(args, config) as evening:
            evening.play(table, rematches=evening.terminal)
    return 0
