"""A full table with long names."""

import pytest
from playwright.sync_api import expect

from tests.table import play
from tests.views.board.conftest import SCREENS
from tests.views.board.hands_on import in_both_browsers, pick
from tests.views.board.layout import covered, misfits, unreadable

NAMES = (
    *("Christopher Alexander", "Christopher Anderson", "Grandpa Wolfgang", "Zoë"),
    *("Oluwadamilare", "Jo", "Siobhán", "Maximiliana-Josephine"),
)


@in_both_browsers
def test_in_a_stare_down_of_eight_a_guests_nouns_and_the_clock_are_in_view(shared_board, visit):
    url = shared_board.start()
    table = play("improv", practice=3, players=NAMES, voices=False, screen=True, views=[shared_board]).settle()
    page = visit(url, "phone")
    pick(page, "Jo")
    expect(page.locator("#own li")).to_have_count(5)
    expect(page.get_by_role("button", name="Pass to")).to_have_count(7)
    assert covered(page, "#clock, #own li, #answers button") == []
    table.tap("Pass to Jo")
    expect(page.locator("#floor")).to_contain_text("Jo has")
    assert covered(page, "#clock, #items li, #answers button") == []
    for width, height in SCREENS.values():
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("dispatchEvent(new Event('resize'))")
        assert misfits(page) == unreadable(page, "#seats .name, #controls button") == []


@pytest.mark.parametrize("names", [NAMES, ("Maximiliana-Jo", "Maximiliana-Jo B", "Maximiliana-Jo C")])
def test_names_that_begin_alike_are_told_apart_on_the_chart(board, visit, names):
    page = visit(board.start())
    play("grumpy", players=names, rounds=(1,), views=[board]).say("ready", "everyone A", *"1" * len(names), "yes")
    expect(page.locator("#chart .series text")).to_have_count(len(names))
    assert len(set(page.locator("#chart .series text").all_text_contents())) == len(names)


@in_both_browsers
def test_a_newcomer_changes_nobodys_colour(board, visit):
    def colours():
        names = page.locator("#seats .name")
        return dict(names.evaluate_all("(all) => all.map((each) => [each.textContent, getComputedStyle(each).color])"))

    page = visit(board.start())
    table = play("grumpy", views=[board])
    table.say("ready", "A", "B")
    expect(page.locator("#cards bdi")).to_have_count(2)
    before = colours()
    table.tap("Add a player", "Seated after Ann", typed="Ed")
    expect(page.locator("#seats .name")).to_have_count(5)
    assert before.items() < colours().items()
    assert len(set(colours().values())) == 5
    expect(page.locator("#cards bdi").last).to_have_css("background-color", before["Ben"])
