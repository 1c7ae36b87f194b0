"""The PDF as a whole."""

import io
from collections.abc import Callable, Sequence

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.pdfgen.canvas import Canvas

from facilitator.cards.deck import Card, Decks
from facilitator.cards.printing import lettering
from facilitator.cards.printing.sheets import Sheets

PAPERS = {"a4": A4, "letter": LETTER}
MAX_PRINTED = 3_000
"""Cards of one deck: 200 sheets at the worst."""


def unprintable(cards: Sequence[Card]) -> dict[int, set[str]]:
    """By card number, the characters that the font lacks."""
    return {card.number: missing for card in cards if (missing := lettering.missing_glyphs(card.text))}


def render(games: Sequence[Callable[[Sheets, Decks], None]], decks: Decks, paper: str) -> tuple[bytes, int]:
    """The PDF, and how many sheets it takes."""
    lettering.register_fonts()
    output = io.BytesIO()
    canvas = Canvas(output, pagesize=PAPERS[paper], invariant=True, lang="en")
    canvas.setTitle("Cards to print and cut out")
    canvas.setAuthor("facilitator")
    canvas.setSubject("Print on both sides, flipped on the long edge, at actual size")
    canvas.setViewerPreference("Duplex", "DuplexFlipLongEdge")
    canvas.setViewerPreference("PrintScaling", "None")
    in_order = {deck: tuple(sorted(cards, key=lambda card: card.number)) for deck, cards in decks.items()}
    sheets = Sheets(canvas, PAPERS[paper])
    for add_to in games:
        add_to(sheets, in_order)
    pages = canvas.getPageNumber() - 1
    canvas.save()
    return output.getvalue(), pages // 2
