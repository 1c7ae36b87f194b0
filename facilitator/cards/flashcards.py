"""Decks exported from a flash-card program such as Anki, which describes its file in `#name:value` lines."""

import re
from collections.abc import Iterator
from itertools import count, takewhile

from facilitator.cards import markup, tables
from facilitator.cards.entries import Flaw, RawCard, has_words, quoted

_SETTING = re.compile(r"#(separator|html|tags|columns|notetype|deck|if matches|\w+ column):(.*)")
_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " "}
_QUOTED_OR_ENTITY = re.compile(r'"[^"]*+"|&#?\w++;')
_CLOZE = re.compile(r"\{\{c\d+::((?:(?!::)[^{}])*+)[^{}]*+\}\}")
_SOUND = re.compile(r"\[sound:[^\[\]]*\]")


def settings_at(lines: list[str]) -> int | None:
    """The line on which an export's settings begin, allowing for a title above them."""
    return next((number for number, line in enumerate(lines[:20], 1) if _SETTING.match(line)), None)


def read_flashcards(lines: list[str], first: int) -> Iterator[RawCard]:
    """The front of each note is the card."""
    given = list(filter(None, takewhile(bool, map(_SETTING.match, lines[first - 1 :]))))
    settings = {match[1]: match[2].strip(" ").rstrip("\t,;") or match[2][:1] for match in given}
    named = settings.get("separator", "tab")
    if len(separator := _SEPARATORS.get(named.lower(), named)) != 1 or separator == '"':
        raise Flaw(None, f"the separator {quoted(named)} is unknown; use {', '.join(_SEPARATORS)}")
    above = first - 1 + len(given)
    separator = _in_use(separator, lines[above:])
    bookkeeping = {value for name, value in settings.items() if name.endswith(" column")}
    front = next(column for column in count() if str(column + 1) not in bookkeeping)
    for line, cells in tables.rows(lines, tables.Header(above, separator, ())):
        if not any(map(has_words, cells)):
            continue
        text = "".join(cells[front : front + 1])
        if settings.get("html", "").lower() == "true":
            text = markup.from_html(text)
        yield RawCard(line, _CLOZE.sub(r"\1", _SOUND.sub(" ", text)))


def _in_use(declared: str, lines: list[str]) -> str:
    """A spreadsheet saves an export with its own separator, and leaves the line that names the old one."""
    notes = list(filter(has_words, _QUOTED_OR_ENTITY.sub("x", "\n".join(lines)).split("\n")))

    def splits_most(separator: str) -> bool:
        # In a sentence, a space follows a comma or a semicolon.
        unspaced = re.compile(rf"{re.escape(separator)}(?! |(?<=\d,)\d{{3}}\b)")
        return 2 * sum(unspaced.search(note) is not None for note in notes) > len(notes)

    return next(filter(splits_most, (declared, *"\t;,|")), declared)
