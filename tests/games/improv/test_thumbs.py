import pytest

from facilitator.games.improv.thumbs import DOWN, UP
from facilitator.room.protocol import Tapped
from facilitator.understanding.intents import Answer, Sureness
from tests.table import PLAYERS, play, resume


def judging(**options):
    table = play("improv", practice=5, voices=False, **options).settle()
    table.say("Ann: buy my thing it is great, done")
    return table


def verdict(table):
    """What Ann's pitch has won or lost, if it is judged."""
    return None if table.host.state.round.judging else table.host.state.money["Ann"] - 500


@pytest.mark.parametrize(
    ("said", "won"),
    [
        ("Ben: thumbs up from me", None),
        ("Ben: thumbs up from me|Cy: me too", None),
        ("Ben: thumbs up from me|Cy: me too|Di: it's a no from me", 50),
        ("Ben: thumbs down|Cy: same as Ben|Di: yes", -50),
        ("thumbs up|thumbs down|thumbs down", -50),
        ("Ben's up|Cy and Di are down", -50),
        ("Ben's up|Cy and Di are up", 50),
        ("Ben's down|the rest are up", 50),
        ("Ben: thumbs up|Ben: thumbs up|Ben: thumbs up", None),
        ("Ben: thumbs up|Cy: up|Ben: no wait, mine's down|Di: down", -50),
        ("thumbs up|no wait, thumbs down|thumbs up|thumbs down", -50),
        ("Ann: thumbs up from me|Ben: up|Cy: down", None),
        ("Ben: thumbs up|two up", 50),
        ("Ben: thumbs up|one more up", None),
        ("Ben: thumbs up|Cy: oh no|Di: I'm not sure|Cy: I give up|Di: down", None),
    ],
)
def test_thumbs_come_one_by_one_and_each_counts_once(said, won):
    table = judging()
    table.say(*said.split("|"))
    assert verdict(table) == won


def test_a_thumb_is_acknowledged_and_those_still_to_come_are_asked_by_name():
    table = judging()
    asked = table.host.asked.id
    assert table.say("Cy: thumbs up from me") == "Up from Cy."
    assert (table.host.asked.id, table.host.question.fields) == (asked, {"kind": "thumbs", "player": "Ann", "max": 3})
    assert table.wait(11) == "Ben and Di, up or down?"
    assert table.say("thumbs down") == "Down."
    assert table.wait(11) == "One more to come. Up or down?"


def test_a_button_can_hold_a_thumb():
    table = judging()
    for voter, side in (("Di", UP), ("Ann", UP), ("Ben", DOWN)):
        table.take(Tapped(Answer({voter: side}, sureness=Sureness.TAPPED, woken=True)))
    assert table.host.state.thumbs == {"Di": True, "Ben": False}


def test_thumbs_are_undone_one_at_a_time_and_outlast_a_stop(tmp_path):
    table = judging(save=tmp_path / "game")
    table.say("Ben: thumbs up", "Cy: thumbs down")
    assert "Taken back: Cy's thumb" in table.say("referee undo")
    table.journal.close()
    assert resume(tmp_path / "game").host.state.thumbs == {"Ben": True}


@pytest.mark.parametrize("correction", ["Referee, that was two up, not one", "Referee, I meant Cy's was up"])
def test_a_verdict_reached_one_by_one_can_be_put_right(correction):
    table = judging()
    table.say("Ben: thumbs up", "Cy: thumbs down", "Di: thumbs down")
    assert "Sold" in table.say(correction)
    assert verdict(table) == 50


def test_the_pitch_is_judged_when_the_last_voter_leaves_and_a_leavers_thumb_goes_with_them():
    table = judging(players=(*PLAYERS, "Eve"))
    table.say("Ben: thumbs down", "Cy: up", "Di: up", "referee Ben is leaving")
    assert verdict(table) is None
    table.say("referee Eve is leaving")
    assert verdict(table) == 50


def test_a_lone_judge_is_asked_by_name_and_may_say_yes():
    table = judging(players=("Ann", "Ben"))
    assert table.host.question.text == "Ben, up or down?"
    table.say("yes")
    assert verdict(table) == 50


def test_after_a_correction_the_next_pitcher_is_named():
    table = judging()
    assert "Ben" in table.say("one", "referee I meant two").partition("Ann takes 50")[2]
