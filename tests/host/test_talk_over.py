"""Talk under the host's voice, given to the real loop and host as words that are already recognised."""

import pytest

from facilitator.games.improv.events import Wrench
from facilitator.hearing.observations import Sound, Utterance
from facilitator.hearing.recognisers.protocol import spread
from facilitator.room.protocol import Overlap, Splice, TalkedOver
from facilitator.speaking.speech import Under
from facilitator.views import events
from tests.table import PLAYERS, play

DOUBTFUL, GARBLED = 0.5, 0.1


def call(table, text, confidence=1.0, *, after=1.0, question=None, seconds=None):
    """With no text, a word that the recogniser made nothing of."""
    table.wait(after)
    start, question = table.loop.ear.now, question or table.loop.conversation.expectation().question
    table.wait(seconds or 0.3 * max(1, len(text.split())), Sound.SPEECH)
    end, place = table.loop.ear.now, len(table.events)
    if text:
        table.observe([Utterance(start, end, spread(text.split(), start, end), confidence, question)])
    return " ".join(event.text for event in table.events[place:] if isinstance(event, events.Said))


def over(table, *texts, under=Under.QUESTION, into=0.5, confidence=1.0):
    """What the host says once it has stopped."""
    table.take(Overlap(under, into))
    for text in texts:
        assert not call(table, text, confidence, after=0.4)
    return table.take(Overlap())


@pytest.fixture
def tokens():
    table = play("grumpy")
    table.say(*["ready", "everyone A"] * 8)
    return table


def booked(table):
    return [table.host.state.tokens.get((player, 1)) for player in PLAYERS]


def test_answers_under_one_speech_count_in_order_and_their_questions_are_dropped(tokens):
    asked = len(tokens.all(events.Asked))
    said = over(tokens, "five", "mine was a three", "three", under=Under.LEAD_UP)
    assert booked(tokens) == [5, 3, 3, None]
    assert said.startswith("Five for Ann. Three for Ben. Three for Cy.") and said.count("?") == 1
    assert len(tokens.all(events.Asked)) == asked + 1


def test_an_answer_begun_before_the_last_was_recognised_is_the_next_players(tokens):
    first = tokens.loop.conversation.expectation().question
    call(tokens, "five")
    call(tokens, "three", question=first)
    assert booked(tokens) == [5, 3, None, None]


def test_an_answer_both_tapped_and_spoken_counts_once(tokens):
    call(tokens, "five")
    bens = tokens.loop.conversation.expectation().question
    call(tokens, "well anyway that was lovely")
    tokens.say("it's a three")
    call(tokens, "three", question=bens)
    assert booked(tokens) == [5, 3, None, None]


@pytest.mark.parametrize(
    ("text", "confidence"), [("three", DOUBTFUL), ("Jeff", GARBLED), ("See you soon.", GARBLED), ("", 0)]
)
def test_after_a_missed_call_the_rest_wait_for_it(tokens, text, confidence):
    call(tokens, "five")
    call(tokens, text, confidence, seconds=0.3)
    assert not over(tokens, "four") and not call(tokens, "six")
    assert booked(tokens) == [5, None, None, None]
    assert tokens.wait(2.1).startswith("Four for Cy. Six for Di.") and tokens.about == ("token", "Ben")
    call(tokens, "three")
    tokens.say("sorry, Cy had a two")
    assert booked(tokens) == [5, 3, 2, 6]


def test_a_call_that_is_surely_heard_as_another_word_does_not_shift_the_rest(tokens):
    call(tokens, "Bye.", 0.99)
    call(tokens, "three")
    over(tokens, "four", "seven")
    tokens.wait(2.1)
    assert booked(tokens) == [None, 3, 4, 7] and tokens.about == ("token", "Ann")


@pytest.mark.parametrize("word", ["Okay.", "Hmm.", "Oh!", "Right.", "Um..."])
def test_a_word_of_thought_does_not_hold_up_the_answer_after_it(tokens, word):
    call(tokens, word, 0.99)
    assert call(tokens, "three").startswith("Three for Ann.")


def test_an_exclamation_under_the_hosts_voice_may_have_been_a_call(tokens):
    call(tokens, "five")
    tokens.wait(2.1)
    over(tokens, "Oh.", confidence=0.7)
    over(tokens, "four", "six")
    tokens.wait(2.1)
    assert booked(tokens) == [5, None, 4, 6]


