"""Fonts, and text fitted to a box. Text is drawn as it stands: nothing in it is markup."""

import unicodedata
from functools import cache
from typing import NamedTuple, cast

import fontpkg
from reportlab.lib.colors import Color
from reportlab.lib.textsplit import wordSplit
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

REGULAR, BOLD, DISPLAY = "FiraSans", "FiraSans-SemiBold", "LilitaOne"
"""Cards are set in BOLD, which has Latin, Greek and Cyrillic. DISPLAY is for our own headings only."""

NO_GLYPH = "?"
_LEADING = 1.17
_CAPITAL_HEIGHT = 0.69


class Box(NamedTuple):
    """In points, from the lower left corner."""

    x: float
    y: float
    width: float
    height: float


@cache
def register_fonts() -> None:
    for name, family, weight in ((REGULAR, "Fira Sans", 400), (BOLD, "Fira Sans", 600), (DISPLAY, "Lilita One", 400)):
        pdfmetrics.registerFont(TTFont(name, str(fontpkg.path(family, weight))))
    pdfmetrics.registerFontFamily(REGULAR, normal=REGULAR, bold=BOLD)


def missing_glyphs(text: str) -> set[str]:
    return {character for character in _inked(text) if ord(character) not in _glyphs()}


def label(canvas: Canvas, text: str, x: float, y: float, size: float, colour: Color, font: str = DISPLAY) -> None:
    """One line, with the middle of its capitals on the point."""
    canvas.setFillColor(colour)
    canvas.setFont(font, size)
    canvas.drawCentredString(x, y - size * _CAPITAL_HEIGHT / 2, text)


def fill(canvas: Canvas, text: str, box: Box, largest: float, colour: Color, font: str = BOLD) -> None:
    """Centred in the box, as large as fits."""
    text = "".join(character if ord(character) in _glyphs() else NO_GLYPH for character in _inked(text))
    size, lines = _fit(text, font, box, largest)
    step = size * _LEADING
    top = box.y + box.height / 2 + step * (len(lines) - 1) / 2
    for index, line in enumerate(lines):
        label(canvas, line, box.x + box.width / 2, top - index * step, size, colour, font)


@cache
def _glyphs() -> frozenset[int]:
    register_fonts()
    return frozenset(cast(TTFont, pdfmetrics.getFont(BOLD)).face.charToGlyph)


def _inked(text: str) -> str:
    """Without joiners and variation selectors, which leave no mark of their own."""
    return "".join(mark for mark in text if unicodedata.category(mark) != "Cf" and not "\ufe00" <= mark <= "\ufe0f")


def _fit(text: str, font: str, box: Box, size: float) -> tuple[float, list[str]]:
    # A long word shrinks the text, but only so far: past that it is broken instead.
    widest = max(pdfmetrics.stringWidth(word, font, 1) for word in text.split(" "))
    size = min(size, max(size / 2, 0.99 * box.width / widest))
    while len(lines := _wrap(text, font, size, box.width)) * size * _LEADING > box.height:
        size *= 0.95
    # The narrowest width that needs no more lines evens them out, and leaves no word alone on the last.
    width = box.width
    while (width := width * 0.95) > widest * size and len(narrower := _wrap(text, font, size, width)) == len(lines):
        lines = narrower
    return size, lines


def _wrap(text: str, font: str, size: float, width: float) -> list[str]:
    """At spaces, and then inside any word that is still too wide."""
    return [piece for line in simpleSplit(text, font, size, width) for _, piece in wordSplit(line, width, font, size)]
