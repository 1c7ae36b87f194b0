"""`facilitator league`: who has won what, over all evenings."""

import argparse
import csv
import re
import sys
from contextlib import nullcontext
from pathlib import Path

from rich.console import Console
from rich.table import Table
from rich.text import Text

from facilitator.host.league import standings
from facilitator.plumbing import paths
from facilitator.plumbing.errors import BadInput
from facilitator.rules.plan import check_names
from facilitator.rules.regulars import League
from facilitator.store.memory import MemoryFile

_FORMULA = re.compile(r"(?:^|(?<=;))(?=\s*[=+@-])")
"""Where a spreadsheet would begin one. Some split a row at semicolons, whatever the quotes say."""


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_subparsers(dest="action").add_parser
    export = add("export", help="write every result as CSV")
    export.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a new file (default: standard output)")
    add("forget", help="erase a player").add_argument("player", metavar="NAME")
    rename = add("rename", help="change a player's name, or join two names that are one person's")
    rename.add_argument("player", metavar="NAME")
    rename.add_argument("name", metavar="NEW")


def run(args: argparse.Namespace) -> int:
    memory = MemoryFile.open(strict=True)
    league = memory.tonight().league
    if args.action is None:
        _show(league)
    elif args.action == "export":
        _export(memory, league, args.file)
    elif args.action == "forget":
        cards = memory.forget(args.player)
        print(f"Forgot {league.called(args.player)}.", *(f"Removed the card: {card.text}" for card in cards), sep="\n")
        print(f"Saved games are not changed. To be rid of those too, delete them from {paths.saves_dir()}")
    else:
        check_names((args.name,))
        memory.rename(args.player, args.name)
        print(f"{league.called(args.player)} is now {args.name}.")
    return 0


def _show(league: League) -> None:
    games = sorted({result.game for result in league.results})
    table = Table("Player", "Wins", "Games", "In a row", *(f"Best {game}" for game in games), box=None, pad_edge=False)
    for each in standings(league, league.players):
        scores = ([r.score for r in league.of(each.name) if r.game == game and r.score is not None] for game in games)
        figures = (each.wins, each.games, league.streak(each.name), *(max(own, default="") for own in scores))
        table.add_row(Text(each.name), *map(str, figures))
    Console(width=None if sys.stdout.isatty() else 120).print(table if games else "No game has been finished yet.")


def _export(memory: MemoryFile, league: League, path: Path | None) -> None:
    names = {(each.id, each.player): player for player in league.players for each in league.of(player)}
    rows = memory.read("SELECT id, datetime(at, 'unixepoch', 'localtime'), game, player, won, score FROM results")
    numbers = {id: number for number, id in enumerate(dict.fromkeys(row[0] for row in rows), 1)}
    try:
        # Without the byte-order mark, Excel garbles a Zoë.
        with path.open("x", encoding="utf-8-sig", newline="") if path else nullcontext(sys.stdout) as file:
            writer = csv.writer(file, lineterminator="\n")
            writer.writerow(("number", "finished", "game", "player", "won", "score"))
            for id, at, game, player, won, score in rows:
                texts = (_FORMULA.sub("'", text) for text in (game, names.get((id, player), player)))
                writer.writerow((numbers[id], at, *texts, won, score))
    except OSError as error:
        raise BadInput(f"cannot write {path or 'the league'}: {error.strerror}") from None
