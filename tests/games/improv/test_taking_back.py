"""Undoing a pass, and the call that ends a practice round."""

from facilitator.games.improv.events import Floor
from facilitator.room.protocol import End
from facilitator.views import events
from tests.table import STORY, play, resume


def test_an_ordered_pass_is_taken_back_with_the_time_since(tmp_path):
    table = play("improv", practice=3, timer=30, save=tmp_path / "game").settle()
    table.say(f"Ann: {STORY}", "referee over to Di")
    left = table.clock.left
    table.say(f"Di: {STORY}")
    table.journal.close()
    table = resume(tmp_path / "game")
    assert "the pass to Di" in table.say("referee undo", "ready")
    assert (table.host.floor, round(table.clock.left, 1)) == ("Ann", round(left, 1))


def test_passes_in_the_story_do_not_stand_between_undo_and_a_wrong_call():
    table = play("improv", practice=1, timer=10).settle()
    table.talk_until_the_buzzer()
    table.say(f"Ben: {STORY} pass")
    assert "the call on Ann" in table.say("referee undo")


def last_call():
    table = play("improv", practice=1, timer=5).settle()
    for _ in range(3):
        table.talk_until_the_buzzer()
    assert table.asking == "confirm"
    return table


def test_the_last_call_can_be_refused():
    table = last_call()
    table.say("no", "Di", "yes")
    assert table.last(events.Finished).winners == ("Cy",)


def test_the_last_call_stands_if_nobody_objects():
    table = last_call()
    assert table.wait(19) == ""
    table.wait(2)
    assert table.last(events.Finished).winners == ("Di",)


def test_a_recording_that_ends_on_the_last_call_finishes_its_game():
    table = last_call()
    table.take(End())
    assert table.last(events.Finished).winners == ("Di",)


def test_a_pass_that_was_taken_back_can_be_put_back():
    table = play("improv", practice=1, timer=30, screen=True).settle()
    table.say(f"Ann: {STORY}", "referee over to Ben", "referee undo", "referee redo")
    table.wait(1)
    assert table.host.floor == table.last(events.Tableau).floor == table.last(Floor).player == "Ben"
