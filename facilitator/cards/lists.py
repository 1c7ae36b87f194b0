"""Decks written one card a line: plain, numbered or bulleted, perhaps under a title."""

import difflib
import re
from itertools import count, pairwise

from facilitator.cards import markup
from facilitator.cards.deck import Deck, WrenchEffect
from facilitator.cards.entries import Flaw, RawCard, is_filler, quoted
from facilitator.cards.tables import COLUMN_NAME, TIGHT

_TITLE_LINES = 3
_HEADING = re.compile(r"#\s+(?!\d)|##+\s|<h[1-6]\b")
_ALL_BOLD = re.compile(r"\*\*[^*]+\*\*")
_ENDS_A_SENTENCE = re.compile(r"[.!?](?:\s|$)")
_UNDERLINE = re.compile(r"={3,}|-{3,}")
# U+F0B7 and U+F0A7 are Word's bullets, and "o" with a tab is its second level.
_BULLET = re.compile(r"(?:[-*+–—]\s+|[•◦▪▫■□●○‣⁃·☐➢►\uf0b7\uf0a7]\s*|o\t)(?:\[[ xX]\]\s+)?")
_TIGHT_BULLET = re.compile(r"-(?=[^\W\d])|\*(?=[^\W\d][^*]*$)|[a-z][.)]\s+")
# "3.5 stars", "7:30 meetings" and "5-minute jobs" are cards, not numbers.
_NUMBERED = re.compile(r"[#(\[]?([0-9]{1,9})(?:\s?[.:](?![0-9])\)?|[)\]]|\s*[-–—](?=\s)|\t)\s*")
_BARELY_NUMBERED = re.compile(r"#?([0-9]{1,9})\s+")
_TAG = re.compile(r"[\[(\t]\s*(\w+)\s*[\])]?$")
_CODE = re.compile(r"""^["'].*["'],$|[=:] ?[\[{](?:$|["'])|^[\[{]["']""")
_GLOSS = re.compile(r"[\t|—]|\s[-–=]\s|:\s|[,;](?!\d)|\s\(")
_ONE_A_LINE = 'write one card a line, or name the columns in a first line, with "text" over the cards'


def read_list(lines: list[str], deck: Deck) -> list[RawCard]:
    texts = ("" if is_heading(line) else markup.plain(line.strip()) for line in lines)
    entries = [RawCard(number, text) for number, text in enumerate(texts, 1) if not is_filler(text)]
    _refuse_structure(entries, lines)
    if entries and _is_title(entries[0], lines, deck):
        del entries[0]
    entries = _without_numbers(_without_bullets(_without_asides(entries, lines)))
    entries = [entry for entry in entries if not is_filler(entry.text)]
    if deck.effect_of:
        entries = [_with_effect(entry) for entry in entries]
    if deck.terse:
        entries = _without_definitions(entries)
    _refuse_columns(entries)
    return entries


def is_heading(line: str) -> bool:
    return bool(_HEADING.match(line.strip()))


def _is_item(entry: RawCard) -> bool:
    return bool(_BULLET.match(entry.text) or _NUMBERED.match(entry.text))


def _refuse_structure(entries: list[RawCard], lines: list[str]) -> None:
    outer = None
    for entry in entries:
        if _CODE.search(entry.text):
            raise Flaw(entry.line, f"{quoted(entry.text)} looks like program code; write the cards alone, one a line")
        if _is_item(entry):
            line = lines[entry.line - 1].expandtabs()
            indent = len(line) - len(line.lstrip())
            if outer is not None and indent > outer + 1 and _BULLET.match(entry.text):
                cause = "is in a list within a list, so either may hold the cards; keep one level"
                raise Flaw(entry.line, f"{quoted(entry.text)} {cause}")
            outer = indent


def _refuse_columns(entries: list[RawCard]) -> None:
    all_split = len(entries) > 1 and all(TIGHT.search(entry.text.rstrip(",;")) for entry in entries)
    for entry in entries:
        if all_split or "\t" in entry.text.strip():
            raise Flaw(entry.line, f"{quoted(entry.text)} is in columns, and any may be the card; {_ONE_A_LINE}")


def _is_title(first: RawCard, lines: list[str], deck: Deck) -> bool:
    """Nothing sets a title apart in a plain list, so it takes a clear sign: "Bank statements" is a card."""
    if _is_item(first):
        return False
    if COLUMN_NAME.fullmatch(first.text) and not deck.terse:
        return True
    if deck.is_called(first.text) or first.text.casefold() == "what annoys you the most?":
        return True
    below, _, further = [line.strip() for line in [*lines[first.line : first.line + 3], "", "", ""][:3]]
    if _UNDERLINE.fullmatch(below) and not _UNDERLINE.fullmatch(further):
        return True
    stands_apart, introduces = not below and bool(further), first.text.endswith(":")
    if any(deck.is_called(word) for word in first.text.split()):
        return stands_apart or introduces
    return stands_apart and introduces and not deck.chatty


