import pytest

from facilitator.store.journal import peek
from facilitator.views import events
from tests.table import play, resume


def voting(**options):
    table = play("grumpy", **options)
    table.say("ready")
    return table


def counting():
    table = play("grumpy")
    table.say(*["ready", "everyone A"] * 8)
    return table


def test_a_correction_keeps_the_later_answers_and_survives_a_kill(tmp_path):
    table = voting(save=tmp_path / "game.jsonl")
    assert "C for Ann" in table.say("B", "A", "C", "hang on, Ann had C not B")
    assert (table.host.state.votes, table.about) == ({"Ann": "C", "Ben": "A", "Cy": "C"}, ("vote", "Di"))
    assert peek(tmp_path / "game.jsonl").entries == table.host.ledger.entries
    table.journal.close()
    assert resume(tmp_path / "game.jsonl").host.state.votes == table.host.state.votes


def test_a_correction_is_read_back_and_scored_under_a_new_name():
    table = voting()
    table.say("A", "Referee, change Ann's name to Zoe")
    shown = len(table.all(events.Scores))
    assert "B for Zoe" in table.say("Zoe B")
    assert table.all(events.Scores)[shown:] == []


@pytest.mark.parametrize("words", [["go back to Ben"], ["undo Ben's vote", "yes"]])
def test_undo_reaches_back_to_the_player_who_is_named(words):
    table = voting()
    assert "C for Cy and A for Ben" in table.say("B", "A", "C", f"Referee, {words[0]}", *words[1:])
    assert table.about == ("vote", "Ben")


@pytest.mark.parametrize("words", ["Three, sorry, two.", "3. Sorry. 2.", "three sorry two", "Three, sorry, too."])
def test_a_slip_that_is_put_right_at_once_is_not_booked(words):
    assert "Two for Ann" in counting().say(words)


def test_a_correction_whose_new_answer_was_misheard_is_asked_about():
    table = counting()
    table.say("Three, sorry, shoe.")
    assert table.asking == "confirm"


def test_a_token_on_the_card_before_is_corrected_for_someone_who_has_none_on_this_one():
    table = play("grumpy", rounds=(2,))
    table.say("ready", "everyone A", "ready", "Ann B, the rest of us A", "five, three, two, one", "four")
    assert "Seven for Ann" in table.say("hang on, Ann had a seven")
    assert table.about == ("token", "Cy")


def test_a_result_that_changes_is_announced_anew_and_the_next_cards_stay():
    table = voting()
    table.say("A", "A", "B", "C")
    cards = table.host.state.board
    said = table.say("wait, Ben had B")
    assert [card.letter for card in table.host.state.won] == ["B"]
    assert "two votes" in said
    assert (table.host.state.board, table.asking) == (cards, "ready")


def test_a_remark_about_the_last_round_is_checked_before_it_changes_anything():
    table = voting()
    table.say("A", "A", "B", "C")
    assert table.say("Ben had A") == ""
    assert "B for Ben?" in table.say("Ben had B")
    table.say("no")
    assert [card.letter for card in table.host.state.won] == ["A"]


@pytest.mark.parametrize("words", ["no, four", "sorry, I meant four", "Ann: no, mine was a four", "Ann had a four"])
def test_the_token_just_read_back_can_be_put_right(words):
    table = counting()
    table.say("five", words)
    assert (table.host.state.tokens, table.about) == ({("Ann", 1): 4}, ("token", "Ben"))


@pytest.mark.parametrize("words", ["oh sorry, four", "hang on, it's a four", "Ben: no, four", "five, no, four"])
def test_the_next_player_may_fumble_without_changing_the_last(words):
    table = counting()
    table.say("five", words)
    assert table.host.state.tokens == {("Ann", 1): 5, ("Ben", 1): 4}


def test_the_last_token_of_a_card_can_be_corrected_once_the_next_card_is_read():
    table = counting()
    table.say("five, three, two, seven", "wait, Di had a six")
    assert (table.host.state.tokens["Di", 1], table.about) == (6, ("token", "Ann"))


def test_a_correction_to_a_token_already_spent_changes_nothing():
    table = counting()
    table.say("1 2 3 4", "five")
    before = table.host.state
    assert table.say("no, one")
    assert table.host.state == before


def test_an_answer_given_ahead_is_not_asked_for():
    table = counting()
    assert "Two for Cy" in table.say("Cy had a two")
    table.say("five", "three")
    assert (table.host.state.tokens["Cy", 1], table.about) == (2, ("token", "Di"))


def test_a_corrected_wager_moves_the_money_and_an_all_in_is_still_confirmed():
    table = play("improv", practice=3, voices=False)
    assert "400 in the pot" in table.say("fifty", "Referee, make it a hundred")
    assert table.last(events.Scores).scores == dict.fromkeys(table.host.names, 400)
    assert "all in" in table.say("Referee, change it to five hundred")


def test_undo_after_a_correction_takes_back_the_correction_alone():
    table = voting()
    assert "correction" in table.say("B", "A", "Ann had C", "referee undo")
    assert table.host.state.votes == {"Ann": "B", "Ben": "A"}


def test_several_answers_are_taken_back_and_put_back_by_name(tmp_path):
    table = voting(save=tmp_path / "game.jsonl")
    table.say("B", "A", "C")
    whole = table.host.state
    assert "C for Cy, A for Ben and B for Ann" in table.say("referee undo three")
    assert table.about == ("vote", "Ann")
    assert "Put back: C for Cy, A for Ben and B for Ann" in table.say("referee redo")
    assert table.host.state == whole == peek(tmp_path / "game.jsonl").state


def test_a_new_answer_leaves_nothing_to_redo():
    table = voting()
    assert "nothing to put back" in table.say("B", "referee undo", "C", "referee redo")
    assert table.host.state.votes == {"Ann": "C"}


def test_an_ejection_that_was_undone_can_be_put_back(tmp_path):
    table = play("improv", practice=2, timer=5, save=tmp_path / "game.jsonl").settle()
    table.talk_until_the_buzzer()
    survivors = table.host.state.round.survivors
    table.say("referee undo", "referee redo")
    assert table.host.state.round.survivors == survivors == peek(tmp_path / "game.jsonl").state.round.survivors
    assert table.host.floor in survivors


def test_an_answer_to_the_open_question_is_no_correction_of_an_earlier_one():
    table = play("improv", practice=5, voices=False).settle()
    assert "Three up" in table.say(f"{table.host.floor}: done", "All three.")


def test_the_end_of_a_story_that_the_buzzer_cut_corrects_nothing():
    table = play("improv", practice=4, timer=10).settle()
    table.talk_until_the_buzzer()
    assert table.about == ("prop", "Ben")


def test_an_answer_given_ahead_that_the_rules_refuse_is_taken_up_at_once():
    table = counting()
    table.say("five", "three", "two", "one")
    assert "Cy's 2 is already on round 1" in table.say("Ann four, Cy two")
    assert table.host.state.tokens["Ann", 2] == 4 and ("Cy", 2) not in table.host.state.tokens
    table.say("yes")
    assert table.host.state.spent("Cy") == {2: 2}
