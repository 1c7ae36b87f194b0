"""A round is played again, in either game."""

from facilitator.store.journal import peek
from tests.table import PLAYERS, play

AGAIN = "referee play that round again"


def knock_out(table, *players):
    return table.say(*(f"referee {player} is out" for player in players))


def test_a_round_just_won_gives_back_its_pot_and_starts_with_the_same_player_and_new_cards(tmp_path):
    table = play("improv", rounds=(2, 3, 4), voices=False, save=tmp_path / "game").settle()
    knock_out(table, "Ann", "Cy", "Di")
    before, first = table.host.state, table.settle().host.state.round
    knock_out(table, "Ben", "Cy", "Di")
    table.say("referee give Di fifty dollars")
    assert "Round three" in table.say(AGAIN)
    state = table.settle().host.state
    assert (state.round.order, state.champions, state.history) == (first.order, {2: "Ben"}, before.history)
    assert state.money == {"Ann": 400, "Ben": 600, "Cy": 400, "Di": 450}
    assert state.round.setting != first.setting
    assert not set(state.round.hand("Ann").dealt) & set(first.hand("Ann").dealt)
    table.journal.close()
    assert peek(tmp_path / "game") == table.host.ledger


def test_a_round_under_way_starts_afresh_and_asking_twice_goes_no_further_back():
    table = play("improv", rounds=(3, 4), voices=False).settle()
    knock_out(table, "Ann", "Ben", "Cy")
    table.settle().say(AGAIN, AGAIN)
    assert (table.host.state.number, table.about, table.host.state.money["Di"]) == (4, ("wager", "Ann"), 650)


def test_the_last_round_can_be_played_again_until_its_result_is_confirmed():
    table = play("improv", practice=3, voices=False).settle()
    knock_out(table, "Ann", "Ben", "Cy")
    table.say(AGAIN)
    assert (table.about, table.host.state.money) == (("wager", "Ann"), dict.fromkeys(PLAYERS, 500))
    assert "playing round 3 again" in table.say("referee undo")


def test_a_vote_just_decided_counts_for_nothing():
    table = play("grumpy", rounds=(2,))
    first = table.host.state.board
    table.say("ready", "everyone A")
    assert "tokens back" in table.tap("Play round 1 again")
    state = table.host.state
    assert (state.round, state.won, state.polls) == (1, (), ())
    assert not set(first.values()) & set(state.board.values())
    assert "counts for nothing" in table.say("referee in round one Ann had B")


def test_other_words_are_read_back_and_an_older_round_or_one_being_counted_is_refused():
    table = play("grumpy", rounds=(3,))
    table.say("ready", "everyone A", "ready", "everyone B")
    assert table.say("referee can we have another go at that round") == "Play round two again?"
    assert "only replay" in table.say("no", "referee play round one again")
    assert "only replay" in table.say("ready", "everyone C", "five", AGAIN)
