from random import Random

import pytest

from facilitator.cards.deck import WrenchEffect
from facilitator.cli.hear import listener
from facilitator.games.improv.decks import STYLES, WRENCHES
from facilitator.games.improv.events import Buzzer, Wrench
from facilitator.room.protocol import Fault, Mended, Unheard
from facilitator.views import events
from facilitator.views.board import taps
from tests.table import PLAYERS, STORY, play, resume


def tags(table):
    return {tag.label: tag.text for tag in table.last(events.Tableau).tags}


def scene(number, **options):
    return play("improv", practice=number, **{"timer": 20, **options}).settle()


def wrench(table, effect):
    return next(card for card in table.decks[WRENCHES] if card.effect == effect)


def holder(table, number):
    """Of this wrench. With printed cards it may be anyone."""
    hands = table.host.state.held.items()
    return next((player for player, hand in hands if number in [card.number for card in hand]), "Ben")


def lose_round(table):
    """Whoever opens each scene is caught by the buzzer."""
    number = table.host.state.round.number
    while table.host.state.round.number == number and not table.host.over:
        table.settle().talk_until_the_buzzer()


def test_round_one_goes_by_age_and_asks_for_the_ages_it_lacks():
    table = play("improv", ages={"Ann": 40, "Cy": 30})
    table.say("skip everyone", "Di")
    assert "I have Di already" in table.say("Di")
    table.say("Ben")
    assert table.settle().host.state.round.order == ("Di", "Ben", "Cy", "Ann")


def test_the_buzzer_ejects_the_holder_and_the_next_survivor_opens_on_a_full_clock():
    table = scene(1)
    lead_in = table.last(events.Tableau).cue.text
    table.say(f"Ann: {STORY} pass")
    table.talk_until_the_buzzer()
    assert (table.ejections, table.host.floor) == ([("Ben", "timer")], "Cy")
    assert table.clock.left > 17
    assert table.last(events.Tableau).cue.text != lead_in


def test_a_hand_off_after_the_buzzer_is_too_late():
    table = scene(1, timer=5)
    table.say(f"Ann: {STORY} {STORY} {STORY} pass")
    assert (table.ejections, table.host.floor) == ([("Ann", "timer")], "Ben")


def test_a_command_stops_the_clock_when_it_begins():
    table = scene(2, timer=5)
    table.say(f"Ann: {STORY} {STORY} monkey wrench from Di")
    assert not table.all(Buzzer)
    assert (table.last(Wrench).player, table.host.floor) == ("Di", "Ann")
    assert table.clock.left == pytest.approx(0.2, abs=0.01)


@pytest.mark.parametrize(("number", "ejected"), [(1, False), (2, False), (3, True), (4, True), (5, False)])
def test_silence_ejects_only_in_the_stare_down_and_props(number, ejected):
    table = scene(number)
    said = table.wait(3.5)
    assert table.ejections == [("Ann", "hesitation")] * ejected
    assert ("Ann" in said) == (number < 5)


def test_an_empty_room_costs_one_ejection_and_not_the_round():
    table = scene(3)
    table.wait(20)
    assert (len(table.ejections), table.asking) == (1, "ready")


def test_silence_after_a_stare_is_asked_about_and_nobody_resumes_the_scene():
    table = scene(3)
    table.say(f"Ann: {STORY}")
    table.wait(3.5)
    assert table.asking == "floor"
    table.say("nobody")
    assert (table.ejections, table.host.floor) == ([], "Ann")
    assert 13 < table.clock.left < 15


def test_a_player_can_be_given_longer():
    table = scene(3, allowances={"Ben": 6})
    table.say("referee give Ann more time")
    table.wait(4.5)
    table.say(f"Ann: {STORY} Ben")
    table.wait(5.5)
    assert not table.ejections
    table.wait(1)
    assert table.ejections == [("Ben", "hesitation")]


