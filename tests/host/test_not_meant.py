"""Words that only look like a move: denied, asked about, an opinion, or a player's name. All are model-written."""

import re
from pathlib import Path

import pytest

from tests.table import play

MANUAL = Path(__file__).parents[2] / "docs" / "playing.md"


@pytest.mark.parametrize(
    "words",
    [
        "there's no call to undo it",
        "please do not take that back",
        "should I undo that?",
        "there's no mistake",
        "undo, actually don't",
        "did you undo that?",
        "we don't need a new card",
        "Di is leaving crumbs everywhere",
        "is Di leaving?",
        "nobody's joining",
        "let's play some jazz",
        "I don't want to skip this round",
        "don't save that",
        "delete that clip",
    ],
)
def test_a_request_that_is_denied_asked_about_or_only_resembled_changes_nothing_and_asks_nothing(words):
    table = play("grumpy")
    table.say("ready", "A")
    ledger = table.host.ledger
    assert table.say(f"Referee, {words}")
    assert (table.host.ledger, table.about) == (ledger, ("vote", "Ben"))


@pytest.mark.parametrize(
    "words", ["Ann broke character", "Ben broke the rules", "Ann is out of order", "Ann isn't out"]
)
def test_nor_does_one_about_money_or_giving_up(words):
    table = play("improv", practice=2, voices=False).settle()
    table.say(f"Referee, {words}")
    assert (set(table.host.state.money.values()), table.ejections) == ({450}, [])


def manual_examples():
    rows = MANUAL.read_text(encoding="utf-8").split("## When the table changes")[1].split("\n## ")[0].splitlines()
    cells = [row.split(" | ")[:2] for row in rows if row.startswith("| ") and "Referee" not in row]
    return [
        words for row in cells if "finish" not in row[0] for cell in row for words in re.split("; ", cell.lstrip("| "))
    ]


@pytest.mark.parametrize("words", manual_examples())
def test_the_manuals_words_need_no_yes(words):
    table = play("improv", rounds=(1, 2, 3, 4, 5), voices=False).settle()
    table.say(*["Referee, Di is leaving"] * ("back" in words))
    table.say(*["Referee, make this the last round"] * ("five" in words))
    answers = table.host.ledger.answers
    table.say(f"{'Ann: ' * words.startswith('I ')}Referee, {words}")
    assert table.host.ledger.answers > answers


def new_cards():
    table = play("grumpy")
    table.say("ready", "A, A, C, C")
    return table


@pytest.mark.parametrize(
    "words", ["no, B is far worse", "sorry but B is the worst", "Di: oh I'm picking B", "Di: mine's going to be A"]
)
def test_once_new_cards_are_out_an_opinion_is_no_correction(words):
    assert new_cards().say(words) == ""


@pytest.mark.parametrize("words", ["Di: last round I had B", "Di had B, not C", "wait, Di voted B"])
def test_one_that_says_it_is_a_correction_is_announced_with_its_round(words):
    table = new_cards()
    said = table.say(words)
    assert table.host.state.polls[0]["Di"] == "B"
    assert "round one" in said and "two votes" in said


def test_last_rounds_vote_can_be_corrected_while_this_rounds_are_asked():
    table = new_cards()
    table.say("ready", "B", "Referee, last round Ann had C")
    assert (table.host.state.polls[0]["Ann"], table.host.state.votes) == ("C", {"Ann": "B"})


def test_a_skipped_round_is_not_corrected_and_nor_is_the_one_before_in_its_place():
    table = new_cards()
    table.say("ready", "B", "Referee, skip this round")
    ledger = table.host.ledger
    assert "dropped" in table.say("hang on, Ann had C")
    assert table.host.ledger is ledger


@pytest.mark.parametrize(
    ("players", "words"),
    [
        (("Ann", "Charlie", "Ben"), "over to you, Charlie"),
        (("Ann", "Charlie", "Ben"), "Charlie"),
        (("Bea", "Ann", "Cy"), "I'm with B"),
        (("Bea", "Ann", "Cy"), "Bea"),
    ],
)
def test_a_word_that_could_be_a_name_is_never_booked(players, words):
    table = play("grumpy", players=players)
    table.say("ready", "A", words)
    assert list(table.host.state.votes) == [players[0]]


def test_beside_another_answer_it_is_the_name():
    assert "50 for Max" in play("improv", practice=5, players=("Max", "Ann", "Ben"), voices=False).say("Max, fifty")


def test_an_answer_is_its_speakers_whoever_it_mentions():
    table = play("grumpy")
    table.say("ready", "C", "Ben: C, and I blame you, Ann", "Di: mine's B")
    assert table.host.state.votes == {"Ann": "C", "Ben": "C", "Di": "B"}
    assert "B for Cy" in play("grumpy").say("ready", "Cy: put me down for B")


def test_a_number_after_undo_may_say_which_answer():
    table = play("improv", practice=3, voices=False)
    assert "Take back ready and Ann's wager of 50?" in table.say("fifty", "ready", "Referee, undo the fifty")


@pytest.mark.parametrize("name", ["Mary Ann", "Di B"])
def test_a_newcomers_name_may_hold_a_players(name):
    table = play("grumpy")
    table.say(f"Referee, {name} is joining")
    assert table.host.names[-1] == name


def test_a_new_name_changes_nobody_who_is_playing_and_needs_a_yes_only_if_it_may_be_no_name():
    table = play("grumpy")
    assert "Di is now Diana" in table.say("Referee, rename Di to Diana")
    table.say("Referee, call Ben tomorrow", "Referee, call Cy a cab")
    assert table.host.names == ("Ann", "Ben", "Cy", "Diana")


@pytest.mark.parametrize("words", ["undo two", "undo the last two", "undo twice"])
def test_the_manuals_counts_need_no_yes(words):
    table = play("grumpy")
    table.say("ready", "A", "B", "C", f"Referee, {words}")
    assert table.about == ("vote", "Ben")


def test_a_name_can_be_respelt():
    assert "Jon is now John" in play("grumpy", players=("Jon", "Ben", "Cy")).say("Referee, change Jon's name to John")
