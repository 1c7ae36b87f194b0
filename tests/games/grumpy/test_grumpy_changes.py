import pytest

from facilitator.host.character.tonight import Tonight
from facilitator.store.journal import peek
from facilitator.views import events
from tests.host.test_table_changes import tell
from tests.table import play


def test_a_vote_stands_when_its_voter_leaves_and_the_last_to_leave_closes_the_round():
    table = play("grumpy", players=("Ann", "Ben", "Cy", "Di", "Ed"))
    table.say("ready", "A", "A", "B", "C")
    tell(table, "Ann is leaving", "Ed is leaving")
    assert [(card.letter, card.backers) for card in table.host.state.won] == [("A", ("Ann", "Ben"))]
    table.say("ready", "everyone C")
    assert table.host.state.won[-1].backers == ("Ben", "Cy", "Di")
    assert [seat.name for seat in table.last(events.Tableau).seats if seat.away] == ["Ann", "Ed"]


def test_someone_who_comes_after_the_first_vote_plays_from_the_next_round():
    table = play("grumpy")
    assert "in this round" in tell(table, "Ed is joining after Ann")
    table.say("ready", "A")
    assert "from the next round" in tell(table, "Flo is joining")
    assert "Flo isn't in this round" in table.say("Flo has B")
    table.say("the rest of us A", "ready", "everyone B")
    assert [len(poll) for poll in table.host.state.polls] == [5, 6]
    assert set(table.host.state.outvoted().values()) == {0}


def test_a_round_that_stalled_takes_back_the_player_it_waited_for():
    table = play("grumpy", players=("Ann", "Ben", "Cy"))
    table.say("ready", "A", "B")
    tell(table, "Cy is leaving")
    assert table.host.state.won == ()
    table.say("no")
    tell(table, "Cy is back")
    assert table.about == ("vote", "Cy")


def test_tokens_are_asked_for_those_away_and_a_skip_scores_nothing_and_spends_nothing():
    table = play("grumpy", rounds=(2,))
    table.say("ready", "A, A, B, C", "ready", "A, A, B, C")
    tell(table, "Ann is leaving", "Cy is leaving")
    assert table.about == ("token", "Ann")
    table.say("skip her", "three")
    assert "skipping Ann's token" in tell(table, "undo two")
    table.say("Referee, skip", "three", "zero", "four", "yes")
    assert table.last(events.Finished).scores == {"Ann": 0, "Ben": 7, "Cy": 0, "Di": 0}


def test_a_skipped_round_wins_nothing_and_counts_towards_the_length():
    table = play("grumpy", rounds=(2,))
    table.say("ready", "A", "A")
    assert "tokens back" in tell(table, "skip this round")
    table.say("ready", "everyone B")
    assert (table.host.question.fields["round"], len(table.host.state.won)) == (2, 1)


def test_finishing_is_checked_and_can_be_taken_back_until_the_winner_is_named():
    table = play("grumpy")
    table.say("ready", "everyone A", "ready", "B")
    tell(table, "finish the game")
    table.say("yes")
    assert table.about == ("token", "Ann")
    assert "Taken back: finishing early" in tell(table, "undo")
    assert table.about == ("vote", "Ben")


@pytest.mark.parametrize("game", ["grumpy", "improv"])
def test_a_game_finished_before_anything_is_decided_has_no_winner_and_does_not_count(game, tmp_path):
    tonight = Tonight()
    table = play(game, tonight=tonight, save=tmp_path / "game").settle()
    assert table.say("Referee, finish the game", "yes").endswith("nobody wins.")
    table.journal.close()
    assert (table.last(events.Finished).winners, tonight.league.results) == ((), ())
    assert peek(tmp_path / "game").state.over
