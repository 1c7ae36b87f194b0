"""Decks saved from a spreadsheet: a `text` column, and perhaps `number` and `effect`."""

import csv
import difflib
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice

from facilitator.cards import markup
from facilitator.cards.deck import Deck
from facilitator.cards.entries import MAX_CARD_LENGTH, Flaw, RawCard, has_words, is_filler, quoted

_SEPARATORS = {"\t": "tab", ";": "semicolon", ",": "comma", "|": "bar"}
_HEADER_WITHIN = 20
"""Lines with words on them, to allow for a title and notes."""
_COLUMNS = {
    "text": {"text", "texts", "card text"},
    "number": {"number", "numbers", "card number", "card no", "card #", "no", "nr", "num", "#"},
    "effect": {"effect", "effects"},
}
# Possessive, or matching would keep a place to go back to for every character.
_QUOTED = re.compile(r'"((?:[^"]++|"")*+)"')
TIGHT = re.compile(r"[\t|]|[,;](?! |\d{3}\b)")
"""A separator as a spreadsheet writes it and a sentence does not."""
COLUMN_NAME = re.compile(
    r"(?i)(?:card[ _]?)?(?:label|name|title|prompt|question|answer|item|entry|value|content|description|phrase|word"
    r"|term|sentence|line|front|card|data)|(?:column|col|field)[ _]?\w?"
)
ADD_A_HEADER = 'add a header row as the very first line: just "text" if each line is one card'
_TRAITS: tuple[Callable[[str], bool], ...] = (
    lambda text: " " not in text,
    lambda text: text[0].islower(),
    lambda text: text[0].isupper(),
    lambda text: text.isupper(),
    lambda text: text[-1] in "?:",
)


@dataclass(frozen=True)
class Header:
    line: int
    separator: str
    names: tuple[str, ...]
    """Of the columns from left to right, up to the last that has one."""


def find_header(lines: list[str], deck: Deck, *, certain: bool) -> Header | None:
    """`certain` says that the file is a table. In a list, a card such as "Call, text, repeat" is no header."""
    worded = ((number, line) for number, line in enumerate(lines, 1) if has_words(line))
    candidates = [
        Header(number, separator, _names(line, separator))
        for number, line in islice(worded, _HEADER_WITHIN)
        if len(line) < 10 * MAX_CARD_LENGTH
        for separator in _SEPARATORS
        if separator in line or separator == ","
    ]
    for header in candidates:
        first = header.line == candidates[0].line
        plain = header.names == ("text",) or TIGHT.search(lines[header.line - 1])
        if "text" in header.names and (certain or (first and plain) or {"number", "effect"} & set(header.names)):
            return header
    # Failing that, a column headed "Noun" or "Card" beside a column we know.
    for header in candidates:
        names = tuple("text" if deck.is_called(name) or name == "card" else name for name in header.names)
        if "text" in names and ({"number", "effect"} & set(names) or (certain and len(names) > 1)):
            return Header(header.line, header.separator, names)
    return None


def guess_header(lines: list[str], deck: Deck) -> Header | None:
    """For rows such as `7,A card` with no header above them."""
    worded = [line for line in lines if has_words(line)]
    for separator in ",;":
        numbered = re.compile(rf'\s*"?[0-9]+"?{separator}(?![0-9]{{3}}\b)')
        if worded and all(numbered.match(row) for row in worded):
            return Header(0, separator, ("number", "text", "effect") if deck.effect_of else ("number", "text"))
    return None


def read_table(lines: list[str], header: Header, deck: Deck, left_out: dict[int, str]) -> Iterator[RawCard]:
    """Rows that are passed over go into `left_out`, with the reason."""
    _check(header, deck)
    width = len(header.names)
    # A column that is missing reads from an empty cell past the end.
    text, number, effect = (header.names.index(name) if name in header.names else width for name in _COLUMNS)
    lone = header.names == ("text",) and header.separator not in lines[header.line - 1]
    for line, cells in _lone_cells(lines, header.line) if lone else rows(lines, header):
        if any(cells[width:]):
            separator = _SEPARATORS[header.separator]
            raise Flaw(line, f"the row has more cells than the header; put quotes round text that has a {separator}")
        cells += [""] * (width + 1 - len(cells))
        cells[text] = markup.plain(cells[text])
        if not is_filler(cells[text]):
            if cells[text].casefold() != "text" or cells[number].casefold() not in _COLUMNS["number"]:
                yield RawCard(line, cells[text], cells[number], cells[effect])
        elif has_words(cells[effect]) or any(letter.isalpha() for letter in cells[number]):
            raise Flaw(line, f"the row {quoted(lines[line - 1])} has nothing in the text column")
        elif any(map(str.isalpha, "".join(cells))):
            left_out[line] = "nothing is in its text column"


