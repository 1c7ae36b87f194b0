"""Grumpy Old Men in print: rules, board, vote cards, tokens and statements."""

from functools import partial
from importlib.resources import files
from importlib.resources.abc import Traversable
from itertools import zip_longest
from typing import NamedTuple

from reportlab.lib.colors import Color, HexColor, white
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from facilitator.cards.deck import Card, Decks
from facilitator.cards.printing import art
from facilitator.cards.printing.faces import LARGE_CARDS, RADIUS, inside, large_card
from facilitator.cards.printing.leaflet import Leaflet
from facilitator.cards.printing.lettering import BOLD, REGULAR, Box, fill, label
from facilitator.cards.printing.sheets import HEIGHT, WIDTH, Grid, Piece, Sheets, placed
from facilitator.games.grumpy.decks import STATEMENTS

DECKS = (STATEMENTS,)
VOTES = Grid(3, 4, 48 * mm, 62 * mm)
TOKENS = Grid(8, 8, 23 * mm, 23 * mm)

_PRINT = files(__package__) / "print"
_LEAFLET = Leaflet(_PRINT, art.BRICK)


class Suit(NamedTuple):
    """One player's pieces. The symbols differ whichever way up a token lies, for those who see colours alike."""

    colour: Color
    symbol: Traversable
    contrast: Color = white


_SUITS = (
    Suit(HexColor("#d1302b"), _PRINT / "heart.svg"),
    Suit(HexColor("#1565b8"), _PRINT / "circle.svg"),
    Suit(HexColor("#f5c518"), _PRINT / "star.svg", art.INK),
    Suit(HexColor("#16884f"), _PRINT / "triangle.svg"),
    Suit(HexColor("#f07f13"), _PRINT / "square.svg", art.INK),
    Suit(HexColor("#6f3aa8"), _PRINT / "moon.svg"),
    Suit(HexColor("#7fd0ee"), _PRINT / "cross.svg", art.INK),
    Suit(art.INK, _PRINT / "bolt.svg"),
)


def add_to(sheets: Sheets, decks: Decks) -> None:
    faces = [partial(_statement, card=card) for card in decks[STATEMENTS]]
    statements = [Piece(front, back) for front, back in zip_longest(faces[0::2], faces[1::2])]
    votes = [
        Piece(partial(_vote, suit=suit, letter=letter), partial(_vote_back, suit=suit))
        for suit in _SUITS
        for letter in "ABC"
    ]
    tokens = [
        Piece(partial(_token, suit=suit, value=value), partial(_token_back, suit=suit))
        for suit in _SUITS
        for value in range(8)
    ]
    contents = [
        f"<b>{len(faces):,}</b> statements, two to a card",
        f"<b>{len(votes)}</b> vote cards",
        f"<b>{len(tokens)}</b> tokens in eight colors",
        "The board, and the rules overleaf",
    ]
    _LEAFLET.begin(sheets, contents)
    sheets.whole("Board", Piece(_board, None))
    sheets.cut("Vote cards", VOTES, votes)
    sheets.cut("Tokens", TOKENS, tokens)
    sheets.cut("Statements", LARGE_CARDS, statements)


def _statement(canvas: Canvas, card: Card) -> None:
    band = large_card(canvas, card, art.BRICK)
    y = band.y + band.height / 2
    art.draw(canvas, _LEAFLET.emblem, band.x + 5.5 * mm, y, 3.5 * mm)
    label(canvas, _LEAFLET.tagline, band.x + band.width / 2 + 4 * mm, y, 10.5, white)


def _vote(canvas: Canvas, suit: Suit, letter: str) -> None:
    box = inside(VOTES)
    x = VOTES.width / 2
    art.banded(canvas, box, RADIUS, 13 * mm, suit.colour)
    art.draw(canvas, suit.symbol, x, box.y + box.height - 6.3 * mm, 4.2 * mm, suit.contrast)
    label(canvas, letter, x, box.y + 22.5 * mm, 110, suit.colour)  # Black would show through the back.


