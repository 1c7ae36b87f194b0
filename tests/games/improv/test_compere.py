import pytest

from benchmarks.host_talk import NAMES
from benchmarks.host_talk import play as play_whole
from facilitator.games.improv.quips import REMARKS
from facilitator.hearing.observations import Activity, Sound
from facilitator.host.character.tonight import Tonight
from facilitator.language.nouns import spot
from facilitator.speaking.speech import Line
from tests.table import STORY, play

CALL_BACKS = ("loose_end", "old_noun")


def scene(number, **options):
    return play("improv", tonight=Tonight(), practice=number, timer=10, screen=True, **options).settle()


def remark(key, **details):
    return REMARKS[key][0].format(**details)


@pytest.mark.parametrize(("words", "remarked"), [(23, True), (19, False)])
def test_a_pass_just_before_the_buzzer_is_a_hot_potato(words, remarked):
    table = scene(1)
    table.say(f"Ann: {'story ' * words}pass")
    said = table.talk_until_the_buzzer()
    assert table.ejections == [("Ben", "timer")]
    assert (remark("hot_potato", players="Ann") in said) is remarked


def test_a_remark_on_an_ejection_comes_before_the_news_of_the_wrench():
    table = scene(2)
    table.say("Ann: monkey wrench")
    said = table.talk_until_the_buzzer() + (table.say("Ann") if table.asking == "floor" else "")
    assert f"{remark('boomerang', players='Ann')} The wrench is off." in said


@pytest.mark.parametrize(("thrower", "remarked"), [("Ann", True), ("Ben", False)])
def test_a_wrench_that_ejects_its_thrower_is_a_boomerang(thrower, remarked):
    table = scene(2)
    table.say(f"{thrower}: monkey wrench")
    assert (remark("boomerang", players="Ann") in table.talk_until_the_buzzer()) is remarked


def test_all_five_nouns_in_one_turn_are_noticed():
    table = scene(1)
    table.say(f"Ann: {' and '.join(table.host.state.round.hand('Ann').dealt)} pass")
    assert remark("full_house", players="Ann") in table.talk_until_the_buzzer()


def test_only_a_noun_that_the_ejected_player_used_is_recalled():
    table = scene(1)
    hands = table.host.state.round.hands
    table.say(f"Ann: I saw the {hands['Ann'].dealt[0]} pass", f"Ben: and I saw the {hands['Ben'].dealt[1]}")
    said = table.talk_until_the_buzzer()
    assert remark("loose_end", noun=hands["Ben"].dealt[1]) in said


def test_whoever_gives_up_is_not_teased():
    table = scene(2)
    table.say("Ann: monkey wrench", f"Ann: {STORY}")
    said = table.say("Ann: Referee, I give up")
    assert table.ejections == [("Ann", "conceded")]
    assert "boomerang" not in said


def test_an_all_in_is_remarked_on_while_the_table_gets_ready():
    table = play("improv", tonight=Tonight(), practice=3)
    while table.asking == "voice":
        table.say("skip")
    assert table.say("all in", "yes").endswith(remark("everyone_in"))
    assert table.asking == "ready"


def test_the_last_prop_is_recalled():
    table = scene(4)
    table.say("Ann: it is a hat")
    while table.asking != "prop":
        table.say(table.host.state.scene.holder) if table.asking == "floor" else table.wait(0.5)
    assert remark("old_prop", prop="spoon") in table.say("a ladder")


def test_laughter_during_a_pitch_earns_an_award():
    table = scene(5)
    while table.asking != "confirm":
        if table.host.floor == "Cy":
            now = table.host.now
            table.loop.conversation.patter.hear(Activity(now - 7, now - 2, Sound.LAUGHTER), "Cy")
        said = table.say("two" if table.asking else f"{table.host.floor}: {STORY} done")
    assert "Crowd Pleaser: Cy" in said


@pytest.mark.slow
def test_no_remark_names_a_noun_that_nobody_has_said():
    nouns = [card.text for card in play("improv").decks["nouns"]]
    said, recalled = set(), set()
    room = play_whole("improv", NAMES[:4], 1, Tonight())
    for heard, speech in room.stretches:
        said |= set(spot(heard.split(), nouns))
        for line in (part for part in speech if isinstance(part, Line) and part.optional):
            if any(line.text.startswith(text.split("{")[0]) for key in CALL_BACKS for text in REMARKS[key]):
                recalled |= set(spot(line.text.split(), nouns))
                assert recalled <= said
    assert recalled