def single_column(lines: list[str]) -> list[str]:
    """The lines of a table with no header, unquoted. With several columns there is no telling which is the card."""
    column = [""] * len(lines)
    split: list[tuple[int, str]] = []
    for line, (cell,) in _lone_cells(lines, 0):
        bare = cell.strip("".join(_SEPARATORS))
        if not lines[line - 1].lstrip().startswith('"') or cell.startswith('"'):
            if not cell.startswith("# ") and any(separator in _QUOTED.sub("", bare) for separator in _SEPARATORS):
                split.append((line, bare))
            match = _QUOTED.fullmatch(bare)
            cell = match[1].replace('""', '"') if match else bare
        column[line - 1] = cell
    worded = [cell for cell in column if has_words(cell)]
    if worded[1:] and worded[0].casefold() == "number" and all(map(str.isdigit, worded[1:])):
        cause = f'the only column is headed {quoted(worded[0])}; the cards need one headed "text"'
        raise Flaw(column.index(worded[0]) + 1, cause)
    # A spreadsheet gives every row its separators, and puts no space after them. A sentence does neither.
    doubtful = split if len(split) == sum(map(has_words, column)) else [row for row in split if TIGHT.search(row[1])]
    if doubtful:
        line, cell = doubtful[0]
        raise Flaw(line, f'no column is headed "text", and {quoted(cell)} may be several cells; {ADD_A_HEADER}')
    return column


def refuse_unknown_header(column: list[str], entries: list[RawCard]) -> None:
    """Most tables have a header, so a first row that is unlike the others may well be one."""
    if len(entries) < 3 or next(filter(has_words, column)).strip() != entries[0].text:
        return
    first, *others = (entry.text for entry in entries)
    odd = any(trait(first) and sum(map(trait, others)) * 10 < len(others) for trait in _TRAITS)
    if odd or COLUMN_NAME.fullmatch(first):
        advice = 'if it is the header, change it to "text"; if it is a card, add a first line that says "text"'
        raise Flaw(entries[0].line, f"{quoted(first)} may be a header or a card; {advice}")


def _names(line: str, separator: str) -> tuple[str, ...]:
    names = []
    for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True)):
        name = " ".join(cell.casefold().replace("_", " ").split()).strip(".:*'")
        names.append(next((column for column, spellings in _COLUMNS.items() if name in spellings), name))
    while names and not names[-1]:
        names.pop()
    return tuple(names)


def _check(header: Header, deck: Deck) -> None:
    for column in _COLUMNS:
        if header.names.count(column) > 1:
            raise Flaw(header.line, f'more than one column is headed "{column}"; keep one')
        # Ignoring a misspelt column would quietly renumber the deck or drop its effects.
        if column not in header.names and (column != "effect" or deck.effect_of):
            for typo in difflib.get_close_matches(column, header.names, n=1, cutoff=0.8):
                raise Flaw(header.line, f'a column is headed {quoted(typo)}; did you mean "{column}"?')


def rows(lines: list[str], header: Header) -> Iterator[tuple[int, list[str]]]:
    # The csv module forgives spaces before an opening quote but not after a closing one.
    padding = re.compile(rf'(?<=[^"]") +(?={re.escape(header.separator)}|$)')
    body = (padding.sub("", line) + "\n" if '" ' in line else line + "\n" for line in lines[header.line :])
    reader = csv.reader(body, delimiter=header.separator, skipinitialspace=True, strict=True)
    line = header.line + 1
    try:
        for cells in reader:
            if cells and not (cells[0].startswith("# ") and not any(cells[1:])):
                yield line, [cell.strip() for cell in cells]
            line = header.line + reader.line_num + 1
    except csv.Error as error:
        if "field limit" in str(error):
            raise Flaw(line, "the cell is too long, or its closing quote is missing") from None
        cause = 'the quotes do not pair up; put quotes round the whole card and write "" for a quote inside it'
        raise Flaw(line, cause) from None


def _lone_cells(lines: list[str], start: int) -> Iterator[tuple[int, list[str]]]:
    """With one column there is nothing to separate, so a comma is text whether it was quoted or not."""
    index = start
    while index < len(lines):
        cell, span = lines[index].strip(), 1
        if cell.startswith('"'):
            if cell.count('"') % 2:
                span += next((ahead for ahead, line in enumerate(lines[index + 1 : index + 9], 1) if '"' in line), 0)
            match = _QUOTED.fullmatch(" ".join(lines[index : index + span]).strip())
            cell, span = (match[1].replace('""', '"'), span) if match else (cell, 1)
        yield index + 1, [cell]
        index += span
