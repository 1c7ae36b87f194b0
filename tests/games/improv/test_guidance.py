"""What a table is told, so that nobody has to guess the state of play."""

import pytest

from tests.table import STORY, play

SIX = ("Ann", "Ben", "Cy", "Di", "Ed", "Flo")


def test_the_table_is_told_when_a_wrench_lapses_and_when_an_undo_brings_it_back():
    table = play("improv", practice=2, timer=10).settle()
    table.say("Ann: monkey wrench")
    said = table.wait(11) + (table.say("Ann") if table.asking == "floor" else "")
    assert "is out. The wrench is off." in said
    assert "Remember the wrench." in table.say("referee undo", "nobody")


def test_a_wrench_thrown_between_scenes_is_recalled_as_play_starts():
    table = play("improv", practice=3, voices=False)
    table.say("50", "Ben: monkey wrench")
    assert "Remember the wrench." in table.say("ready")


def test_with_no_wrench_none_is_mentioned():
    table = play("improv", practice=2, timer=10).settle()
    assert "wrench" not in table.talk_until_the_buzzer()


@pytest.mark.parametrize("teach", [False, True])
@pytest.mark.parametrize("rounds", [(1, 2, 3), (1, 3, 4), (2, 3), (4, 5)])
def test_wrenches_are_explained_once_whichever_rounds_are_played(rounds, teach):
    table = play("improv", rounds=rounds, teach=teach)
    said = table.say("skip everyone", *["referee skip this round", "yes"] * (len(rounds) - 1))
    assert table.host.state.round.number == rounds[-1]
    assert said.lower().count("shout monkey wrench") == 1
    assert ("again," in said) == (rounds[:2] == (1, 2) and not teach)


@pytest.mark.parametrize("screen", [False, True])
def test_with_no_screen_each_pitcher_hears_the_shared_nouns(screen):
    table = play("improv", practice=5, voices=False, screen=screen)
    assert table.say(*["50"] * 4).count("or say done") == 1
    shared = " and ".join(table.host.state.round.communal)
    assert (f", plus {shared}." in table.say("Ann: buy my thing done", "2")) is not screen


def test_a_challenge_says_whose_words_it_quotes():
    table = play("improv", practice=3).settle()
    table.say(f"Ann: {STORY} Ben")
    table.wait(4)
    assert "from Ann: and then" in table.say("referee challenge")


def test_a_large_table_is_offered_the_short_cuts_and_spared_the_lists():
    table = play("improv", players=SIX)
    assert "skip everyone" in table.say("skip", "skip")
    assert table.say("skip everyone", "Flo").endswith("Or say skip, and the rest go clockwise.")
    assert "Ann" not in table.say("Ed")
    assert table.say("Di").endswith("Ann, Ben or Cy?")
    assert "The order" not in table.say("skip")
    assert table.say("ready").startswith("The order is Flo, Ed, Di, Ann, Ben then Cy.")


def test_a_small_table_hears_its_order_once():
    said = play("improv", ages={}, voices=False).say("skip")
    assert (said.count("Ann"), "The order is Ann, Ben, Cy then Di." in said) == (1, True)


@pytest.mark.parametrize(("rounds", "plays"), [((3,), False), ((3, 4), True)])
def test_a_newcomer_who_can_only_watch_is_not_told_what_to_take(rounds, plays):
    table = play("improv", rounds=rounds, voices=False).settle()
    assert ("You start with 500" in table.say("referee Ed is joining")) is plays
