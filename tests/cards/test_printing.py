"""The PDF as a viewer sees it, through PDFium."""

import re
from collections import Counter
from importlib import import_module

import numpy as np
import pypdfium2
import pytest

from facilitator.cards.deck import Card
from facilitator.cards.printing import document
from facilitator.cards.printing.faces import LARGE_CARDS
from facilitator.games.catalogue import CATALOGUE
from facilitator.games.grumpy import printing as grumpy
from facilitator.games.grumpy.decks import STATEMENTS
from facilitator.games.improv import printing as improv
from facilitator.games.improv.decks import LEAD_INS, NOUNS, WRENCHES

MM = 72 / 25.4
HEADING = "What annoys you the most?"


def render_games(games, *arguments):
    return document.render([import_module(CATALOGUE[game].printing).add_to for game in games], *arguments)


def opened(games, decks, paper="a4"):
    return pypdfium2.PdfDocument(render_games(games, decks, paper)[0])


@pytest.fixture(scope="module", params=["a4", "letter"])
def pdf(request, bundled):
    return opened(["grumpy", "improv"], bundled, request.param)


one_paper = pytest.mark.parametrize("pdf", ["a4"], indirect=True, scope="module")
"""For what is inside a piece, which the paper does not change."""


def sheets(pdf, title):
    pages = list(pdf)
    caption = re.compile(rf"·\s+{title}\s+·")
    pairs = zip(pages[0::2], pages[1::2], strict=True)
    return [(front, back) for front, back in pairs if caption.search(front.get_textpage().get_text_range())]


def places(page, grid):
    """Left, bottom, right and top of each piece on a front, in reading order."""
    width, height = page.get_size()
    left, top = (width - grid.columns * grid.width) / 2, (height + grid.rows * grid.height) / 2
    for row in range(grid.rows):
        for column in range(grid.columns):
            x, y = left + column * grid.width, top - row * grid.height
            yield x, y - grid.height, x + grid.width, y


def behind(page, box):
    """Where a place on the front lies on the back, once the sheet is turned on its long edge."""
    left, bottom, right, top = box
    return page.get_width() - right, bottom, page.get_width() - left, top


def words(page, box):
    return " ".join(page.get_textpage().get_text_bounded(*box).replace("\x02", "-").split())


def pieces(pdf, title, grid):
    both = [
        (words(front, box), words(back, behind(back, box)))
        for front, back in sheets(pdf, title)
        for box in places(front, grid)
    ]
    return [piece for piece in both if any(piece)]


def pixels(page, box):
    left, bottom, right, top = box
    crop = (left, bottom, page.get_width() - right, page.get_height() - top)
    return np.asarray(page.render(scale=3, crop=crop).to_pil().convert("RGB")).astype(int)


def main_colour(image):
    colours = Counter(map(tuple, image[::3, ::3].reshape(-1, 3)))
    del colours[255, 255, 255]
    return colours.most_common(1)[0][0]


@pytest.mark.slow
def test_each_statement_is_behind_its_partner(pdf, bundled):
    faces = [f"{card.text} {card.number} {HEADING}" for card in bundled[STATEMENTS]]
    assert pieces(pdf, "Statements", LARGE_CARDS) == list(zip(faces[0::2], faces[1::2], strict=True))


@pytest.mark.slow
def test_held_to_the_light_the_two_sides_coincide(pdf):
    front, back = sheets(pdf, "Statements")[0]
    edges = []
    for page in (front, back):
        image = np.asarray(page.render(scale=4).to_pil().convert("RGB")).astype(int)
        coloured = image[..., 0] - image[..., 2] > 60
        coloured = coloured[:, ::-1] if page is back else coloured
        edges.append([np.flatnonzero(np.diff(coloured.any(axis))) for axis in (0, 1)])
    for ours, theirs, cards in zip(*edges, (3, 5), strict=True):
        assert len(ours) == len(theirs) == 2 * cards
        assert np.abs(ours - theirs).max() <= 2  # Pixels of 0.09 mm.


@pytest.mark.parametrize(
    ("deck", "title", "grid", "back"),
    [
        (LEAD_INS, "Lead-ins", LARGE_CARDS, "Lead-in"),
        (WRENCHES, "Monkey wrenches", LARGE_CARDS, "Monkey wrench"),
        (NOUNS, "Nouns", improv.NOUNS, "Noun"),
    ],
)
@one_paper
def test_every_improv_card_has_its_number_and_a_back(pdf, bundled, deck, title, grid, back):
    for card, piece in zip(bundled[deck], pieces(pdf, title, grid), strict=True):
        assert piece[0].startswith(card.text) and str(card.number) in piece[0].split()
        assert ("SILENT" in piece[0]) == (card.effect == "silent")
        assert piece[1] == back


