from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from facilitator.cli.hear import listener
from facilitator.hearing.observations import Utterance, Word
from facilitator.loop.listening import as_meant
from facilitator.understanding.intents import Request
from facilitator.understanding.requests import NO_ANSWER, NOT_UNDERSTOOD
from facilitator.understanding.understand import understand
from tests.table import play

HEARER = listener("Referee", ("Ann", "Ben", "Cy"))


def find(text, hearer=HEARER, before=""):
    words = tuple(Word(word, at, at + 1) for at, word in enumerate(text.split()))
    intent = understand(as_meant(Utterance(0, len(words), words), hearer), replace(hearer, before=before))
    return intent if isinstance(intent, Request) else None


@pytest.mark.parametrize("command", HEARER.prompted)
def test_each_command_needs_the_wake_word_unless_the_host_just_said_yes(command):
    assert find(f"Referee, {command}.").command == command
    assert find(command) is None
    assert find(command, replace(HEARER, attentive=True)).command == command


@pytest.mark.parametrize(
    ("text", "command", "story"),
    [
        ("referee", "attention", 0),
        ("Hey referee!", "attention", 0),
        ("and it sank. Referee!", "attention", 3),
        ("referee what's the score", "score", 0),
        ("referee, can you say that again please", "repeat", 0),
        ("referee how much time is left", "time", 0),
        ("referee time out", "pause", 0),
        ("referee referee undo that", "undo", 0),
        ("Refery, challenge!", "challenge", 0),
        ("so the dog ran off referee pause and then it", "pause", 5),
        ("I went to the Referee, hesitation!", "hesitation", 4),
        ("the dog ran off monkey wrench and then", "monkey wrench", 4),
        ("I'm throwing a monkey wrench", "monkey wrench", 0),
    ],
)
def test_interruptions_are_found_wherever_they_are_said(text, command, story):
    found = find(text)
    assert (found.command, found.start) == (command, story)


@pytest.mark.parametrize(
    "text",
    [
        "and then I yelled at the referee",
        "the referee paused the match",
        "he made the referee quit",
        "I asked a referee the time",
        "Referee Jones blew his whistle at me",
        "two referees score a goal",
        "how many monkey wrenches do I have",
        "the monkey ran away",
    ],
)
def test_a_story_triggers_nothing(text):
    assert find(text) is None


@pytest.mark.parametrize("words", ["new card B", "replace bravo", "a new card for the second one", "swap B please"])
def test_a_card_is_replaced_by_any_name_that_a_vote_would_give_it(words):
    table = play("grumpy")
    before = table.host.state.board
    table.say(f"Referee, {words}")
    assert [letter for letter in before if before[letter] != table.host.state.board[letter]] == ["B"]


def test_a_sentence_that_runs_on_over_a_breath_is_still_a_story():
    assert find("referee", before="the") is None
    assert find("referee", before="anyway,").command == "attention"


def test_commands_carry_their_details():
    found = find("referee give Ben five seconds")
    assert (found.command, found.player) == ("more time", "Ben")
    found = find("monkey wrench from Cy, number four")
    assert (found.player, found.cards) == ("Cy", (4,))
    assert find("monkey wrench from").player is None
    assert find("Mister Judge score", listener("Mister Judge")).command == "score"


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.lists(
        st.sampled_from(["referee", "monkey", "wrench", "from", "Ann", "undo", "...", "a-b", "give", "seconds"])
        | st.text(max_size=5)
    )
)
@pytest.mark.slow
def test_an_interruption_always_starts_on_a_word(words):
    text = " ".join(words)
    for hearer in (HEARER, replace(HEARER, attentive=True)):
        found = find(text, hearer)
        assert found is None or 0 <= found.start < len(text.split())


@pytest.mark.parametrize(
    "words",
    ["and do we get another go?", "stop laughing", "wait until you hear this", "go on then tell her", "help yourself"],
)
def test_a_sentence_that_only_begins_like_a_command_is_not_one(words):
    table = play("grumpy")
    table.say("ready", "B")
    assert table.say(f"Referee, {words}")
    assert (table.host.state.votes, table.host.paused) == ({"Ann": "B"}, False)
    assert find(f"Referee, {words}", replace(HEARER, question=table.host.question)).command in (
        NOT_UNDERSTOOD,
        NO_ANSWER,
    )


def test_an_offered_answer_after_the_wake_word_is_that_answer_and_no_command():
    table = play("improv", teach=True)
    table.say("Referee, skip")
    assert (table.about, table.host.script.teach) == (("voice", "Ben"), True)
