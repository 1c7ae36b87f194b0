"""What the table has told the host survives whatever comes next."""

import pytest

from facilitator.host.inputs import Equipment
from facilitator.lines import troubles
from facilitator.room.protocol import Remark
from facilitator.views import events
from tests.table import play, resume


def pitches(**options):
    table = play("improv", practice=5, voices=False, **options)
    assert "50 for Ben" in table.say("Ben fifty, Cy a hundred")
    return table


def test_bets_given_ahead_survive_a_resume(tmp_path):
    pitches(save=tmp_path / "game").journal.close()
    table = resume(tmp_path / "game")
    table.say("twenty")
    assert table.host.state.round.stakes == {"Ann": 20, "Ben": 50, "Cy": 100}


def test_they_follow_their_players_through_two_new_names():
    table = pitches()
    table.say("Referee, call Ben Oscar", "Referee, change Cy's name to Ben", "twenty")
    assert table.host.state.round.stakes == {"Ann": 20, "Oscar": 50, "Ben": 100}


def test_they_outlast_the_undoing_of_a_later_answer_and_can_be_corrected():
    table = pitches()
    table.say("twenty", "Referee, undo", "hang on, Cy had seventy", "thirty")
    assert table.host.state.round.stakes == {"Ann": 30, "Ben": 50, "Cy": 70}


def test_one_that_is_too_large_or_all_in_is_taken_up_at_once():
    table = play("improv", practice=5, voices=False)
    assert "Ben only has 500" in table.say("Ben six hundred")
    assert "puts Cy all in" in table.say("Cy five hundred")
    table.say("yes", "ten", "ten")
    assert table.host.state.round.stakes == {"Ann": 10, "Ben": 10, "Cy": 500}


def round_lost():
    """Di wins round three, on a call against Cy."""
    table = play("improv", rounds=(3, 4), voices=False, timer=5).settle()
    table.say("Referee, Ann is out", "Referee, Ben is out")
    table.talk_until_the_buzzer()
    assert (table.host.state.number, table.host.state.money["Di"]) == (4, 650)
    return table


def test_an_overturned_call_keeps_a_recount_and_says_which_round_it_goes_back_to():
    table = round_lost()
    table.say("Referee, Ben has 300 dollars", "Referee, Di has 700 dollars", "Referee, give Cy more time")
    assert "back in round three" in table.say("Referee, challenge", "no")
    assert table.host.state.money == {"Ann": 450, "Ben": 300, "Cy": 450, "Di": 500}
    assert (table.host.state.allowances["Cy"], table.last(events.Round).number) == (5, 3)


def test_a_challenge_cannot_drop_a_round_that_has_begun():
    table = round_lost()
    table.say("a hundred")
    assert "last round's" in table.say("Referee, challenge")
    assert (table.asking, table.host.state.round.pot) == ("ready", 400)


def test_what_goes_with_an_overturned_call_is_named():
    table = play("improv", practice=3, voices=False, timer=5).settle()
    table.talk_until_the_buzzer()
    assert "Taken back: Di's wrench" in table.say("Di: monkey wrench", "Referee, challenge", "no")


def test_voices_are_learnt_once_a_microphone_is_plugged_in(tmp_path):
    table = play("improv", practice=3, microphone=False, save=tmp_path / "game")
    assert table.asking == "wager"
    table.loop.equipment = lambda: Equipment(screen=False, microphone=True)
    table.take(Remark(troubles.MICROPHONE_FOUND))
    assert table.about == ("voice", "Ann")
    assert '"voices": false' not in (tmp_path / "game").read_text()


@pytest.mark.parametrize("began", [{"microphone": False}, {"voices": False}])
def test_or_on_resuming_with_one_though_not_in_mid_scene(began, tmp_path):
    play("improv", practice=3, timer=5, save=tmp_path / "game", **began).settle().journal.close()
    table = resume(tmp_path / "game", microphone=True)
    table.say("ready")
    table.talk_until_the_buzzer()
    assert table.asking == "voice"
