"""A card that was copied from a web page, a chat or a program, as the words that were on show there."""

import re

from facilitator.plumbing.text import visible

_BREAKS = "br|hr|p|div|ul|ol|li|table|tbody|tr|td|h[1-6]|blockquote"
_INLINE = "a|b|i|u|s|em|strong|span|font|small|big|sub|sup|mark|del|code|img"
_BREAK = re.compile(rf"</?(?:{_BREAKS})\b[^<>]*>", re.IGNORECASE)
_ANY_TAG = re.compile(r"<(?:style|script)\b[^<>]*>[^<]*|<[/!a-z][^<>]*>", re.IGNORECASE)
# Only tags that format text: "<your name>" and "<a friend>" are gaps to fill.
_KNOWN_TAG = re.compile(rf"</?(?:({_BREAKS})|{_INLINE})(?:\s+[\w-]+=[^<>]*|\s*/?)>", re.IGNORECASE)
_WRITTEN_BREAK = re.compile(r"(?:\\r)?\\n")
_WINDOWS_PATH = re.compile(r"\b[A-Z]:\\")
# "f***", "2*3*4" and "____" are no emphasis. A card that is all "*sigh*" is a stage direction.
_EMPHASIS = re.compile(
    r"(?<![^\W_]|[*\\])(?!^\*[^*]+\*$)(\*{1,3}|(?<!_)_{1,2})([\"“‘(]?[^\W_][^*_]*+)(?<!\s)\1(?![^\W_]|\*|(?<=_)_)"
)
_LINK = re.compile(r"\[([^\[\]]+)\]\(https?://[^\s()]*\)")
_ESCAPED = re.compile(r"\\([_*])")
_ANY_MARK = re.compile(r"[<&\\*_\[]")


def plain(text: str) -> str:
    """For text that does not say whether it is marked up."""
    if not _ANY_MARK.search(text):
        return text
    text = _KNOWN_TAG.sub(lambda tag: " " if tag[1] else "", text)
    if not _WINDOWS_PATH.search(text):
        text = _WRITTEN_BREAK.sub(" ", text)
    text = _EMPHASIS.sub(r"\2", _EMPHASIS.sub(r"\2", _LINK.sub(r"\1", text)))  # Italics may sit inside bold.
    return _without_entities(_ESCAPED.sub(r"\1", text)).strip()


def from_html(html: str) -> str:
    """Not by html.parser, which takes quadratic time over tags that never close."""
    return _without_entities(_ANY_TAG.sub("", _BREAK.sub(" ", html)))


def _without_entities(text: str) -> str:
    from ftfy.fixes import unescape_html  # html.unescape would make "cut©" of "cut&copy".

    # Twice, since pages often escape what was escaped already. An entity can spell a control character.
    return visible(unescape_html(unescape_html(text)))
