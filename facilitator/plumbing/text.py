"""Bytes to text, for whatever people save or type."""

import codecs
import json
import re

from facilitator.plumbing.errors import BadInput

# Four accented letters in a row are Cyrillic or Greek, and "cafŽ" is an old Mac's: better refused than garbled.
_WESTERN = re.compile(rb"(?:(?![\xc0-\xff]{4}|(?<=[a-z])[\x8a\x8e\x9f\xd5])[^\r\n])++")
_WIDE_LETTERS = re.compile(rb"[^\0]\0[^\0]\0")


def _rest_of_line(error: UnicodeError) -> tuple[str, int]:
    """A deck that two people added to can hold lines of Windows-1252 among its UTF-8."""
    assert isinstance(error, UnicodeDecodeError)
    if error.encoding == "utf-8" and (rest := _WESTERN.match(error.object, error.start)):
        return rest[0].decode("cp1252"), rest.end()
    raise error


codecs.register_error("windows", _rest_of_line)


def decode(data: bytes) -> str:
    """Nothing is guessed from the words: a statistical detector takes the UTF-8 of "20°C" or "5€" for a code page."""
    encoding = json.detect_encoding(data)
    if encoding == "utf-8" and (letters := _WIDE_LETTERS.search(data)):  # Released decks may open with a bullet.
        encoding = "utf-16-be" if letters.start() % 2 else "utf-16-le"
    try:
        return data.decode(encoding, "windows")
    except UnicodeDecodeError:
        raise BadInput("this is not text in an encoding that can be read; save it as plain text in UTF-8") from None