@pytest.mark.slow
@one_paper
def test_each_player_has_three_votes_with_backs_of_the_same_colour(pdf):
    assert pieces(pdf, "Vote cards", grumpy.VOTES) == [(letter, "Vote card") for letter in "ABC"] * 8
    colours = Counter()
    for front, back in sheets(pdf, "Vote cards"):
        for box in places(front, grumpy.VOTES):
            colour = main_colour(pixels(front, box))
            assert (pixels(back, behind(back, box)) == colour).all(axis=2).mean() > 0.2
            colours[colour] += 1
    assert list(colours.values()) == [3] * 8


@one_paper
def test_tokens_hide_their_value_and_differ_in_symbol_as_well_as_colour(pdf):
    assert pieces(pdf, "Tokens", grumpy.TOKENS) == [(str(value), "") for value in range(8)] * 8
    ((front, back),) = sheets(pdf, "Tokens")
    colours, symbols = set(), []
    for box in list(places(front, grumpy.TOKENS))[::8]:
        image = pixels(back, behind(back, box))
        colours.add(colour := main_colour(image))
        assert main_colour(pixels(front, box)) == colour
        symbols.append(np.abs(image[42:152, 42:152] - colour).sum(axis=2) > 100)
    assert len(colours) == 8
    assert all((symbol != other).mean() > 0.05 for index, symbol in enumerate(symbols) for other in symbols[:index])


def test_there_is_a_cut_mark_at_both_ends_of_every_cut(pdf):
    front, _ = sheets(pdf, "Statements")[0]
    boxes = np.array(list(places(front, LARGE_CARDS)))
    xs, ys = np.unique(boxes[:, 0::2].round(2)), np.unique(boxes[:, 1::2].round(2))
    marks = [(x, y) for x in xs for y in (ys[0] - 3 * MM, ys[-1] + 3 * MM)]
    marks += [(x, y) for y in ys for x in (xs[0] - 3 * MM, xs[-1] + 3 * MM)]
    assert len(marks) == 20
    assert all(pixels(front, (x - 1, y - 1, x + 1, y + 1)).min() < 128 for x, y in marks)


def test_nothing_lies_where_a_printer_cannot_reach(pdf):
    for page in pdf:
        image = np.array(page.render(scale=1 / MM, grayscale=True).to_pil())
        image[5:-5, 5:-5] = 255
        assert image.min() == 255


@one_paper
def test_each_game_has_one_page_of_rules_and_grumpy_its_board(pdf):
    texts = [page.get_textpage().get_text_range() for page in pdf]
    first, second = (text for text in texts if "How to play" in text)
    assert "Who wins" in first and "quit" in first
    assert "Pitch It!" in second and "challenge" in second
    assert sum("Discard pile" in text for text in texts) == 1


@pytest.mark.parametrize(
    "text",
    [
        "“Crème brûlée” isn’t naïve – Łódź, Straße, 5 €…",
        "Холодный чай και κρύο τσάι",
        "<b>bold</b> &amp; (parens\\) <img src='x'/>",
        "word " * 99 + "end",
        "W" * 500,
    ],
    ids=["accents", "scripts", "markup", "long", "unbroken"],
)
def test_any_text_prints_as_written_within_its_card(bundled, text):
    decks = dict.fromkeys(bundled, (Card(999_999, text),))
    assert not document.unprintable(decks[NOUNS])
    pdf = opened(["grumpy", "improv"], decks)
    for title, grid in (("Statements", LARGE_CARDS), ("Nouns", improv.NOUNS)):
        ((front, _),) = sheets(pdf, title)
        within = np.array(next(places(front, grid))) + np.array([3, 3, -3, -3]) * MM
        assert words(front, within).replace(" ", "").startswith(text.replace(" ", "") + "999999")


def test_own_statements_pair_up_by_number_and_an_odd_one_has_a_blank_back():
    pdf = opened(["grumpy"], {STATEMENTS: (Card(9, "Hail"), Card(2, "Rain"), Card(5, "Snow"))})
    expected = [(f"Rain 2 {HEADING}", f"Snow 5 {HEADING}"), (f"Hail 9 {HEADING}", "")]
    assert pieces(pdf, "Statements", LARGE_CARDS) == expected
