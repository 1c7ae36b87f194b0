"""A deck file's text as clean lines."""

import re

from facilitator.cards.entries import MAX_CARD_LENGTH, MAX_CARDS, Flaw
from facilitator.plumbing.cleaning import visible

MAX_LINES = 2 * MAX_CARDS
"""Room for a blank line after every card."""
MAX_LINE_LENGTH = 131_072
"""Room for columns of notes. The csv module takes no longer cell."""

_LINE_END = re.compile(r"\r{0,2}\n|[\r\x85\u2028\u2029]")
# A code fence that was copied along with the list, and Excel's note of its separator.
_WRAPPING = re.compile(r'\s*(?:```\w*|"?sep=."?)\s*')
_NOT_PLAIN = re.compile(r"\0|\A(?:\{\\rtf|%PDF-)")


def clean_lines(text: str) -> list[str]:
    lines = _LINE_END.split(text.rstrip("\0"), maxsplit=MAX_LINES + 1)
    if len(lines) > MAX_LINES + 1:
        raise Flaw(None, f"the file has over {MAX_LINES:,} lines, and a deck holds at most {MAX_CARDS:,} cards")
    for number, line in enumerate(lines, 1):
        if _NOT_PLAIN.search(line):
            raise Flaw(number, "this is not plain text; save it as plain text or CSV")
        if len(line) > MAX_LINE_LENGTH:
            raise Flaw(number, f"the line has {len(line):,} characters and the most for a card is {MAX_CARD_LENGTH}")
    return ["" if _WRAPPING.fullmatch(line) else line for line in map(visible, lines)]
