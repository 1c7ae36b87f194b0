"""The improv game in print: rules, lead-ins, monkey wrenches and nouns."""

from functools import partial
from importlib.resources import files
from importlib.resources.abc import Traversable

from reportlab.lib.colors import Color, white
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from facilitator.cards.deck import Card, Decks, WrenchEffect
from facilitator.cards.printing import art
from facilitator.cards.printing.faces import LARGE_CARDS, RADIUS, inside, large_card, number_tab
from facilitator.cards.printing.leaflet import Leaflet
from facilitator.cards.printing.lettering import Box, fill, label
from facilitator.cards.printing.sheets import Grid, Piece, Sheets
from facilitator.games.improv import decks

DECKS = (decks.LEAD_INS, decks.WRENCHES, decks.NOUNS)
NOUNS = Grid(4, 8, 46.5 * mm, 31.25 * mm)

_EFFECTS = {None: "", WrenchEffect.SILENT: "SILENT", WrenchEffect.DISGUISE: "DISGUISED VOICES"}
_PRINT = files(__package__) / "print"
_BUBBLE, _STAR, _WRENCH = (_PRINT / f"{name}.svg" for name in ("bubble", "star", "wrench"))


def add_to(sheets: Sheets, piles: Decks) -> None:
    lead_ins, wrenches, nouns = (piles[deck] for deck in DECKS)
    contents = [
        f"<b>{len(lead_ins):,}</b> lead-ins",
        f"<b>{len(wrenches):,}</b> monkey wrenches",
        f"<b>{len(nouns):,}</b> nouns",
        "The rules, overleaf",
        "Bring slips of paper and pencils, and poker chips if you have them. The host keeps the accounts either way.",
    ]
    Leaflet(_PRINT, art.PLUM).begin(sheets, contents)
    sheets.cut("Lead-ins", LARGE_CARDS, _large_cards(lead_ins, "Lead-in", _BUBBLE, art.PLUM))
    sheets.cut("Monkey wrenches", LARGE_CARDS, _large_cards(wrenches, "Monkey wrench", _WRENCH, art.ORANGE))
    back = partial(_back, grid=NOUNS, name="Noun", icon=_STAR, colour=art.TEAL)
    sheets.cut("Nouns", NOUNS, [Piece(partial(_noun, card=card), back) for card in nouns])


def _large_cards(cards: tuple[Card, ...], name: str, icon: Traversable, colour: Color) -> list[Piece]:
    def front(canvas: Canvas, card: Card) -> None:
        band = large_card(canvas, card, colour, _EFFECTS[card.effect])
        y = band.y + band.height / 2
        for x in (band.x + 6 * mm, band.x + band.width - 6 * mm):
            art.draw(canvas, icon, x, y, 2.8 * mm, art.MUSTARD)
        label(canvas, name, band.x + band.width / 2, y, 13, white)

    back = partial(_back, grid=LARGE_CARDS, name=name, icon=icon, colour=colour)
    return [Piece(partial(front, card=card), back) for card in cards]


def _noun(canvas: Canvas, card: Card) -> None:
    box = inside(NOUNS)
    art.panel(canvas, box, RADIUS, None, art.TEAL)
    art.draw(canvas, _STAR, box.x + 3.6 * mm, box.y + box.height - 3.6 * mm, 1.9 * mm, art.MUSTARD)
    text = Box(box.x + 2 * mm, box.y + 6 * mm, box.width - 4 * mm, box.height - 11.5 * mm)
    fill(canvas, card.text, text, 19, art.INK)
    number_tab(canvas, card, box, art.TEAL)


def _back(canvas: Canvas, grid: Grid, name: str, icon: Traversable, colour: Color) -> None:
    """Pale, since there are hundreds of these and ink is dear."""
    box = inside(grid)
    x, y = grid.width / 2, grid.height * 0.6
    art.panel(canvas, box, RADIUS, art.tint(colour, 0.88), colour)
    art.disc(canvas, x, y, grid.height * 0.23, colour)
    art.draw(canvas, icon, x, y, grid.height * 0.16)
    label(canvas, name, x, grid.height * 0.22, grid.height * 0.14, colour)