def test_too_few_calls_to_be_sure_whose_they_are_wait_for_the_missed_one(tokens):
    call(tokens, "five", DOUBTFUL)
    over(tokens, "three", "four")
    assert "Ann" in tokens.wait(2.1) and booked(tokens) == [None] * 4
    assert call(tokens, "five").startswith("Five for Ann. Three for Ben. Four for Cy.")


def test_the_call_after_a_refused_one_is_not_its_second_try(tokens):
    call(tokens, "five")
    call(tokens, "eight")
    over(tokens, "four", "six")
    tokens.wait(2.1)
    assert booked(tokens) == [5, None, 4, 6]


def test_a_word_cut_in_two_is_one_call(tokens):
    first = tokens.loop.conversation.expectation().question
    call(tokens, "five")
    call(tokens, "five", after=0.1, question=first)
    assert booked(tokens) == [5, None, None, None]


@pytest.mark.parametrize("word", ["Good.", "Okay."])
def test_in_a_run_any_stray_word_may_have_been_a_call(tokens, word):
    call(tokens, "five")
    over(tokens, "three")
    over(tokens, word)
    call(tokens, "seven")
    tokens.wait(2.1)
    assert booked(tokens) == [5, 3, None, 7]


def test_a_repeat_is_not_handed_to_the_next_player(tokens):
    call(tokens, "five", DOUBTFUL)
    over(tokens, "five")
    tokens.wait(2.1)
    call(tokens, "five")
    assert booked(tokens) == [5, None, None, None]


def test_nor_is_a_repeated_vote():
    table = play("grumpy")
    table.say("ready")
    call(table, "B", DOUBTFUL)
    over(table, "B")
    table.wait(2.1)
    call(table, "B")
    assert dict(table.host.state.votes) == {"Ann": "B"}


def test_a_second_try_that_nobody_follows_is_taken(tokens):
    call(tokens, "Jeff", GARBLED)
    call(tokens, "seven")
    assert tokens.wait(2.1).startswith("Seven for Ann.")


@pytest.mark.parametrize(
    ("calls", "tokens_taken"),
    [
        ([("Jeff", GARBLED), ("three", 1), ("", 0), ("six", 1)], [None, 3, None, 6]),
        ([("Stay.", 0.8), ("three", 1), ("four", 1), ("six", DOUBTFUL)], [None, 3, 4, None]),
        ([("Jeff", GARBLED), ("five", 1), ("three", 1), ("ooh", 1), ("four", 1), ("six", 1)], [5, 3, 4, 6]),
    ],
)
def test_with_a_call_for_everyone_the_sure_ones_are_taken(tokens, calls, tokens_taken):
    for text, confidence in calls:
        call(tokens, text, confidence)
    tokens.wait(2.1)
    assert booked(tokens) == tokens_taken


def test_with_fewer_the_order_is_not_trusted_after_a_second_miss():
    table = play("grumpy", players=(*PLAYERS, "Ed"))
    table.say(*["ready", "everyone A"] * 8)
    for text, confidence in ("Jeff", GARBLED), ("three", 1), ("", 0), ("six", 1):
        call(table, text, confidence)
    table.wait(2.1)
    call(table, "five")
    assert booked(table) == [5, 3, None, None]


def test_two_mumbles_before_an_answer_do_not_pass_it_down_the_table(tokens):
    tokens.say("five")
    for text, confidence in ("Jeff", GARBLED), ("Steph", GARBLED), ("six", 1):
        call(tokens, text, confidence)
    assert "Ben" in tokens.wait(2.1) and booked(tokens) == [5, None, None, None]


def test_a_quick_players_repeat_is_not_the_last_players_answer(tokens):
    tokens.say("five", "three")
    over(tokens, "four", confidence=DOUBTFUL)
    over(tokens, "four")
    assert "Cy" in tokens.wait(2.1) and booked(tokens) == [5, 3, None, None]


@pytest.mark.parametrize(("into", "tokens_taken"), [(0.1, [2, None, None, None]), (1.2, [3, 2, None, None])])
def test_sorry_in_the_same_breath_is_a_correction_and_later_the_next_players(tokens, into, tokens_taken):
    call(tokens, "three")
    over(tokens, "sorry, two", under=Under.LEAD_UP, into=into)
    assert booked(tokens) == tokens_taken


def test_the_last_players_second_try_is_taken_at_once(tokens):
    tokens.say("five", "three", "four")
    call(tokens, "Jeff", GARBLED)
    assert call(tokens, "six").startswith("Six for Di.")


