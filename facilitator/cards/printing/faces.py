"""What the two games' pieces have in common."""

from reportlab.lib.colors import Color, white
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from facilitator.cards.deck import Card
from facilitator.cards.printing import art
from facilitator.cards.printing.lettering import BOLD, Box, fill, label
from facilitator.cards.printing.sheets import Grid

LARGE_CARDS = Grid(3, 5, 62 * mm, 50 * mm)
RADIUS = 3 * mm
BAND = 8.5 * mm
_BORDER = 2.2 * mm


def inside(grid: Grid) -> Box:
    """A piece less its white border, which hides a crooked cut or a printer's two sides being out of true."""
    return Box(_BORDER, _BORDER, grid.width - 2 * _BORDER, grid.height - 2 * _BORDER)


def large_card(canvas: Canvas, card: Card, colour: Color, note: str = "") -> Box:
    """Gives the band across the top, for the caller to letter."""
    box = inside(LARGE_CARDS)
    art.banded(canvas, box, RADIUS, BAND, colour)
    foot = 7 * mm
    text = Box(box.x + 3 * mm, box.y + foot, box.width - 6 * mm, box.height - BAND - foot - 1.2 * mm)
    fill(canvas, card.text, text, 15, art.INK)
    number_tab(canvas, card, box, colour)
    canvas.setFillColor(colour)
    canvas.setFont(BOLD, 7.5)
    canvas.drawString(box.x + 3 * mm, box.y + 2.4 * mm, note)
    return Box(box.x, box.y + box.height - BAND, box.width, BAND)


def number_tab(canvas: Canvas, card: Card, box: Box, colour: Color) -> None:
    """Large enough to read out across a dim table."""
    number = str(card.number)
    width, height = 4.5 * mm + 2.2 * mm * max(len(number), 2), 5.6 * mm
    x = box.x + box.width - width
    art.panel(canvas, Box(x, box.y, width, height), height / 2, colour)
    label(canvas, number, x + width / 2, box.y + height / 2, 11, white, BOLD)