def _vote_back(canvas: Canvas, suit: Suit) -> None:
    x, y = VOTES.width / 2, 37 * mm
    art.sunburst(canvas, inside(VOTES), RADIUS, suit.colour, x, y)
    art.draw(canvas, suit.symbol, x, y, 12 * mm, suit.contrast)
    label(canvas, "Vote card", x, 14 * mm, 21, suit.contrast)


def _token(canvas: Canvas, suit: Suit, value: int) -> None:
    middle = TOKENS.width / 2
    art.disc(canvas, middle, middle, 10 * mm, suit.colour)
    art.disc(canvas, middle, middle + 2.3 * mm, 6.5 * mm, white)
    label(canvas, str(value), middle, middle + 2.3 * mm, 31, art.INK)
    art.draw(canvas, suit.symbol, middle, middle - 7 * mm, 2.2 * mm, suit.contrast)


def _token_back(canvas: Canvas, suit: Suit) -> None:
    middle = TOKENS.width / 2
    art.disc(canvas, middle, middle, 10 * mm, suit.colour)
    art.draw(canvas, suit.symbol, middle, middle, 6 * mm, suit.contrast)


def _board(canvas: Canvas) -> None:
    width, height = HEIGHT, WIDTH
    with placed(canvas, WIDTH, 0, angle=90):
        art.panel(canvas, Box(0, 0, width, height), 7 * mm, art.CREAM, art.BRICK)
        band = Box(5 * mm, height - 47 * mm, width - 10 * mm, 42 * mm)
        y = band.y + band.height / 2
        art.sunburst(canvas, band, 4 * mm, art.BRICK, 30 * mm, y)
        art.disc(canvas, 30 * mm, y, 18 * mm, art.MUSTARD)
        art.draw(canvas, _LEAFLET.emblem, 30 * mm, y, 15 * mm)
        label(canvas, _LEAFLET.title, 146 * mm, y + 6 * mm, 58, white)
        label(canvas, _LEAFLET.tagline, 146 * mm, y - 11 * mm, 19, art.CREAM, BOLD)
        for index, letter in enumerate("ABC"):
            _slot(canvas, letter, width / 2 + (index - 1) * 80 * mm)
        _pile(canvas, Box(9 * mm, 8 * mm, 112 * mm, 34 * mm), winners=True)
        _pile(canvas, Box(129 * mm, 8 * mm, 112 * mm, 34 * mm), winners=False)


def _slot(canvas: Canvas, letter: str, x: float) -> None:
    art.panel(canvas, Box(x - 36 * mm, 49 * mm, 72 * mm, 83 * mm), 5 * mm, art.MUSTARD)
    label(canvas, letter, x, 120 * mm, 58, art.INK)
    place = Box(x - 33 * mm, 53 * mm, 66 * mm, 54 * mm)
    art.panel(canvas, place, RADIUS, white)
    label(canvas, "Lay a statement here", x, place.y + place.height / 2, 11, art.tint(art.INK, 0.5), REGULAR)


def _pile(canvas: Canvas, box: Box, *, winners: bool) -> None:
    """Points off the board: eight rounds of cards would not fit on it."""
    colour = art.TEAL if winners else art.INK
    art.panel(canvas, box, 4 * mm, white, colour)
    y = box.y + box.height / 2
    x = box.x + 14 * mm if winners else box.x + box.width - 14 * mm
    art.disc(canvas, x, y, 9 * mm, colour)
    label(canvas, "←" if winners else "→", x, y, 36, white, BOLD)
    text = Box(box.x + (27 if winners else 5) * mm, box.y + 4 * mm, box.width - 32 * mm, 12 * mm)
    label(canvas, "Winners’ side" if winners else "Discard pile", text.x + text.width / 2, y + 7 * mm, 26, colour)
    if winners:
        note = "Cards with the most votes go this way, each with its tokens on top, values hidden."
    else:
        note = "The other cards and their tokens go this way. Nobody ever sees those values."
    fill(canvas, note, text, 11, art.INK, REGULAR)
