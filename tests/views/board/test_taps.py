"""Tapping through real games in a browser."""

import pytest
from playwright.sync_api import expect

from facilitator.games.improv.events import Wrench
from facilitator.views import events
from tests.table import STORY, play
from tests.views.board.hands_on import button, in_both_browsers, tap
from tests.views.board.layout import misfits

pytestmark = pytest.mark.realtime


@pytest.fixture
def page(board, visit):
    return visit(board.start(), "phone", reduced_motion="reduce")


@pytest.fixture
def do(page, inbox):
    """Taps these in turn, and gives the table what the last one says. Returns the host's reply."""

    def do(table, *labels, typing=None):
        tap(page, *labels)
        if typing:
            page.locator("#filling").fill(typing)
            page.keyboard.press("Enter")
        return table.take(inbox.get(timeout=30))

    return do


def scene(board, number, **options):
    return play("improv", practice=number, timer=20, screen=True, views=[board], **options).settle()


def test_a_wrench_is_thrown_and_its_thrower_named(board, page, do):
    table = scene(board, 2)
    do(table, "Monkey wrench")
    assert not table.clock.running
    do(table, "Cy")
    assert table.last(Wrench).player == "Cy"
    expect(page.locator("#scene .twist b")).to_have_text(table.last(Wrench).text)
    expect(button(page, "Undo")).to_have_text("Undo Cy's wrench")


def test_undo_takes_back_a_tapped_pass_and_not_the_ejection_before_it(board, page, do):
    table = scene(board, 1)
    table.talk_until_the_buzzer()
    expect(button(page, "Undo")).to_have_text("Undo the call on Ann")
    do(table, "Pass to Cy")
    expect(button(page, "Undo")).to_have_text("Undo the pass to Cy")
    do(table, "Undo")
    expect(page.locator("#floor")).to_have_text("Ben has the floor")
    expect(page.locator("#seats .out .name")).to_have_text(["Ann"])


def test_the_last_call_of_a_practice_round_can_be_undone(board, page, do):
    table = scene(board, 1, players=("Ann", "Ben", "Cy"), ages={"Ann": 1, "Ben": 2, "Cy": 3})
    table.talk_until_the_buzzer()
    table.talk_until_the_buzzer()
    expect(button(page, "Undo")).to_have_text("Undo the call on Ben")
    do(table, "Undo")
    do(table, "Cy")
    do(table, "Yes")
    expect(page.locator("#winners")).to_have_text("Ben")


def test_a_call_out_and_its_challenge(board, page, do):
    table = scene(board, 1)
    table.say(f"Ann: {STORY} pass")
    do(table, "Call out")
    assert not table.clock.running
    do(table, "Nouns")
    do(table, "Yes")
    assert table.ejections == [("Ann", "call-out")]
    do(table, "Call out")
    do(table, "Challenge")
    do(table, "No")
    expect(page.locator("#seats .out")).to_have_count(0)


def tap_again_half_a_second_later(page):
    """On whatever is then in the same place. Timed in the page, so a busy machine cannot stretch it."""
    page.evaluate(
        """() => addEventListener("click", ({ clientX, clientY }) => {
          const late = new MouseEvent("click", { bubbles: true });
          Object.defineProperty(late, "timeStamp", { value: performance.now() + 500 });
          window.again = () => document.elementFromPoint(clientX, clientY).dispatchEvent(late);
        }, { once: true, capture: true })"""
    )
    return lambda: page.evaluate("again()")


@pytest.mark.parametrize(("first", "then"), [("B", "Ben"), ("Undo", "Ann"), ("Pause", "Ann")])
def test_a_double_tap_counts_once(board, page, do, inbox, first, then):
    table = play("grumpy", views=[board])
    table.say("ready", *["A"] * (first == "Undo"))
    again = tap_again_half_a_second_later(page)
    do(table, first)
    expect(page.locator("#heard")).to_contain_text(first, ignore_case=True)
    again()
    do(table, "Resume" if first == "Pause" else "Pause")
    assert inbox.empty()
    assert (table.about, table.host.paused) == (("vote", then), first != "Pause")


def test_two_phones_answering_together_give_one_answer(board, page, do, visit, inbox):
    table = play("grumpy", views=[board])
    table.say("ready")
    other = visit(page.url, "phone")
    expect(button(other, "B")).to_be_enabled()
    other.evaluate(
        """() => new MutationObserver(() => {
          const late = new MouseEvent("click");
          Object.defineProperty(late, "timeStamp", { value: performance.now() + 500 });
          document.querySelector("#answers button").dispatchEvent(late);
        }).observe(document.querySelector("#question"), { childList: true })"""
    )
    do(table, "A")
    expect(other.locator("#question")).to_contain_text("Ben")
    do(table, "C")
    assert table.host.state.votes == {"Ann": "A", "Ben": "C"}