def test_props_pass_on_a_pause_and_the_name_is_called_without_stopping_the_clock():
    table = scene(4)
    table.say("Ann: it is a tiny paddle")
    assert "Ben" in table.wait(1.5)
    assert (table.host.floor, table.clock.left) == ("Ben", pytest.approx(16.5, abs=0.1))


def test_nouns_are_ticked_off_and_a_player_with_none_left_draws_one():
    table = scene(3, timer=60, screen=True)
    hand = [noun.text for noun in table.last(events.Tableau).checklist.items]
    table.say(f"Ann: I had a {hand[0]} and")
    assert [noun.said for noun in table.last(events.Tableau).checklist.items] == [True, False, False, False, False]
    table.say(f"Ann: {' and '.join(hand[1:])} Ben")
    assert not {noun.text for noun in table.last(events.Tableau).checklist.items} & set(hand)
    table.say(f"Ben: {STORY} Ann")
    assert [noun.said for noun in table.last(events.Tableau).checklist.items] == [True] * 5 + [False]


def test_hands_are_read_out_only_where_there_is_no_screen():
    for screen in (True, False):
        table = scene(1, screen=screen)
        noun = table.last(events.Tableau).checklist.items[0].text
        assert any(noun in said.text for said in table.all(events.Said)) != screen


def test_a_shortfall_is_shown_but_spoken_of_only_in_a_call_out():
    table = scene(1)
    noun = table.last(events.Tableau).checklist.items[0].text
    assert "Ann" not in table.say(f"Ann: I had a {noun} pass")
    assert "1 of 3" in table.last(events.Tableau).checklist.note
    assert f"From Ann I heard {noun}" in table.say("Cy: referee nouns")
    table.say("yes")
    assert (table.ejections, table.host.floor) == ([("Ann", "call-out")], "Ben")


def test_a_call_out_that_is_not_upheld_resumes_play():
    table = scene(1)
    table.say(f"Ann: {STORY}")
    table.wait(2)
    assert "Ann's longest pause was 2.0 seconds" in table.say("Ben: referee hesitation")
    table.say("no")
    assert (table.ejections, table.host.floor, table.clock.running) == ([], "Ann", True)


def test_a_repetition_call_out_quotes_the_earlier_use():
    table = scene(4, timer=60)
    for turn in ("Ann: a paddle for a hamster", "Ben: a tiny mirror", "Cy: it is a hamster paddle"):
        table.say(turn)
        table.wait(1.5)
    assert "Earlier, Ann said: a paddle for a hamster" in table.say("referee repetition")


@pytest.mark.parametrize("appeal", [("referee undo",), ("referee challenge", "no")])
def test_undoing_or_overturning_an_ejection_asks_who_it_was_on(appeal):
    table = scene(2)
    table.talk_until_the_buzzer()
    table.say(*appeal)
    assert table.asking == "floor"
    table.say("Cy")
    assert table.host.state.round.survivors == ("Ann", "Ben", "Di")


def test_undo_reaches_back_into_the_last_round_and_returns_the_pot():
    table = play("improv", timer=5)
    lose_round(table.settle())
    lose_round(table)
    assert table.last(events.Scores).scores == {"Ann": 450, "Ben": 450, "Cy": 450, "Di": 650}
    table.say("referee undo", "nobody")
    assert table.last(events.Scores).scores == dict.fromkeys(PLAYERS, 450)
    assert (table.host.state.round.number, table.clock.left) == (2, 5)


def test_wagers_are_refused_with_a_reason_and_read_back_in_chips():
    table = play("improv", practice=2, max_wager=300)
    table.say("skip everyone")
    assert "can't make 15" in table.say("fifteen")
    assert "least is 10" in table.say("five")
    assert "house limit is 300" in table.say("four hundred")
    assert "210 each, 840 in the pot. Push in two greens and one red." in table.say("two ten")
    assert table.about == ("style", "Di")
    table.say("you pick")
    assert tags(table)["Play it"] in {card.text for card in table.decks[STYLES]}