def test_an_answer_after_talk_that_could_not_be_made_out_is_asked_for_again(tokens):
    call(tokens, "five")
    tokens.take(Splice(), TalkedOver())
    call(tokens, "four")
    assert "Ben" in tokens.wait(2.1)
    call(tokens, "three")
    assert booked(tokens) == [5, 3, None, None]


@pytest.mark.parametrize(("reply", "token"), [("yes", 5), ("no, six", 6)])
def test_a_confirmation_can_be_answered_before_it_ends(tokens, reply, token):
    call(tokens, "five", DOUBTFUL)
    over(tokens, reply)
    assert booked(tokens)[0] == token


def test_a_fresh_answer_after_a_confirmation_is_its_owners(tokens):
    call(tokens, "five", DOUBTFUL)
    call(tokens, "six")
    assert booked(tokens) == [6, None, None, None]


def test_chatter_under_the_host_draws_no_reply_and_costs_no_answer(tokens):
    assert not over(tokens, "nice one", "so true", "I never liked those people", under=Under.LEAD_UP)
    call(tokens, "five")
    assert booked(tokens)[0] == 5


def test_an_answer_is_saved_while_the_host_is_still_speaking_and_only_once(tmp_path):
    table = play("grumpy", save=tmp_path / "game")
    table.say("ready")
    table.take(Overlap(Under.QUESTION))
    call(table, "B")
    assert (tmp_path / "game").read_text(encoding="utf-8").count('"voted"') == 1
    table.take(Overlap())
    table.journal.close()
    assert (tmp_path / "game").read_text(encoding="utf-8").count('"voted"') == 1


def test_words_that_the_room_disowns_answer_nothing(tokens):
    tokens.take(Overlap(Under.QUESTION))
    start, question = tokens.loop.ear.now, tokens.loop.conversation.expectation().question
    tokens.wait(0.3, Sound.SPEECH)
    tokens.take(TalkedOver(), Splice())
    tokens.observe([Utterance(start, start + 0.3, spread(["one"], start, start + 0.3), 1, question)])
    assert not tokens.take(Overlap()) and booked(tokens)[0] is None


@pytest.mark.parametrize(("confidence", "token"), [(0.8, None), (0.95, 5)])
def test_a_call_over_a_card_must_be_beyond_doubt(tokens, confidence, token):
    over(tokens, "five", under=Under.LEAD_UP, into=4, confidence=confidence)
    assert booked(tokens)[0] == token


@pytest.mark.parametrize(("ends", "token"), [(5, None), (9, 3)])
def test_a_call_that_was_not_believed_holds_up_the_next_for_a_beat(tokens, ends, token):
    tokens.take(Overlap(Under.LEAD_UP, 4))
    call(tokens, "five", 0.8, after=0.4)
    tokens.take(Splice(), Overlap(None, ends))
    call(tokens, "three")
    assert booked(tokens)[0] == token


def test_ready_counts_over_the_question_but_not_over_the_cards():
    table = play("grumpy")
    over(table, "ready", under=Under.LEAD_UP)
    assert table.asking == "ready"
    over(table, "ready")
    assert table.asking == "vote"


def test_its_own_words_are_not_a_command():
    table = play("grumpy")
    assert "Referee, help" in table.all(events.Said)[0].text
    assert not over(table, "Referee, help", under=Under.LEAD_UP)
    assert over(table, "Referee, pause", under=Under.LEAD_UP) and table.host.paused


def test_the_clock_stands_still_and_talk_over_a_lead_in_is_no_story():
    table = play("improv", practice=2).settle()
    holder = table.host.floor
    over(table, "oh that is a good one pass", under=Under.LEAD_UP)
    table.wait(1)
    assert (table.host.floor, table.clock.left) == (holder, pytest.approx(59))


def test_a_wrench_is_heard_over_a_lead_in():
    table = play("improv", practice=2).settle()
    over(table, "monkey wrench from Ben", under=Under.LEAD_UP)
    assert table.last(Wrench).player == "Ben" and table.clock.left == pytest.approx(60)


def test_a_silence_after_talk_under_the_last_words_is_asked_about():
    table = play("improv", practice=3).settle()
    over(table, "so there I was")
    table.wait(4)
    assert table.asking == "floor" and not table.ejections


def test_the_tail_of_a_story_does_not_say_who_was_out():
    table = play("improv", practice=3).settle()
    over(table, "so there I was")
    table.wait(4)
    over(table, "Ben", under=Under.LEAD_UP)
    over(table, "and so it was Ben")
    assert not table.ejections
    over(table, "Ann")
    assert table.ejections == [("Ann", "hesitation")]
