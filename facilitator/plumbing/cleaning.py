"""A line as its writer saw it: nothing hidden, and nothing that a terminal would obey."""

import re
import unicodedata

# Colours, window titles, and what a terminal sends for an arrow key: "up" ends in an A, which would be a vote.
_TERMINAL_ESCAPE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|\x1bO[A-Z]|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)")
# Controls, and marks that hide or reorder text. Joiners stay: some scripts and emoji are spelled with them.
_INVISIBLE = re.compile(
    r"[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ufffe\uffff]"
)


def visible(line: str) -> str:
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", _TERMINAL_ESCAPE.sub("", line)))