def test_all_in_is_confirmed_and_a_broke_player_plays_free():
    table = play("improv", timer=5)
    lose_round(table.settle())
    assert "all in" in table.say("all in")
    table.say("yes")
    lose_round(table)
    assert (table.about, table.host.state.round.opener) == (("wager", "Di"), "Ann")
    assert "free for Ann, Ben and Cy" in table.say("100")


def test_pitches_are_paid_by_the_thumbs_and_last_a_minute():
    table = play("improv", practice=5, timer=5, players=(*PLAYERS, "Eve"))
    table.say("skip everyone", "100", "100", "100", "nothing")
    assert not table.last(events.Tableau).checklist.items
    table.say("25")
    assert (len(table.last(events.Tableau).checklist.items), table.clock.left) == (5, 60)
    table.wait(61)
    assert "Only 4" in table.say("five")
    table.say("three", "buy it done", "two", "buy it pass", "one", "buy it done", "all", "buy it done", "none", "yes")
    assert table.events[-1] == events.Finished(("Ann",), {"Ann": 600, "Ben": 500, "Cy": 400, "Di": 500, "Eve": 475})
    assert not table.ejections


def test_wrenches_wait_for_round_two_and_run_out():
    assert "until round two" in scene(1).say("Ben: monkey wrench")
    table = scene(2)
    table.say("monkey wrench")
    assert table.asking == "thrower"
    table.say("Ben", *["Ben: I throw a monkey wrench"] * 4)
    assert "Ben has no wrenches left" in table.say("monkey wrench from Ben")
    assert (len(table.all(Wrench)), table.host.floor) == (5, "Ann")


@pytest.mark.parametrize("pieces", [("monkey wrench from", "Cy"), ("and off it went monkey wrench", "from Cy")])
def test_a_wrench_cut_off_before_its_throwers_name_waits_for_it(pieces):
    table = scene(2)
    for text, finished in zip(pieces, (False, True), strict=True):
        table.hear(text, finished=finished, question=None)
    assert table.last(Wrench).player == "Cy"


@pytest.mark.parametrize("cards", ["app", "table"])
@pytest.mark.parametrize(
    ("called", "number"), [("no talking", 1), ("whisper", 2), ("stand on one leg", 9), ("card five", 5)]
)
def test_a_wrench_can_be_named_by_its_words_or_number(cards, called, number):
    table = play("improv", practice=3, cards=cards)
    table.say("skip everyone")
    table.say(f"monkey wrench from {holder(table, number)}, {called}")
    assert table.host.state.wrench.number == number


def test_a_wrench_between_scenes_binds_the_next_and_ends_with_it():
    table = play("improv", practice=2, timer=5)
    table.say("skip everyone")
    number = wrench(table, None).number
    table.say(f"{holder(table, number)}: monkey wrench {number}")
    assert tags(table.settle())["Wrench"] == wrench(table, None).text
    table.talk_until_the_buzzer()
    assert "Wrench" not in tags(table)


def test_a_silent_wrench_switches_off_hesitation_and_the_buzzer_asks():
    table = scene(3, cards="table", timer=10)
    table.say("1", "Cy: monkey wrench")
    assert (table.about, table.host.question.deck) == (("card", "Cy"), "wrenches")
    table.say(str(wrench(table, WrenchEffect.SILENT).number))
    assert "doesn't apply" in table.say("referee hesitation")
    assert "Ann or Ben?" in table.wait(11)
    assert (table.ejections, table.asking) == ([], "floor")


def test_a_new_lead_in_restarts_the_scene_until_the_story_has_begun():
    table = scene(1)
    first = table.last(events.Tableau).cue.text
    table.say("referee new card")
    assert table.last(events.Tableau).cue.text != first
    assert "already in play" in table.say(f"Ann: {STORY}", "referee new card")


