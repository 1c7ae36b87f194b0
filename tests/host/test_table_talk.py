import pytest

from facilitator.games.improv.lines import LINES
from tests.host.test_set_up import rematch, set_up
from tests.table import PLAYERS, play

GOSSIP = ("did you hear that Joan's selling the house", "yeah", "she's moving in with her sister", "no way", "two")


def asked_for(kind):
    if kind in ("ready", "vote", "token"):
        table = play("grumpy", rounds=(1,))
        table.say(*["ready", "everyone A"][: ("ready", "vote", "token").index(kind)])
    else:
        table = play("improv", practice=4 if kind == "prop" else 2, voices=False)
        table.say(*{"wager": [], "style": ["fifty"], "prop": ["fifty", "ready"]}[kind])
    assert table.asking == kind
    return table


@pytest.mark.parametrize(
    ("kind", "answer"),
    [
        ("ready", "okay, we're ready"),
        ("vote", "anyway, B"),
        ("token", "it's a five"),
        ("wager", "let's bet fifty"),
        ("style", "do it like a pirate"),
        ("prop", "the slip says stapler"),
    ],
)
def test_talk_is_let_be_and_a_plain_answer_after_it_is_taken(kind, answer):
    table = asked_for(kind)
    before = table.host.ledger
    assert table.say(*GOSSIP) == ""
    assert table.host.ledger is before
    table.say(answer)
    assert table.host.ledger is not before


def test_a_bare_answer_counts_straight_after_the_question_and_when_it_is_said_again():
    table = asked_for("token")
    table.say("two")
    assert table.say(GOSSIP[0], "three") == ""
    table.say("three")
    assert table.about == ("token", "Cy")


def test_a_bare_answer_amid_talk_is_asked_about_when_a_hush_follows():
    table = asked_for("token")
    assert table.say(GOSSIP[0], "three") == ""
    table.wait(3)
    assert table.asking == "confirm"
    table.say("yes")
    assert table.about == ("token", "Ben")


@pytest.mark.parametrize(
    ("kind", "heard", "confidence"),
    [
        ("ready", "Anyway, all the parts are down.", 0.9),
        ("vote", "I vote for the lecker.", 0.5),
        ("wager", "I bet 100.", 0.2),
    ],
)
def test_a_misheard_answer_is_asked_for_again_once_the_table_is_quiet(kind, heard, confidence):
    table = asked_for(kind)
    assert table.say(*GOSSIP[:3]) + table.hear(heard, confidence) == ""
    assert table.wait(3) == table.host.wording.text("say_again")
    assert table.asking == kind


def test_misheard_talk_is_not():
    table = asked_for("vote")
    assert table.hear("I think that's a good way to rot.", 0.2) + table.wait(3) == ""


@pytest.mark.parametrize("words", ["mhm", "careful with that jug, it's nearly full"])
def test_not_any_words_are_a_prop(words):
    table = asked_for("prop")
    table.say(words)
    assert table.asking == "prop"


def test_a_question_about_the_rules_gets_its_own_answer_with_this_tables_settings():
    table = play("improv", practice=3, voices=False, hesitation=7)
    said = table.say("how long can I pause before I'm out?")
    assert "7 seconds" in said and LINES["rules_3"] not in said
    assert table.asking == "wager"
    assert "tie" in play("grumpy").say("what happens if it's a tie?")


def test_a_question_between_two_topics_needs_no_wake_word():
    said = play("improv", practice=3, voices=False).say("is my bet matched by everyone or by the bank?")
    assert "matches" in said or "against the bank" in said


def test_the_set_up_answers_questions():
    table = set_up()
    said = table.say("what's the difference between them?")
    assert "vote" in said and "stor" in said
    assert table.asking == "game"


@pytest.mark.parametrize(
    ("words", "players"),
    [
        ("I'm Ann, that's Ben, then Cy, and Di's on the end", PLAYERS),
        ("Ann, Bill, sorry Ben, Cy and Di", PLAYERS),
        ("Ann, Ben, not Ed, Cy and Di", PLAYERS),
        ("Ann, Ben and Poppy, she's seven", ("Ann", "Ben", "Poppy")),
    ],
)
def test_only_the_names_are_seated(words, players):
    table = set_up(game="grumpy")
    table.say(words, "yes")
    assert table.host.players == players


def test_a_rematch_can_be_the_other_game():
    table = rematch()
    table.say("no, the other game")
    assert table.host.chosen == "improv"
