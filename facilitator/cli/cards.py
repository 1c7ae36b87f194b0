"""`facilitator cards`: list a deck, change it, or make a PDF to cut out."""

import argparse
import errno
import json
import locale
import os
import re
import sys
from collections.abc import Sequence
from dataclasses import replace
from importlib import import_module
from pathlib import Path

from facilitator.cards.deck import Card, Deck
from facilitator.cards.entries import has_words, quoted
from facilitator.cards.reading import deck_files, read_deck
from facilitator.games import catalogue
from facilitator.plumbing import disk
from facilitator.plumbing.errors import BadInput, FacilitatorError
from facilitator.plumbing.text import visible
from facilitator.rules.regulars import LONGEST_CARD, OwnCard, Regulars, with_own
from facilitator.store.memory import MemoryFile
from facilitator.store.piles import in_use

# POSIX names a country by its code, Windows in words.
_LETTER_COUNTRIES = re.compile(r"[_-](US|CA|MX|PH|PR|CL|CO|CR|GT|NI|PA|SV|VE|United States|Canada|Mexico)\b")


_CHANGES = {
    "add": "add a card of your own to a deck",
    "remove": "take out a card that you added",
    "retire": "never deal a card again",
    "restore": "bring back a retired card",
}


def configure(parser: argparse.ArgumentParser) -> None:
    does = {"list": "show the cards of a deck", "print": "make a PDF to cut out"}
    does |= {"ours": "show the cards that you have added and retired", **_CHANGES}
    choose = parser.add_subparsers(dest="action", required=True).add_parser
    add = {name: choose(name, help=what, description=what).add_argument for name, what in does.items()}
    for name in ("list", *_CHANGES):
        add[name]("deck", type=_deck, metavar="DECK", help=", ".join(catalogue.decks()))
    for name in _CHANGES:
        add[name]("card", nargs="+", metavar="CARD", help="its words" + " or its number" * (name != "add"))
    for name in ("list", "print", "retire", "restore", "remove"):
        add[name]("--decks", type=Path, metavar="DIR", help="a folder of your own decks")
        add[name]("--easy", action="store_true", help="the cards that a child or a learner of English knows")
    add["list"]("--json", action="store_true", help="one JSON object a line")
    games = _printable()
    add["print"]("game", nargs="?", choices=games, metavar="GAME", help=f"{' or '.join(games)} (default: all)")
    add["print"]("--out", type=Path, required=True, metavar="FILE", help="the PDF to write")
    add["print"]("--paper", type=str.lower, choices=("a4", "letter"), help="default: your country's")
    parser.set_defaults(decks=None, easy=False)


def run(args: argparse.Namespace) -> int:
    memory = MemoryFile.open(strict=args.action not in ("list", "print"))
    files, own = deck_files(catalogue.decks(), args.decks and args.decks.expanduser(), easy=args.easy), memory.cards()
    if args.action == "list":
        _list(in_use(args.deck, read_deck(files[args.deck], args.deck), own), as_json=args.json)
    elif args.action == "print":
        games = (args.game,) if args.game else _printable()
        _print(files, own, games, args.paper or _local_paper(), args.out.expanduser())
    elif args.action == "ours":
        print("\n".join(map(_described, own)) or "You have added and retired no cards.")
    else:
        memory.keep(card := _changed(args, read_deck(files[args.deck], args.deck), Regulars(cards=own)))
        print(_described(card))
    return 0


def _changed(args: argparse.Namespace, cards: Sequence[Card], regulars: Regulars) -> OwnCard:
    deck, text = args.deck, " ".join(visible(" ".join(args.card)).split())
    if args.action == "add":
        if not has_words(text) or len(text) > LONGEST_CARD:
            raise BadInput(f"a card needs some words, and {LONGEST_CARD} characters at most")
        return regulars.added(deck, text)
    cards = with_own(deck, cards, regulars.cards)
    known = {name: card.text for card in cards for name in (card.text.casefold(), str(card.number))}
    card = regulars.card(deck, known.get(text.casefold(), text))
    if not {"remove": card.number, "restore": card.retired, "retire": text.casefold() in known}[args.action]:
        see = f"list {deck}" if args.action == "retire" else "ours"
        raise BadInput(f"there is no card {quoted(text)} to {args.action}; see `facilitator cards {see}`")
    return replace(card, number=card.number * (args.action != "remove"), retired=args.action == "retire")


def _described(card: OwnCard) -> str:
    state = "retired" if card.retired else f"added as {card.number}" if card.number else "no longer changed"
    return f"{card.deck}, {state}: {card.text}"


def _printable() -> tuple[str, ...]:
    return tuple(name for name, game in catalogue.CATALOGUE.items() if game.printing)


def _deck(name: str) -> Deck:
    for deck in catalogue.decks():
        if deck.is_called(name):
            return deck
    raise argparse.ArgumentTypeError(f"{name!r} is not a deck; choose from {', '.join(catalogue.decks())}")


def _list(cards: Sequence[Card], *, as_json: bool) -> None:
    width = len(str(max(card.number for card in cards)))
    for card in cards:
        if as_json:
            effect = {"effect": card.effect} if card.effect else {}
            print(json.dumps({"number": card.number, "text": card.text, **effect}))
        else:
            # This is itself a deck file, so a bundled deck can be saved and edited.
            print(f"{card.number:>{width}}. {card.text}" + (f" [{card.effect}]" if card.effect else ""))


def _print(files: dict[Deck, Path], own: Sequence[OwnCard], games: tuple[str, ...], paper: str, out: Path) -> None:
    from facilitator.cards.printing import document, lettering  # reportlab is slow to import

    faces = [import_module(catalogue.CATALOGUE[game].printing) for game in games]
    decks = {deck: in_use(deck, read_deck(files[deck], deck), own) for face in faces for deck in face.DECKS}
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
