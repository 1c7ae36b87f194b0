import pytest

from facilitator.views import events
from tests.host.test_table_changes import tell
from tests.table import PLAYERS, STORY, play, resume


def game(*rounds, **options):
    return play("improv", rounds=rounds, **{"voices": False, "screen": True} | options)


def money(table):
    return list(table.host.state.money.values())


def test_a_scene_goes_on_without_an_onlooker_and_starts_afresh_without_its_holder():
    table = game(2, 3).settle()
    table.say(f"Ann: {STORY}")
    left = table.clock.left
    assert "stays in the pot" in tell(table, "Ben is leaving")
    assert (table.host.floor, table.clock.left) == ("Ann", pytest.approx(left, abs=0.05))
    table.say(f"Ann: {STORY} pass")
    assert table.host.floor == "Cy"
    tell(table, "Cy is leaving")
    assert (table.host.floor, table.clock.left, table.ejections) == ("Di", 60, [])


def test_the_last_one_in_takes_the_pot_and_left_passes_over_anyone_away():
    table = game(3, 4).settle()
    tell(table, "Ann is out", "Cy is leaving", "Di is leaving")
    assert (money(table), table.about) == ([450, 650, 450, 450], ("wager", "Ann"))


def test_until_the_wager_a_round_takes_whoever_is_there():
    table = game(2)
    tell(table, "Ann is leaving", "Ben has 20 dollars", "Ben is leaving", "Ed is joining after Ben")
    assert table.host.question.fields == {"kind": "wager", "player": "Cy", "min": 10, "max": 500}
    table.say("50")
    assert (money(table), table.about) == ([500, 20, 450, 450, 450], ("style", "Ed"))
    assert "you can watch" in tell(table, "Ann is back")
    assert not table.host.state.plays("Ann")


def test_a_newcomer_has_as_many_wrenches_as_whoever_has_fewest_and_the_away_throw_none():
    table = game(2, 3).settle()
    table.say("Ben: monkey wrench", "Ben: monkey wrench")
    assert "500, and three wrenches" in tell(table, "Ed is joining")
    tell(table, "Di is leaving")
    assert "Di is away" in table.say("monkey wrench from Di")


def test_the_warm_up_takes_a_newcomer_at_once_but_nobody_who_was_ejected():
    table = game(1, 2, voices=True).settle()
    tell(table, "Ben is out", "Ben is leaving", "Ben is back", "Ed is joining")
    assert table.about == ("voice", "Ed")
    table.say("skip")
    assert (table.host.floor, table.host.state.round.survivors) == ("Cy", ("Ann", "Cy", "Di", "Ed"))
    assert len(table.host.state.round.hand("Ed").dealt) == 5


def test_a_newcomer_who_must_wait_is_introduced_between_scenes():
    table = game(3, 4, voices=True).settle()
    tell(table, "Ed is joining")
    assert table.host.floor == "Ann"
    tell(table, "I give up")
    assert table.about == ("voice", "Ed")


def test_giving_up_ejects_the_holder_and_is_undone_without_a_question():
    table = game(3).settle()
    table.say(f"Ann: {STORY} Cy", "Referee, I give up")
    assert table.ejections == [("Cy", "conceded")]
    assert "Taken back: Cy giving up" in tell(table, "undo")
    assert (table.host.floor, table.host.state.round.survivors) == ("Cy", PLAYERS)


def test_nobody_is_ejected_on_a_name_that_was_not_caught():
    table = game(3).settle()
    assert "Who's giving up?" in tell(table, "Xanthe gives up")
    table.say("nobody")
    assert "Is Ben giving up?" in tell(table, "Pen is out")
    assert table.ejections == []


def test_out_means_sitting_out_where_nobody_is_ejected():
    table = play("grumpy")
    assert "Is Di sitting out?" in tell(table, "Di is out")


def test_skipping_returns_every_wager_and_keeps_the_starter():
    table = game(2, 3, 4).settle()
    tell(table, "Ann is out", "Cy is out", "Di is out")
    table.settle()
    tell(table, "Ann is leaving", "Di has 100 dollars", "skip this round")
    assert (money(table), table.about) == ([450, 650, 450, 150], ("wager", "Cy"))
    assert "chips back" in tell(table, "undo")


def test_pitches_at_a_changing_table():
    table = game(5)
    table.say("100", "100", "100", "100")
    assert "bet is off" in tell(table, "Ben is leaving")
    tell(table, "Di has 50 dollars", "I give up")
    assert (table.host.question.fields["max"], table.ejections) == (2, [])
    table.say("two", f"Cy: {STORY} done", "none", f"Di: {STORY} done", "none", "yes")
    assert table.last(events.Finished).scores == {"Ann": 600, "Ben": 500, "Cy": 400, "Di": 0}


def test_finishing_amid_the_pitches_drops_those_already_judged():
    table = game(5)
    table.say("100", "0", "0", "0", f"Ann: {STORY} done", "three", "Referee, finish the game", "yes")
    assert table.last(events.Finished) == events.Finished((), dict.fromkeys(PLAYERS, 500))


def test_a_table_with_no_money_plays_for_nothing():
    table = game(3)
    tell(table, *(f"{player} has 0 dollars" for player in PLAYERS))
    assert table.asking == "ready"


def test_an_overturned_call_leaves_later_changes_standing():
    table = game(3).settle()
    table.wait(4)
    tell(table, "call Ann Annie", "Di is leaving")
    assert "call on Annie" in tell(table, "challenge")
    table.say("overturn it", "nobody")
    assert table.host.state.round.survivors == ("Annie", "Ben", "Cy")


def test_after_a_resume_a_voice_is_asked_for_under_its_new_name_and_not_while_away(tmp_path):
    save = tmp_path / "game.jsonl"
    game(3, voices=True, save=save).settle().journal.close()
    save.write_text(save.read_text().replace('"learnt": false', '"learnt": true'))
    table = resume(save)
    tell(table, "Ann is leaving", "call Ben Benny")
    assert table.about == ("voice", "Benny")
    table.say("skip", "skip", "skip")
    tell(table, "Ann is back")
    assert table.about == ("voice", "Ann")