def test_the_wake_word_and_a_pause_stop_the_clock():
    table = scene(3)
    table.say("referee")
    table.wait(3)
    assert table.clock.left == 20
    assert "Ann" in table.wait(1)
    table.say("referee pause")
    left = table.clock.left
    table.wait(30)
    assert "Twenty seconds left" in table.say("referee time")
    assert (table.clock.left, table.ejections) == (left, [])


def test_a_lost_microphone_holds_the_scene_until_it_is_back():
    table = scene(3)
    assert "unplugged" in table.take(Fault("The microphone is unplugged."), Unheard(60))
    assert "Ann" in table.take(Mended())
    assert (table.clock, table.ejections) == (events.Clock(20, 20, running=True), [])


def test_a_tap_passes_the_floor_once():
    table = scene(1)
    prompt = table.last(events.Prompt)
    passing, pausing = (taps.meant(prompt, taps.key(row[0]), "", None) for row in (prompt.answers, prompt.commands))
    table.take(passing, passing, pausing)
    assert not table.host.paused
    assert table.host.floor == "Ben"


def test_a_scene_resumes_with_its_holder_its_wrench_and_about_its_time(tmp_path):
    table = scene(2, save=tmp_path / "game")
    table.say(f"Ann: {STORY} pass", "Di: monkey wrench", f"Ben: {STORY} {STORY}")
    table.journal.close()
    again = resume(tmp_path / "game")
    assert again.settle().host.floor == "Ben"
    assert tags(again)["Wrench"] == table.last(Wrench).text
    assert 0 <= again.clock.left - table.clock.left <= 3


@pytest.mark.parametrize("seed", range(12))
def test_whatever_is_said_the_game_can_be_finished(seed):
    rng = Random(seed)
    game = "grumpy" if seed % 4 == 0 else "improv"
    table = play(game, timer=5, cards=rng.choice(["app", "table"]))
    commands = (*listener("Referee").prompted, "resume")
    noise = ["referee", "monkey wrench", "no", "nobody", "banana", "999", "7", "pass", STORY, "Cy"]
    for _ in range(250):
        if rng.random() < 0.05:
            table.wait(rng.uniform(0, 4))
        elif not table.host.over:
            words = rng.choice([*noise, *(f"referee {command}" for command in commands), *[sensible(table, rng)] * 25])
            table.say(f"{rng.choice(PLAYERS)}: {words}")
    for _ in range(1500):
        if table.host.over:
            break
        table.say("referee resume" if table.host.paused else sensible(table, rng))
    assert isinstance(table.events[-1], events.Finished)


def sensible(table, rng):
    question = table.host.question
    if question is None:
        return f"{STORY} done"
    if question.kind == "confirm":
        return "no" if "Stop the game" in question.text or "Move it" in question.text else "yes"
    if question.kind == "card":
        return str(rng.choice(table.decks[question.deck]).number)
    return question.in_words(rng.choice(question.choices)) if question.choices else "a spoon"


def test_quitting_over_a_wrench_that_is_yet_to_be_read_saves_the_game():
    table = play("improv", practice=2, cards="table").settle()
    table.say("card 1", "Ben: monkey wrench", "referee quit", "yes")
    assert table.host.over


@pytest.mark.parametrize(
    ("number", "said", "taken"), [(4, "It says in umbrella.", "an umbrella"), (2, "in anger", "in anger")]
)
def test_a_misheard_article_is_mended_in_a_prop_alone(number, said, taken):
    table = play("improv", practice=number, voices=False)
    assert f": {taken}." in table.say("fifty", *["ready"] * (number == 4), said)


@pytest.mark.parametrize("heard", ["Maddy", "Maddie", "Magi"])
def test_a_question_about_a_misheard_name_is_answered(heard):
    table = play("improv", players=("Maggie", "Walter", "Rosa"), practice=3)
    table.say("skip everyone")
    assert "Maggie has 500" in table.say(f"How much has {heard} got?")
