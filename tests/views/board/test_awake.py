"""Pages stay awake while a game is on, and catch up if they do sleep."""

from playwright.sync_api import expect

from facilitator.views.events import Prompt
from tests.views.board.hands_on import in_both_browsers
from tests.views.phases import FOUR, phases

VOTE = phases(FOUR)["vote"]
WAKE = "document.dispatchEvent(new Event('visibilitychange'))"


def opened(board, visit, script):
    page = visit(board.start(), "phone", script=script)
    for event in VOTE:
        board.show(event, 0)
    expect(page.locator("#question")).to_have_text("Ann, your vote?")
    return page


def test_the_wake_lock_is_held_until_the_game_stops_and_taken_again_on_waking(board, visit):
    # A browser with no screen refuses a real one.
    counting = """window.held = window.asked = 0;
      navigator.wakeLock.request = async () => (held++, asked++, { release: () => held-- });"""
    page = opened(board, visit, counting)
    assert page.evaluate("[held, asked]") == [1, 1]
    page.evaluate(WAKE)
    assert page.evaluate("[held, asked]") == [1, 2]
    board.close()
    expect(page.get_by_role("status")).to_have_text("The game has stopped")
    assert page.evaluate("held") == 0


@in_both_browsers
def test_with_no_wake_lock_a_video_plays_from_the_first_touch(board, visit):
    page = opened(board, visit, "delete Navigator.prototype.wakeLock")
    page.locator("#title").click()
    expect(page.locator("#awake")).to_have_js_property("readyState", 4)
    expect(page.locator("#awake")).to_have_js_property("paused", False)
    board.close()
    expect(page.locator("#awake")).to_have_js_property("paused", True)


def test_a_page_answers_the_heartbeat_and_on_waking_does_not_wait_for_a_dead_stream(board, visit):
    # Its timers never fire, so only waking can bring it up to date.
    asleep = """window.setTimeout = () => 0;
      window.EventSource = class extends EventSource { constructor(url) { super(url); window.stream = this; } };"""
    page = opened(board, visit, asleep)
    with page.expect_response("**/beat") as beat:
        page.reload()
    assert beat.value.status == 204
    page.evaluate("stream.close()")
    board.show(Prompt(2, "Ben, your vote?"), 0)
    page.evaluate(WAKE)
    expect(page.locator("#question")).to_have_text("Ben, your vote?")
