"""The page in a real browser, fed events directly."""

import re
import uuid
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from facilitator.games.improv.events import Ejected
from facilitator.room.protocol import Typed
from facilitator.views.events import Card, Checklist, Clock, Heard, Item, Prompt, Said, Seat, Tableau, Tag, Unit
from tests.views.board.hands_on import in_both_browsers
from tests.views.board.layout import misfits
from tests.views.phases import COMMANDS, EIGHT, FOUR, buttons, phases, tapped

PHASES = phases(FOUR)


def show(board, page, *events):
    """Send these, and wait until the page has drawn them."""
    mark = uuid.uuid4().hex
    for event in (*events, Heard(mark)):
        board.show(event, 0)
    expect(page.locator("#heard")).to_have_text(mark)


def press(page, key):
    expect(page.locator("[aria-disabled=true]")).to_have_count(0)
    page.keyboard.press(key)


@pytest.fixture
def page(board, visit):
    return visit(board.start())


@in_both_browsers
@pytest.mark.parametrize("screen", ["phone", "laptop", "tv"])
def test_every_phase_fits_the_screen(board, visit, screen):
    page = visit(board.start(), screen, reduced_motion="reduce")
    for names in (FOUR, EIGHT):
        for phase, events in phases(names).items():
            show(board, page, *events)
            assert misfits(page) == [], phase


def test_a_scene_is_all_there_again_after_a_reload(board, page):
    show(board, page, *PHASES["wrench"])
    board.show(Ejected("Cy", "timer"), 0)
    expect(page.get_by_role("alert").first).to_contain_text("Cy is out")
    page.reload()
    expect(page.locator("#floor")).to_have_text("Ann has the floor")
    expect(page.get_by_role("timer")).to_contain_text("8")
    expect(page.locator("#items .said")).to_have_text(["canoe (said)", "pickle (said)"])
    expect(page.locator("#scene")).to_contain_text(re.compile("goat stood up.*\\$200.*pirate.*Whisper", re.S))
    expect(page.locator("#seats .out")).to_contain_text("Cy")
    assert page.locator("#call").inner_text() == "", "old news is not flashed again"


def test_a_page_that_loses_the_game_says_so_and_finds_it_again(board, page):
    show(board, page, *PHASES["vote"])
    page.route("**/events*", lambda route: route.abort())
    page.reload()
    expect(page.get_by_role("status")).to_have_text("Reconnecting…")
    page.unroute("**/events*")
    expect(page.locator("#question")).to_have_text("Ann, your vote?")
    expect(page.locator("#condition")).to_be_empty()


def test_the_ring_drains_between_events_but_never_runs_out_alone(board, page):
    show(board, page, *PHASES["scene"], Clock(2, 60, True))
    offsets = page.evaluate(
        """async () => {
          const seen = new Set();
          for (const end = performance.now() + 2200; performance.now() < end; await new Promise(requestAnimationFrame))
            seen.add(document.querySelector("#ring").style.strokeDashoffset);
          return [...seen].map(parseFloat);
        }"""
    )
    assert offsets == sorted(offsets, reverse=True)
    assert offsets[-1] == pytest.approx(0.75 / 60 - 1)
    expect(page.locator("#seconds")).to_have_text("1")


@in_both_browsers
def test_names_and_cards_are_never_markup(board, page):
    text = "<b id=x>&amp;</b><img src=x>"
    seats = (Seat(text, 1, badge=text), Seat("constructor", 2))
    table = Tableau(text, 1, 8, text, seats, Unit(text, word=text))
    scene = replace(
        table, cue=Card(text, text), tags=(Tag(text, text),), floor=text, checklist=Checklist(text, (Item(text),), text)
    )
    scores = {seat.name: seat.score for seat in seats}
    for tableau, places in (
        (replace(table, cards=(Card(text, "A", (text,)),)), "#cards .text, #cards bdi"),
        (scene, "#cue .text, #floor bdi, #items li, #remark, #scene .tags b, #title, .badge"),
        (replace(table, winners=(text,), recap=(text,), history=(scores, scores)), "#winners, #recap li"),
    ):
        show(board, page, tableau, Prompt(1, text, buttons(text)), Said(text), Ejected(text, text))
        assert set(page.locator(f"{places}, #announcement p, #question, #answers button").all_text_contents()) == {text}
        assert page.locator("#x, img[src=x]").count() == 0


def test_a_double_click_does_not_answer_the_next_question(board, page, inbox):
    show(board, page, Prompt(1, "Ann?", buttons("A", "B")))
    # The second click comes the moment that the next question's buttons appear.
    page.evaluate(
        """() => new MutationObserver(() => document.querySelector("#answers button").click())
                   .observe(document.querySelector("#answers"), { childList: true })"""
    )
    page.get_by_role("button", name="A", exact=True).click()
    assert inbox.get(timeout=30) == tapped("A", 1)
    show(board, page, Prompt(2, "Ben?", buttons("A", "B")))
    page.get_by_role("button", name="B", exact=True).click()
    assert inbox.get(timeout=30) == tapped("B", 2)


@in_both_browsers
def test_the_keyboard_keeps_its_place_from_question_to_question(board, page, inbox):
    show(board, page, Prompt(1, "Ann?", buttons("A", "B"), COMMANDS))
    for key in ("ArrowRight", "ArrowRight", "Enter"):
        press(page, key)
    assert inbox.get(timeout=30) == tapped("B", 1)
    show(board, page, Prompt(2, "Ben?", buttons("A", "B"), COMMANDS))
    expect(page.locator(":focus-visible")).to_have_text("B")
    expect(page.locator(":focus-visible")).to_have_css("outline-style", "solid")
    show(board, page, Prompt(3, "Which prop?", (), COMMANDS, free=True))
    press(page, "Tab")
    page.keyboard.type("a rubber")
    show(board, page, Prompt(4, "Which prop?", (), COMMANDS, free=True))
    page.keyboard.type(" hen")
    press(page, "Enter")
    assert inbox.get(timeout=30) == Typed("a rubber hen", question=4)


@in_both_browsers
def test_the_result_stays_after_the_program_has_gone(board, page):
    show(board, page, *PHASES["scene"])
    for event in PHASES["end"]:
        board.show(event, 0)
    board.close()
    expect(page.locator("#winners")).to_have_text("Di")
    page.set_viewport_size({"width": 1000, "height": 700})
    expect(page.locator("#chart polyline")).to_have_count(4)
    expect(page.get_by_role("row").last).to_have_text(re.compile(r"^Di\$500.*\$780$"))
    expect(page.get_by_role("button")).to_have_text(["Save the recap"])


def test_a_game_that_was_quit_says_so_and_offers_no_buttons(board, page):
    show(board, page, *PHASES["vote"])
    board.close()
    expect(page.get_by_role("status")).to_have_text("The game has stopped")
    expect(page.get_by_role("button")).to_have_count(0)


def test_a_shared_board_shows_its_code(shared_board, visit):
    url = shared_board.start()
    page = visit(url)
    page.get_by_role("button", name="Join").click()
    expect(page.get_by_role("dialog")).to_contain_text(url)
    expect(page.get_by_role("dialog").get_by_role("img")).not_to_have_js_property("naturalWidth", 0)
