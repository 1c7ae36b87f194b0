"""An ejection gets its moment, and fouls are put to the table."""

import pytest

from facilitator.games.catalogue import read_plan
from facilitator.games.improv.protests import is_protest
from facilitator.hearing.observations import Sound, Utterance
from facilitator.hearing.recognisers.protocol import spread
from facilitator.views import events
from tests.table import PLAYERS, STORY, play, resume


def scene(number, **options):
    return play("improv", practice=number, **{"timer": 20, **options}).settle()


def after_an_ejection(**options):
    table = scene(3, **options)
    table.say(f"Ann: {STORY} Ben")
    table.wait(3.5)
    assert table.ejections == [("Ben", "hesitation")]
    return table


@pytest.mark.parametrize(
    "protest",
    [
        "Ben: oh come on, I was thinking",
        "Di: leave him be, he's only six",
        "Cy: that's not fair on Ben",
        "no way",
    ],
)
def test_a_protest_holds_the_next_scene_with_its_clock_full_until_the_table_is_quiet_and_ready(protest):
    table = after_an_ejection()
    lead_in = table.host.state.round.setting
    assert table.say(protest) == table.wait(1.5) == table.say("Ann: well he did stop, you know", "Ben: yeah") == ""
    assert "ready" in table.wait(2.5).lower()
    table.wait(20)
    assert lead_in in table.say("ready")
    assert (len(table.ejections), table.host.floor, table.clock) == (1, "Cy", events.Clock(20, 20, running=True))


@pytest.mark.parametrize(
    "said",
    [["Cy: I went to the zoo"], ["Ben: ha ha ha"], ["Di: go on Cy"], [f"Cy: {STORY}", "Ben: that's not fair"]],
)
def test_story_laughter_cheering_and_a_late_protest_hold_nothing(said):
    table = after_an_ejection()
    table.say(*said)
    assert table.host.floor == "Cy"


@pytest.mark.parametrize(("openers", "held"), [(0.0, True), (0.9, False)])
def test_words_that_could_be_either_are_story_in_the_openers_voice(openers, held):
    words = spread(["that", "is", "so", "unfair"], 0, 1)
    assert is_protest(after_an_ejection().host, Utterance(0, 1, words), openers) == held


def test_a_held_scene_can_be_challenged_and_undo_takes_back_the_call():
    table = after_an_ejection()
    table.say("Ben: that is so unfair")
    assert "Does the call on Ben stand?" in table.say("referee challenge")
    table.say("yes")
    assert table.asking == "ready"
    assert "the call on Ben" in table.say("referee undo")


def test_a_game_stored_before_scenes_were_held_plays_on_through_a_protest():
    table = after_an_ejection(protests=read_plan({"game": "improv", "players": PLAYERS}).protests)
    table.say("Ben: that is so unfair")
    assert table.host.floor == "Cy"


def test_live_the_next_lead_in_waits_for_the_laughter_and_needs_no_ready():
    table = scene(3, microphone=True)
    assert "is out" in table.say(f"Ann: {STORY} Ben") + table.wait(3.2)
    assert (table.wait(4, Sound.LAUGHTER), table.host.floor) == ("", None)
    assert table.wait(1).count(table.host.state.round.setting) == 1
    assert table.host.floor == "Cy"
    assert "the call on Ben" in table.say("referee undo")


def test_a_protest_in_the_laughter_turns_the_wait_into_a_question():
    table = scene(3, microphone=True)
    table.say(f"Ann: {STORY} Ben")
    table.wait(3.2)
    table.say("Ben: that is so unfair")
    assert "ready" in table.wait(2.5).lower()


def test_a_room_that_is_never_quiet_does_not_stop_the_game():
    table = scene(3, microphone=True)
    table.say(f"Ann: {STORY} Ben")
    table.wait(3.2)
    table.wait(10, Sound.SPEECH)
    assert table.host.floor == "Cy"


def test_a_recording_waits_only_where_there_is_laughter():
    table = scene(1, timer=5)
    table.say(f"Ann: {STORY}")
    table.wait(5, Sound.LAUGHTER)
    assert (len(table.ejections), table.host.floor) == (1, None)
    table.wait(1)
    assert table.host.floor == "Ben"


def test_a_resumed_scene_asks_before_its_clock_runs(tmp_path):
    scene(3, save=tmp_path / "game").journal.close()
    table = resume(tmp_path / "game")
    table.wait(10)
    assert (table.asking, table.ejections, table.clock.running) == ("ready", [], False)
    table.say("ready")
    assert (table.host.floor, table.clock.running) == ("Ann", True)


@pytest.mark.parametrize("shout", ["hesitation!", "that's hesitation", "Cy: Ann hesitated!", "she's hesitating"])
def test_hesitation_can_be_shouted(shout):
    table = scene(1)
    table.say(f"Ann: {STORY}")
    table.wait(2)
    assert table.say(shout) == "Ann's longest pause was 2.0 seconds. Does the table uphold it?"


@pytest.mark.parametrize(
    "story",
    ["I jumped without hesitation", "She hesitated. She ran.", "hesitation was his name", "Ann: Hesitation!"],
)
def test_hesitation_in_a_story_is_story(story):
    table = scene(1)
    table.say(f"Ann: {STORY}", story)
    assert (table.host.floor, table.clock.running) == ("Ann", True)


def test_the_accused_has_no_say():
    table = scene(2)
    assert "Ann is called for dropping the style" in table.say(f"Ann: {STORY}", "Ben: referee style")
    assert "Not you, Ann" in table.say("Ann: no")
    table.say("Cy: yes")
    assert table.ejections == [("Ann", "call-out")]


@pytest.mark.parametrize(
    ("number", "charge", "said"),
    [(1, "hesitation", "Ben is called for hesitating"), (1, "nouns", "Ann is called for too few nouns")],
)
def test_with_no_microphone_nothing_is_measured(number, charge, said):
    table = scene(number, microphone=False)
    table.tap("Pass to Ben")
    table.wait(2)
    assert table.say(f"referee {charge}") == f"{said}. Does the table uphold it?"


@pytest.mark.parametrize(("number", "cards", "asked"), [(4, "app", "prop"), (3, "table", "card")])
def test_a_protest_is_neither_the_next_prop_nor_the_next_lead_in(number, cards, asked):
    table = scene(number, cards=cards)
    table.say(*["it says We were lost in the desert"] * (cards == "table"), "Ann: um")
    table.wait(4)
    assert table.say("Ann: that's not fair", "Ann: I had one ready") == ""
    assert table.about == (asked, "Ben")
    assert "a red umbrella" in table.say("it says a red umbrella")


def test_nor_has_the_accused_s_phone():
    table = scene(2)
    table.say(f"Ann: {STORY}", "Ben: referee style")
    assert "Not you, Ann" in table.tap("No", player="Ann")
