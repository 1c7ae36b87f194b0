"""From the bytes that an editor or a spreadsheet saved to lines of plain text."""

import codecs
import re
import unicodedata

from facilitator.cards.entries import MAX_CARDS, Fault

_MAX_LINES = 2 * MAX_CARDS
"""Room for a blank line after every card."""

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_DOCUMENTS = {
    b"PK\x03\x04": "a spreadsheet or word processor file",
    b"\xd0\xcf\x11\xe0": "a spreadsheet or word processor file",
    b"{\\rtf": "a rich text file",
    b"%PDF-": "a PDF",
}
_LINE_END = re.compile(r"\r{0,2}\n|[\r\x85\u2028\u2029]")
_TERMINAL_ESCAPE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)")
# Controls, and marks that hide or reorder text. Joiners stay: some scripts and emoji are spelled with them.
_INVISIBLE = re.compile(
    r"[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ufffe\uffff]"
)
# No Western word has four accented letters in a row, but Cyrillic or Greek read as Windows-1252 does.
_OTHER_CODE_PAGE = re.compile(r"[\xc0-\xff]{4}|[a-z][ÕŽŠŸ](?:[a-z]|\b)")


def decode(data: bytes) -> list[str]:
    """The file's lines, in the file's own numbering, with nothing that a terminal would obey."""
    for signature, kind in _DOCUMENTS.items():
        if data.startswith(signature):
            raise Fault(None, f"this is {kind}; save it as plain text or CSV")
    if max(data.count(b"\n"), data.count(b"\r")) > _MAX_LINES:
        raise Fault(None, f"the file has over {_MAX_LINES:,} lines, and a deck holds at most {MAX_CARDS:,} cards")
    text = _text(data).rstrip("\0")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise Fault(line, "there is a zero byte here, so this is not text; save it as plain text or CSV")
    text = _INVISIBLE.sub("", _TERMINAL_ESCAPE.sub("", _LINE_END.sub("\n", text)))
    return unicodedata.normalize("NFC", text).split("\n")


def _text(data: bytes) -> str:
    if wide := _wide_encoding(data):
        try:
            return data.decode(wide)
        except UnicodeDecodeError:
            raise Fault(None, "the file is damaged or cut short; save it again as UTF-8") from None
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        # Line by line, because a file that two people added to can hold both encodings.
        lines = data.removeprefix(codecs.BOM_UTF8).splitlines()
        return "\n".join(_narrow_line(line, number) for number, line in enumerate(lines, 1))


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in the zero halves of its spaces, line ends and Latin letters.
    start = data[:4096].rstrip(b"\0")
    even, odd = start[0::2].count(0), start[1::2].count(0)
    if max(even, odd) > max(len(start) / 40, 8 * min(even, odd)):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _narrow_line(line: bytes, number: int) -> str:
    try:
        return line.decode("utf-8")
    except UnicodeDecodeError:
        text = line.decode("cp1252", errors="replace")
    if "\ufffd" in text or _OTHER_CODE_PAGE.search(text):
        raise Fault(number, "the text is not UTF-8, UTF-16 or Windows-1252; save the file as UTF-8")
    return text
