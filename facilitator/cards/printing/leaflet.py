"""Each game's first sheet: a cover that says how to print the set, and the rules on its back."""

import tomllib
from collections.abc import Mapping, Sequence
from functools import partial
from importlib.resources.abc import Traversable

from reportlab.lib.colors import Color, white
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, Frame, KeepInFrame, Paragraph

from facilitator.cards.printing import art
from facilitator.cards.printing.lettering import BOLD, DISPLAY, REGULAR, Box, label
from facilitator.cards.printing.sheets import HEIGHT, WIDTH, Piece, Sheets

Column = Mapping[str, Sequence[str]]
"""Headings with their paragraphs, in reportlab's markup. Never a card's text."""

_MAKING = (
    "Print on <b>both sides</b>, flipped on the <b>long edge</b>, at <b>actual size</b>.",
    "Use the thickest paper your printer takes, so that nothing shows through.",
    "Cut from the side that has the marks.",
)


class Leaflet:
    def __init__(self, folder: Traversable, colour: Color) -> None:
        self._words = tomllib.loads((folder / "leaflet.toml").read_text(encoding="utf-8"))
        self.title, self.tagline = self._words["title"], self._words["tagline"]
        self.colour, self.emblem = colour, folder / "emblem.svg"

    def begin(self, sheets: Sheets, contents: Sequence[str]) -> None:
        sheets.begin(self.title)
        sheets.whole("Rules", Piece(partial(self._cover, contents=contents), self._rules))

    def _cover(self, canvas: Canvas, contents: Sequence[str]) -> None:
        middle, foot = WIDTH / 2, 68 * mm
        art.sunburst(canvas, Box(0, foot, WIDTH, HEIGHT - foot), 6 * mm, self.colour, middle, 183 * mm)
        self._badge(canvas, middle, 183 * mm, 52 * mm)
        label(canvas, self.title, middle + 2, 110 * mm - 2.5, 62, art.INK)
        label(canvas, self.title, middle, 110 * mm, 62, white)
        label(canvas, self.tagline, middle, 92 * mm, 20, art.CREAM, BOLD)
        label(canvas, "3 to 8 players  ·  hosted aloud by facilitator", middle, 78 * mm, 11, art.CREAM, REGULAR)
        self._columns(canvas, ({"In this set": contents}, {"Making it": _MAKING}), foot - 8 * mm, 11)

    def _rules(self, canvas: Canvas) -> None:
        band = Box(0, HEIGHT - 30 * mm, WIDTH, 30 * mm)
        middle = band.y + band.height / 2
        art.sunburst(canvas, band, 5 * mm, self.colour, 18 * mm, middle)
        self._badge(canvas, 18 * mm, middle, 12 * mm)
        label(canvas, self.title, WIDTH / 2, middle + 4 * mm, 34, white)
        label(canvas, "How to play", WIDTH / 2, middle - 7.5 * mm, 13, art.CREAM, BOLD)
        self._columns(canvas, (self._words["left"], self._words["right"]), band.y - 7 * mm, self._words["type_size"])

    def _badge(self, canvas: Canvas, x: float, y: float, radius: float) -> None:
        art.disc(canvas, x, y, radius, art.MUSTARD)
        art.draw(canvas, self.emblem, x, y, radius * 0.84)

    def _columns(self, canvas: Canvas, columns: tuple[Column, Column], top: float, size: float) -> None:
        body = ParagraphStyle("body", fontName=REGULAR, fontSize=size, leading=size * 1.36, textColor=art.INK)
        body.spaceAfter = size / 2
        heading = ParagraphStyle("heading", body, fontName=DISPLAY, fontSize=size * 1.5, textColor=self.colour)
        heading.leading, heading.spaceBefore = size * 1.6, size * 1.4
        width = WIDTH / 2 - 5 * mm
        for x, column in zip((0, WIDTH - width), columns, strict=True):
            story: list[Flowable] = []
            for title, paragraphs in column.items():
                story += [Paragraph(title, heading), *(Paragraph(text, body) for text in paragraphs)]
            Frame(x, 0, width, top, 0, 0, 0, 0).addFromList([KeepInFrame(width, top, story)], canvas)