def test_the_menu_follows_the_game_and_takes_typed_words(board, page, do):
    table = play("grumpy", views=[board])
    before = table.last(events.Tableau).cards
    do(table, "More", "New card", "Replace B")
    assert [old == new for old, new in zip(before, table.last(events.Tableau).cards, strict=True)] == [1, 0, 1]
    tap(page, "More", "New card")
    table.say("ready", "A")
    expect(page.locator("#sheet-title")).to_have_text("More")
    expect(button(page, "New card")).to_have_count(0)
    assert do(table, "Something else", typing="what's the score") == table.say("referee score")
    assert misfits(page) == []


def test_the_table_is_changed_from_the_menu(board, page, do):
    table = play("improv", rounds=(3, 4), voices=False, screen=True, views=[board])
    do(table, "More", "Di", "Sit out")
    expect(page.locator("#seats .away")).to_contain_text("Away")
    do(table, "Undo")
    do(table, "More", "Redo")
    expect(page.locator("#seats .away .name")).to_have_text("Di")
    do(table, "More", "Add a player", "Seated after Ann", typing="Ed")
    do(table, "More", "Ben", "Change name", typing="Benny")
    do(table, "More", "Cy", "Correct the money", typing="725")
    expect(page.locator("#seats .name")).to_have_text(["Ann", "Ed", "Benny", "Cy", "Di"])
    do(table, "More", "Cut it short", "Finish the game")
    do(table, "Yes")
    expect(page.locator("#winners")).to_have_text("Cy")
    expect(page.locator("#chart tr").first).to_have_text("PlayerStart3")


def test_during_a_pause_the_table_is_changed_and_the_pause_holds(board, page, do):
    table = play("grumpy", views=[board])
    table.say("ready", "A", "B", "referee pause", "referee Di is leaving")
    assert do(table, "More", "Ann", "Voted C") == "Changed. C for Ann."
    table = scene(board, 1)
    table.tap("Pass to Ben")
    table.tap("Pause")
    expect(button(page, "Undo")).to_contain_text("the pass")
    do(table, "Undo")
    do(table, "More", "Ann", "More time to think")
    expect(page.locator("#clock-note")).to_have_text("Paused")
    assert not table.clock.running


def test_call_out_holds_the_clock_for_as_long_as_it_takes_even_after_an_undo(board, page, do):
    table = scene(board, 1)
    for label in ("Pass to Ben", "Pass to Cy", "Undo"):
        table.tap(label)
    expect(page.locator("#floor")).to_contain_text("Ben")
    do(table, "Call out")
    left = table.clock.left
    assert table.wait(30) + table.say("Cy: this should be good") == ""
    assert (table.clock.left, table.clock.running) == (left, False)
    assert "Ann" in do(table, "Nouns")
    assert table.asking == "confirm"


def test_a_vote_can_be_corrected_once_the_last_of_the_game_is_in(board, page, do):
    table = play("grumpy", rounds=(1,), views=[board])
    table.say("ready", "A", "B", "B", "C")
    do(table, "More", "Ann", "Voted B")
    expect(page.locator("#cards bdi")).to_have_text(["Ann", "Ben", "Cy"])


def tap_at(page, label, milliseconds):
    """By the page's own clock, which stands still in between, however slow this machine is."""
    page.evaluate("(at) => (window.now = at)", milliseconds)
    button(page, label).evaluate(
        "(on) => on.dispatchEvent(Object.defineProperty(new MouseEvent('click'), 'timeStamp', { value: now }))"
    )


@in_both_browsers
@pytest.mark.parametrize(("gap", "votes"), [(800, {"Ann": "A", "Ben": "B", "Cy": "C"}), (450, {"Ann": "A"})])
def test_a_run_of_taps_is_all_counted_or_plainly_stopped(board, visit, inbox, gap, votes):
    table = play("grumpy", views=[board])
    table.say("ready")
    page = visit(board.start(), "phone", script="window.now = 0; performance.now = () => now;")
    for place, letter in enumerate("ABC"):
        expect(page.locator("#question")).to_contain_text(table.host.question.player)
        tap_at(page, letter, 1000 + place * gap)
        if letter in votes.values():
            table.take(inbox.get(timeout=30))
        else:
            expect(page.locator("#refusal")).to_have_text(f"Too quick: “{letter}” was not counted.")
    assert (table.host.state.votes, inbox.empty()) == (votes, True)


@in_both_browsers
def test_a_typed_amount_is_taken_or_refused_with_a_reason(board, page, do):
    table = play("improv", practice=2, voices=False, views=[board])
    tap(page, "More", "Cy", "Correct the money")
    page.locator("#filling").fill("12.50")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("whole number")
    do(table, typing="$1,000")
    assert table.host.state.money["Cy"] == 1000
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(page.locator("#seats")).to_contain_text("$1,000")
    page.locator("#words").fill("12.50")
    assert "up to 500" in do(table, "Send")


def test_a_game_finished_before_any_vote_shows_no_winner(board, page, do):
    table = play("grumpy", views=[board])
    table.tap("Cut it short", "Finish the game")
    do(table, "Yes")
    expect(page.locator("#announcement")).to_contain_text("nobody wins")
    expect(page.locator("#finale")).to_be_hidden()