def _without_asides(entries: list[RawCard], lines: list[str]) -> list[RawCard]:
    """The headings of a marked list's sections, and a closing remark such as a chatbot adds."""
    items = [_is_item(entry) for entry in entries]
    if not any(items):
        return entries

    def has_gap_above(entry: RawCard) -> bool:
        return is_filler(lines[entry.line - 2])

    def heads(entry: RawCard, item: RawCard) -> bool:
        if entry.text.endswith(":") or _ALL_BOLD.fullmatch(lines[entry.line - 1].strip()):
            return True
        if number := _NUMBERED.match(item.text):
            return int(number[1]) == 1
        return has_gap_above(entry) and not has_gap_above(item)

    asides = {at for at in range(len(items) - 1) if items[at + 1] and not items[at] and heads(*entries[at : at + 2])}
    end = len(items) - items[::-1].index(True)
    tail = entries[end:]
    if 0 < len(tail) <= _TITLE_LINES and has_gap_above(tail[0]) and _ENDS_A_SENTENCE.search(tail[-1].text):
        asides.update(range(end, len(items)))
    if sum(items) * 2 <= len(items) - len(asides):
        return entries
    return [entry for at, entry in enumerate(entries) if at not in asides]


def _title_length(marks: list[re.Match[str] | None]) -> int | None:
    """How many lines stand above a list, or None if most lines carry no mark and so there is no list."""
    marked = len(marks) - marks.count(None)
    if marked * 2 <= len(marks):
        return None
    above = next(index for index, mark in enumerate(marks) if mark)
    return above if above <= _TITLE_LINES else 0


def _without_bullets(entries: list[RawCard]) -> list[RawCard]:
    marks = [_BULLET.match(entry.text) for entry in entries]
    tight = [mark or _TIGHT_BULLET.match(entry.text) for mark, entry in zip(marks, entries, strict=True)]
    title = _title_length(tight)
    if title is not None:
        marks = tight
    bare = [
        RawCard(entry.line, entry.text[mark.end() :]) if mark else entry
        for mark, entry in zip(marks, entries, strict=True)
    ]
    return bare[title:]


def _without_numbers(entries: list[RawCard]) -> list[RawCard]:
    marks = [_NUMBERED.match(entry.text) for entry in entries]
    title = _title_length(marks)
    if title is None:
        # With only a space after it a number may be part of the card ("3 blind mice"), unless they count up.
        marks = [_BARELY_NUMBERED.match(entry.text) for entry in entries]
        title = _title_length(marks)
        numbers = [int(mark[1]) for mark in marks if mark]
        if title is None or len(numbers) < 2 or any(after != before + 1 for before, after in pairwise(numbers)):
            return entries
    # Sections may each count from 1, and Markdown lets every item be "1." The cards are then counted straight through.
    numbers = [int(mark[1]) for mark in marks if mark]
    restarts = 1 in numbers[1:] and all(after in (1, before + 1) for before, after in pairwise(numbers))
    through = count(1)
    return [
        RawCard(entry.line, entry.text[mark.end() :], str(next(through)) if restarts else mark[1]) if mark else entry
        for mark, entry in zip(marks[title:], entries[title:], strict=True)
    ]


def _without_definitions(entries: list[RawCard]) -> list[RawCard]:
    """A vocabulary list gives its terms. "Animals: walrus, cat" is no such list, and nor is one of translations."""
    marks = [_GLOSS.search(entry.text.rstrip(",;")) for entry in entries]
    title = _title_length(marks)
    if title is None or len(entries) < 2:
        return entries
    rows = [(entry, _GLOSS.split(entry.text, maxsplit=2)) for entry in entries[title:]]
    if COLUMN_NAME.fullmatch(rows[0][1][0]) and len(rows[0][0].text.split()) < 4:
        del rows[0]
    terms = [entry._replace(text=parts[0]) for entry, parts in rows]
    defined = sum(len(parts[1].split()) > max(2, len(parts[0].split())) for _, parts in rows if parts[1:])
    distinct = len({term.text for term in terms})
    quoting = any(entry.text.startswith('"') or entry.text.count('"') % 2 for entry in entries)
    if defined * 2 <= len(terms) or distinct * 10 < len(terms) * 9 or quoting:
        first = entries[title]
        raise Flaw(first.line, f"{quoted(first.text)} has several parts, and any may be the card; {_ONE_A_LINE}")
    return terms


def _with_effect(entry: RawCard) -> RawCard:
    """Reads "No talking! [silent]". A near miss counts as an effect too, so that the typo is reported."""
    tag = _TAG.search(entry.text, max(0, len(entry.text) - 20))
    if tag and difflib.get_close_matches(tag[1].casefold(), list(WrenchEffect), cutoff=0.8):
        return entry._replace(text=entry.text[: tag.start()], effect=tag[1])
    return entry
