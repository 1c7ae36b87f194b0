"""`facilitator cards`: list a deck, or make a PDF to cut out."""

import argparse
import errno
import json
import locale
import os
import re
import sys
from importlib import import_module
from pathlib import Path

from facilitator.cards.deck import Deck
from facilitator.cards.reading import deck_files, read_deck
from facilitator.games import catalogue
from facilitator.plumbing import disk
from facilitator.plumbing.errors import BadInput, FacilitatorError

# POSIX names a country by its code, Windows in words.
_LETTER_COUNTRIES = re.compile(r"[_-](US|CA|MX|PH|PR|CL|CO|CR|GT|NI|PA|SV|VE|United States|Canada|Mexico)\b")


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True, metavar="{list,print}")
    listing = actions.add_parser("list", help="show the cards of a deck", description="Show the cards of a deck.")
    listing.add_argument("deck", type=_deck, metavar="DECK", help=", ".join(catalogue.decks()))
    listing.add_argument("--json", action="store_true", help="one JSON object a line")
    printing = actions.add_parser("print", help="make a PDF to cut out", description="Make a PDF to cut out.")
    printing.add_argument(
        "game", nargs="?", choices=_printable(), metavar="GAME", help=f"{' or '.join(_printable())} (default: all)"
    )
    printing.add_argument("--out", type=Path, required=True, metavar="FILE", help="the PDF to write")
    printing.add_argument("--paper", type=str.lower, choices=("a4", "letter"), help="default: your country's")
    for action in (listing, printing):
        action.add_argument("--decks", type=Path, metavar="DIR", help="a folder of your own decks")


def run(args: argparse.Namespace) -> int:
    files = deck_files(catalogue.decks(), args.decks.expanduser() if args.decks else None)
    if args.action == "list":
        _list(files[args.deck], args.deck, as_json=args.json)
    else:
        _print(files, (args.game,) if args.game else _printable(), args.paper or _local_paper(), args.out.expanduser())
    return 0


def _printable() -> tuple[str, ...]:
    return tuple(name for name, game in catalogue.CATALOGUE.items() if game.printing)


def _deck(name: str) -> Deck:
    for deck in catalogue.decks():
        if deck.is_called(name):
            return deck
    raise argparse.ArgumentTypeError(f"{name!r} is not a deck; choose from {', '.join(catalogue.decks())}")


def _list(path: Path, deck: Deck, *, as_json: bool) -> None:
    cards = read_deck(path, deck)
    width = len(str(max(card.number for card in cards)))
    for card in cards:
        if as_json:
            effect = {"effect": card.effect} if card.effect else {}
            print(json.dumps({"number": card.number, "text": card.text, **effect}))
        else:
            # This is itself a deck file, so a bundled deck can be saved and edited.
            print(f"{card.number:>{width}}. {card.text}" + (f" [{card.effect}]" if card.effect else ""))


def _print(files: dict[Deck, Path], games: tuple[str, ...], paper: str, out: Path) -> None:
    from facilitator.cards.printing import document, lettering  # reportlab is slow to import

    faces = [import_module(catalogue.CATALOGUE[game].printing) for game in games]
    decks = {deck: read_deck(files[deck], deck) for face in faces for deck in face.DECKS}
    for deck, cards in decks.items():
        if len(cards) > document.MAX_PRINTED:
            raise BadInput(
                f"{files[deck]}: {len(cards):,} cards are too many to print; the most is {document.MAX_PRINTED:,}"
            )
    pdf, sheets = document.render([face.add_to for face in faces], decks, paper)
    _save(pdf, out)
    for deck, cards in decks.items():
        if missing := document.unprintable(cards):
            characters = _some([f"{mark} (U+{ord(mark):04X})" for mark in sorted(set().union(*missing.values()))])
            where = f"card{'s' * (len(missing) > 1)} {_some([str(number) for number in missing])}"
            warning = (
                f'{files[deck]}: the font has no {characters}; "{lettering.NO_GLYPH}" is printed instead on {where}'
            )
            print(warning, file=sys.stderr)
    print(f"Wrote {out}: {sheets} sheets of {paper.capitalize()}.")
    print("Print on both sides, flipped on the long edge, at actual size.")


def _some(items: list[str]) -> str:
    return ", ".join(items[:5]) + (f" and {len(items) - 5} more" if len(items) > 5 else "")


def _save(pdf: bytes, out: Path) -> None:
    """Replaces nothing but a PDF, and that only once the new one is whole."""
    target = Path(os.path.realpath(out))
    try:
        if target.exists() and not _is_replaceable(target):
            raise BadInput(f"{out} exists and is not a PDF; give --out another name")
        disk.write_whole(target, pdf)
    except OSError as error:
        kind = FacilitatorError if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EIO) else BadInput
        raise kind(f"cannot write {out}: {error.strerror}") from None


def _is_replaceable(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(5) in (b"%PDF-", b"")


def _local_paper() -> str:
    name = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_PAPER", "LANG"))), None)
    return "letter" if _LETTER_COUNTRIES.search(name or locale.setlocale(locale.LC_CTYPE)) else "a4"
