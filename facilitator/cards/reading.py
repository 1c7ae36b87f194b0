"""A deck file to its cards, by whichever reader suits it."""

import re
import sys
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from facilitator.cards import flashcards, markup, packs, tables
from facilitator.cards.deck import Card, Deck, Decks
from facilitator.cards.entries import MAX_CARD_LENGTH, MAX_CARDS, Flaw, has_words, make_cards, quoted
from facilitator.cards.folders import find_decks
from facilitator.cards.lists import is_heading, read_list
from facilitator.plumbing import paths
from facilitator.plumbing.errors import BadInput
from facilitator.plumbing.text import decode, visible

MAX_FILE_BYTES = 32_000_000
MAX_LINES = 2 * MAX_CARDS
"""Room for a blank line after every card."""
MAX_LINE_LENGTH = 131_072
"""Room for columns of notes. The csv module takes no longer cell."""
_MOST_NOTES = 5

_LINE_END = re.compile(r"\r{0,2}\n|[\r\x85\u2028\u2029]")
# A code fence that was copied along with the list, and Excel's note of its separator.
_WRAPPING = re.compile(r'\s*(?:```\w*|"?sep=."?)\s*')
_NOT_PLAIN = re.compile(r"\0|\A(?:\{\\rtf|%PDF-|<!doctype|<html|<\?xml)", re.IGNORECASE)

_TABLES = {".csv", ".tsv"}


def load_decks(decks: Sequence[Deck], folder: Path | None, *, easy: bool = False) -> Decks:
    """Each in file order."""
    files = deck_files(decks, folder, easy=easy)
    return {deck: read_deck(files[deck], deck) for deck in decks}


def deck_files(decks: Sequence[Deck], folder: Path | None, *, easy: bool = False) -> dict[Deck, Path]:
    """The file that each deck comes from: the folder's, or the bundled one where it has none."""
    homes = [*{deck.folder or paths.bundled("decks") for deck in decks}, *[paths.bundled("decks") / "easy"] * easy]
    homes += [folder] if folder else []
    return {deck: path for home in homes for deck, path in find_decks(decks, home).items()}


def read_deck(path: Path, deck: Deck) -> tuple[Card, ...]:
    try:
        with path.open("rb") as file:
            return _cards_in(file.read(MAX_FILE_BYTES + 1), path, deck)
    except OSError as error:
        raise BadInput(f"{path}: cannot read it: {error.strerror}") from None
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None
    except Flaw as flaw:
        raise BadInput(f"{path}:{flaw.line}: {flaw}" if flaw.line else f"{path}: {flaw}") from None


@lru_cache(maxsize=16)
def _cards_in(data: bytes, path: Path, deck: Deck) -> tuple[Card, ...]:
    """Cached, so that its notes are printed once, though a deck is read for every game of an evening."""
    if len(data) > MAX_FILE_BYTES:
        raise Flaw(None, f"a deck file can be at most {MAX_FILE_BYTES // 1_000_000} MB")
    lines = _lines(decode(data))
    cards, left_out = _parse(lines, deck, is_table=path.suffix.lower() in _TABLES)
    for line, why in sorted(left_out.items())[:_MOST_NOTES]:
        print(f"{path}:{line}: {quoted(lines[line - 1])} is not a card: {why}", file=sys.stderr)
    if len(left_out) > _MOST_NOTES:
        print(f"{path}: nor are {len(left_out) - _MOST_NOTES:,} more lines", file=sys.stderr)
    return cards


def require_enough(deck: Deck, cards: Sequence[Card], need: int, who: str, path: Path) -> None:
    # Two people may well hold the same wrench, but a statement or a noun must not come twice.
    have = len(cards) if deck.effect_of else len({card.text.casefold() for card in cards})
    if have < need:
        kind = deck if have == len(cards) else f"different {deck}"
        raise BadInput(f"{path}: {who} needs {need} {kind} and this deck has {have}")


def _lines(text: str) -> list[str]:
    lines = _LINE_END.split(text.rstrip("\0"), maxsplit=MAX_LINES + 1)
    if len(lines) > MAX_LINES + 1:
        raise Flaw(None, f"the file has over {MAX_LINES:,} lines, and a deck holds at most {MAX_CARDS:,} cards")
    for number, line in enumerate(lines, 1):
        if _NOT_PLAIN.search(line):
            raise Flaw(number, "this is not plain text; save it as plain text or CSV, in UTF-8")
        if len(line) > MAX_LINE_LENGTH:
            raise Flaw(number, f"the line has {len(line):,} characters and the most for a card is {MAX_CARD_LENGTH}")
    return ["" if _WRAPPING.fullmatch(line) else line for line in map(visible, lines)]


def _parse(lines: list[str], deck: Deck, *, is_table: bool) -> tuple[tuple[Card, ...], dict[int, str]]:
    """The cards, and by line the reason for leaving out anything that might have been meant as one."""
    # Counting is far quicker than parsing. The margin is for titles; the exact count comes later.
    if len(lines) > MAX_CARDS and sum(map(has_words, lines)) > MAX_CARDS + 100:
        raise Flaw(None, f"a deck holds at most {MAX_CARDS:,} cards")
    left_out: dict[int, str] = {}
    if packs.is_json(text := "\n".join(lines)):
        return packs.read_pack(text, deck), left_out
    if first := flashcards.settings_at(lines):
        cards, why = make_cards(flashcards.read_flashcards(lines, first), deck), "it stands above the export"
        skipped = dict(enumerate(lines[: first - 1], 1))
    # Either kind may hide under either extension: Excel's "Unicode Text" is a table named .txt.
    elif header := tables.find_header(lines, deck, certain=is_table) or tables.guess_header(lines, deck):
        cards = make_cards(tables.read_table(lines, header, deck, left_out), deck)
        why = f"it stands above the header on line {header.line}"
        skipped = dict(enumerate(lines[: max(header.line - 1, 0)], 1))
    else:
        column = tables.single_column(lines) if is_table else lines
        entries = read_list(column, deck)
        if is_table:
            tables.refuse_unknown_header(column, entries)
        cards, why = make_cards(entries, deck), "it is taken for a title or a remark"
        kept = {entry.line for entry in entries}
        skipped = {number: markup.plain(line) for number, line in enumerate(column, 1) if number not in kept}
    for number, line in skipped.items():
        if has_words(line) and not is_heading(lines[number - 1]) and not deck.is_called(line):
            left_out[number] = why
    return cards, left_out
