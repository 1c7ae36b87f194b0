"""Text as its writer saw it, from whatever people save or type."""

import re

from facilitator.plumbing.errors import BadInput

# What ftfy leaves in: window titles, keys such as "up" (it ends in an A, which would be a vote), and marks that hide or
# reorder text. Joiners stay: some scripts and emoji are spelled with them.
_TERMINAL_ESCAPE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|\x1bO[A-Z]|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)")
_HIDDEN = re.compile(r"[\x80-\x9f\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufffe\uffff]")


def decode(data: bytes) -> str:
    import ftfy  # Slow to import, and many commands read no file.

    try:
        return ftfy.guess_bytes(data)[0].removeprefix("\ufeff")
    except UnicodeDecodeError:
        raise BadInput("the text is cut short or damaged; save it as plain text in UTF-8") from None


def visible(line: str) -> str:
    """Mends a line that was decoded along with others in another encoding, and drops what a terminal would obey."""
    if line.isascii() and line.isprintable():
        return line
    import ftfy

    # In short pieces, since putting a pile of accents in order takes quadratic time.
    config = ftfy.TextFixerConfig(
        unescape_html=False, uncurl_quotes=False, fix_character_width=False, max_decode_length=1000, explain=False
    )
    return _HIDDEN.sub("", ftfy.fix_text(_TERMINAL_ESCAPE.sub("", line), config))
