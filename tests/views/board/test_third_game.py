from playwright.sync_api import expect

from facilitator.games.catalogue import CATALOGUE
from tests.games.highest_card import HIGHEST_CARD
from tests.table import play


def test_a_game_that_the_board_has_never_heard_of_is_shown_and_takes_taps(board, inbox, visit, monkeypatch):
    monkeypatch.setitem(CATALOGUE, HIGHEST_CARD.name, HIGHEST_CARD)
    page = visit(board.start())
    table = play(HIGHEST_CARD.name, views=[board])
    expect(page.locator("#title")).to_have_text("Highest Card")
    expect(page.locator("#cards")).to_contain_text("fitted sheet")
    page.get_by_role("button", name="4", exact=True).click()
    table.take(inbox.get(timeout=30))
    expect(page.locator("#seats li").first).to_contain_text("4 points")
