"""Which file in a folder holds which deck."""

import difflib
import os
import re
from collections.abc import Sequence
from enum import IntEnum
from itertools import pairwise
from pathlib import Path

from facilitator.cards.deck import Deck
from facilitator.plumbing.errors import BadInput

_READABLE = {".txt", ".csv", ".tsv", ".json"}
_DOCUMENTS = {".xlsx", ".xls", ".ods", ".numbers", ".docx", ".doc", ".odt", ".pages", ".rtf", ".md", ".html", ""}
# What Windows' hidden extensions, a second download and Google Sheets add to a name.
_ADDITIONS = re.compile(r"( - sheet ?\d+)?( ?\(\d+\))?(\.txt|\.csv)?$", re.IGNORECASE)
_SET_ASIDE = {"old", "backup", "bak", "draft", "unused", "original", "orig"}


class _Fit(IntEnum):
    """How plainly a file's name says that it holds a deck. Lower is plainer."""

    NAME = 0
    PART = 1
    """As a download is named: "Party cards - nouns"."""
    WORD = 2
    """Such as "party_nouns_v2", but also "ideas for nouns"."""


def find_decks(decks: Sequence[Deck], folder: Path) -> dict[Deck, Path]:
    try:
        files = sorted(path for path in folder.iterdir() if path.name[0] not in ".~" and not path.is_dir())
    except OSError as error:
        if os.path.isfile(folder):  # noqa: PTH113, since Path raises on a name that is too long
            raise BadInput(f"{folder} is a file; --decks takes the folder that holds it") from None
        raise BadInput(f"{folder}: cannot read the decks folder: {error.strerror}") from None
    named = [(*naming, path) for path in files if (naming := _naming(path, decks))]
    readable = sorted((fit, deck, path) for fit, deck, path in named if path.suffix.lower() in _READABLE)
    found: dict[Deck, Path] = {}
    fits: dict[Deck, _Fit] = {}
    for fit, deck, path in readable:
        if fits.setdefault(deck, fit) < fit:
            continue
        if deck in found:
            raise BadInput(f"{folder}: both {found[deck].name} and {path.name} hold {deck}; keep one")
        if fit == _Fit.WORD and readable[0][0] < fit:
            raise BadInput(f"{path}: if this is a deck, name it {deck}{path.suffix}; if not, move it elsewhere")
        if not path.is_file():
            raise BadInput(f"{path}: cannot read it: not an ordinary file")
        found[deck] = path
    # A file plainly meant as a deck must not give way to the bundled one without a word.
    for fit, deck, path in named:
        if deck not in found and fit < _Fit.WORD and path.suffix.lower() in _DOCUMENTS:
            raise BadInput(f"{path}: cannot read this kind of file; save it as {deck}.txt or {deck}.csv")
    missing = [deck for deck in decks if deck not in found]
    for path in files:
        if path.suffix.lower() in _READABLE and _SET_ASIDE.isdisjoint(_words(path.stem)):
            for name in difflib.get_close_matches(path.stem.casefold(), missing, n=1, cutoff=0.8):
                raise BadInput(f"{path}: no deck has this name; did you mean {name}{path.suffix.lower()}?")
    if not found:
        raise BadInput(f"{folder}: no decks here; name them {', '.join(decks)}, as .txt or .csv")
    return found


def _naming(path: Path, decks: Sequence[Deck]) -> tuple[_Fit, Deck] | None:
    stem = _ADDITIONS.sub("", path.stem)
    words = _words(stem)
    if not _SET_ASIDE.isdisjoint(words):
        return None
    # A download is named for the workbook and then the sheet, so the last part counts first.
    for fit, names in (
        (_Fit.PART if path.suffix.lower() == ".json" else _Fit.NAME, [stem]),
        (_Fit.PART, stem.split(" - ")[::-1]),
        (_Fit.WORD, [*words, *map("".join, pairwise(words))]),
    ):
        if deck := next((deck for name in names for deck in decks if deck.is_called(name)), None):
            return fit, deck
    return None


def _words(stem: str) -> list[str]:
    return [word.casefold() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+", stem)]
