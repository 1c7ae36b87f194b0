"""Improv with no screen and no printed cards."""

import pytest

from facilitator.hearing.observations import Sound, Utterance, Word
from facilitator.language.phrasing import listed
from facilitator.views import events
from tests.table import STORY, play


def scene(number=1, **options):
    return play("improv", practice=number, voices=False, **options).settle()


def three(table, player, count=3):
    return f"{player}, you have {listed(table.host.state.round.hand(player).left[:count])}."


def five(table, player):
    return three(table, player, 5)


def spoken_of(table, player):
    said = " ".join(event.text for event in table.all(events.Said))
    return [noun for noun in table.host.state.round.hand(player).dealt if noun in said]


def test_only_the_player_whose_turn_begins_is_given_nouns_and_only_three():
    table = scene()
    assert [len(spoken_of(table, player)) for player in table.host.names] == [3, 0, 0, 0]
    assert table.say(f"Ann: {STORY} pass") == three(table, "Ben")
    assert not [event for event in table.events if isinstance(event, events.Clock)][-2].running


def test_the_next_turn_brings_the_nouns_that_are_left_and_then_one_at_a_time():
    table = scene(3)
    hand = table.host.state.round.hand("Ann").dealt
    table.say(f"Ann: {' and '.join(hand[:3])} Ben")
    assert table.say(f"Ben: {STORY} Ann") == f"Ann, you have {hand[3]} and {hand[4]}."
    table.say(f"Ann: {' and '.join(hand[3:])} Ben")
    assert table.say(f"Ben: {STORY} Ann") == three(table, "Ann")
    assert len(table.host.state.round.hand("Ann").left) == 1


@pytest.mark.parametrize("options", [{"screen": True}, {"cards": "table"}])
def test_nouns_that_can_be_seen_are_not_read(options):
    table = scene(**options)
    table.say(*["card 1"] * ("cards" in options))
    assert (table.say(f"Ann: {STORY} pass"), table.host.floor) == ("", "Ben")


@pytest.mark.parametrize("words", ["we have no screen", "nobody can see the screen"])
def test_a_table_can_say_that_it_cannot_see_the_screen(words):
    table = scene(screen=True)
    assert three(table, "Ann") in table.say(f"Referee, {words}")
    assert table.say(f"Ann: {STORY} pass") == three(table, "Ben")


def test_someone_who_has_begun_is_not_interrupted_but_is_told_if_they_dry_up():
    table = scene()
    assert table.say(f"Ann: {STORY}", f"Ben: {STORY}") + table.wait(2) == ""
    assert table.wait(1.5) == three(table, "Ben")


@pytest.mark.parametrize(("sound", "told"), [(Sound.LAUGHTER, True), (Sound.SPEECH, False)])
def test_a_pass_that_is_recognised_late_waits_out_a_laugh_and_gives_way_to_the_story(sound, told):
    table = scene()
    words = [*STORY.split(), "pass"]

    def hear(kind, seconds):
        table.wait(seconds, kind)

    hear(Sound.SPEECH, 0.3 * len(words))
    timed = tuple(Word(word, 0.3 * at, 0.3 * at + 0.3) for at, word in enumerate(words))
    hear(Sound.QUIET, 0.5)
    hear(sound, 1)
    table.observe([Utterance(0, timed[-1].end, timed, question=table.host.scene_id)])
    assert (table.host.floor, spoken_of(table, "Ben")) == ("Ben", [])
    hear(Sound.QUIET, 0.5)
    assert bool(spoken_of(table, "Ben")) == told
    if told:
        hear(Sound.QUIET, 2.6)
        assert "Ben, you have" in table.last(events.Said).text  # No nudge yet: the silence counts from the nouns.


@pytest.mark.parametrize(
    ("words", "player"),
    [
        ("Referee, what are my nouns?", "Ann"),
        ("Cy: Referee, what are my words", "Cy"),
        ("Referee, remind me of Di's nouns", "Di"),
        ("Referee, I forgot my nouns", "Ann"),
        ("Referee, which nouns does Ben have", "Ben"),
        ("Referee, my nouns please", "Ann"),
    ],
)
def test_nouns_can_be_asked_for_in_a_scene(words, player):
    table = scene()
    assert five(table, player) in table.say(words)
    assert three(table, "Ann") in table.say("Referee, repeat")
    assert (table.host.floor, table.asking) == ("Ann", None)


@pytest.mark.parametrize("words", ["nouns", "Ann didn't use her nouns", "check the nouns", "not enough nouns"])
def test_a_call_out_is_not_a_request(words):
    table = scene()
    table.say(f"Ann: {STORY} pass", f"Referee, {words}")
    assert table.asking == "confirm"


def test_outside_a_scene_the_question_needs_no_wake_word_and_an_unknown_asker_is_asked():
    table = play("improv", practice=3, voices=False)
    assert "aren't dealt yet" in table.say("what are my nouns?")
    table.say("50")
    assert five(table, "Di") in table.say("Di: what are my nouns?")
    assert "Whose nouns?" in table.say("what are my words")
    assert five(table, "Ben") in table.say("Ben")
    assert table.asking == "ready"


def test_a_pitcher_s_own_nouns_stay_secret_until_their_turn():
    table = scene(5)
    assert "come at your pitch" in table.say("Ben: Referee, what are my nouns")
