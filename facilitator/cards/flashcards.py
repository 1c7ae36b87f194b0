"""Decks exported from a flash-card program such as Anki, which describes its file in `#name:value` lines."""

import re
from collections.abc import Iterator
from itertools import count, takewhile

from facilitator.cards import markup, tables
from facilitator.cards.entries import Flaw, RawCard, has_words, quoted

_SETTING = re.compile(r"#(separator|html|tags|columns|notetype|deck|if matches|\w+ column):(.*)")
_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " "}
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
    bookkeeping = {value for name, value in settings.items() if name.endswith(" column")}
    front = next(column for column in count() if str(column + 1) not in bookkeeping)
    for line, cells in tables.rows(lines, tables.Header(first - 1 + len(given), separator, ())):
        if not any(map(has_words, cells)):
            continue
        text = "".join(cells[front : front + 1])
        if settings.get("html", "").lower() == "true":
            text = markup.from_html(text)
        yield RawCard(line, _CLOZE.sub(r"\1", _SOUND.sub(" ", text)))
