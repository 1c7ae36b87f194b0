"""The learned parts of understanding, with the real encoder and the committed weights."""

from itertools import chain
from string import Formatter

import numpy as np
import pytest

from facilitator.games.catalogue import CATALOGUE
from facilitator.store.meanings import ADDRESSING, SET_UP, meanings, topics
from facilitator.understanding.attention import Attention, Remark, Seen, Verdict, decide
from facilitator.understanding.meaning import DENIED, Meanings, plain
from facilitator.understanding.topics import ABOUT
from script import train_meanings

NAMES = ("Priya", "Mary Jo", "Tom")
GRUMPY, IMPROV = f"{SET_UP}.grumpy", f"{SET_UP}.improv"
PAGES = (SET_UP, *(f"{SET_UP}.{game}" for game in CATALOGUE))
SETTINGS = {
    "wake": "Umpire", "timer": 45, "hesitation": "four", "max_wager": 80, "wrenches": "five", "rounds": "five rounds",
    "last_round": "five", "minutes": 20, "grumpy_minutes": 20, "improv_minutes": 30,
}  # fmt: skip
GOSSIP = "my sister finally sold that old house of hers"


def remark(text, kind):
    return Remark(text, [kind], meanings(ADDRESSING), NAMES)


def after(*said):
    attention = Attention()
    for text in said:
        attention = attention.after(remark(text, "vote"))
    return attention


def test_words_are_the_same_from_any_recogniser_at_any_table():
    assert plain("Mary Jo's bet is $50, Tom!", NAMES) == plain("anns bet is fifty ben", ["Ann", "Ben"])


def test_a_sentence_about_something_else_is_drift_and_silence_ends_it():
    assert after(GOSSIP).drifted
    assert after(GOSSIP).after_silence(1.5).drifted
    assert not after(GOSSIP).after_silence(5).drifted


@pytest.mark.parametrize("said", [["see you soon"], ["mhm", "oh wow", "yeah"], ["hang on, let me find my card"], [""]])
def test_a_misheard_answer_or_a_play_for_time_is_no_drift(said):
    assert not after(*said).drifted


@pytest.mark.parametrize(
    ("kind", "text"), [("ready", "Yeah."), ("token", "two"), ("vote", "me too"), ("confirm", "no")]
)
def test_a_bare_word_answers_only_while_the_table_attends(kind, text):
    assert decide(Attention(), Seen.SURE, remark(text, kind)) is Verdict.TAKE
    assert decide(after(GOSSIP), Seen.SURE, remark(text, kind)) is Verdict.LET_BE


@pytest.mark.parametrize(
    ("kind", "found", "text"),
    [
        ("vote", Seen.SURE, "anyway, B"),
        ("token", Seen.SURE, "it's a five"),
        ("ready", Seen.SURE, "we're ready"),
        ("wager", Seen.SURE, "let's make it sixty dollars"),
        ("player", Seen.SURE, "Priya is the youngest"),
        ("prop", Seen.FREE, "this slip says colander"),
        ("style", Seen.FREE, "tell it like a nervous waiter"),
        ("a third game's", Seen.SURE, "I'll go for forty"),
    ],
)
def test_a_plain_answer_is_taken_in_the_midst_of_talk(kind, found, text):
    assert decide(after(GOSSIP), found, remark(text, kind)) is Verdict.TAKE


def test_any_short_phrase_is_a_prop_but_a_reaction_or_a_story_is_not():
    verdicts = [decide(Attention(), Seen.FREE, remark(text, "prop")) for text in ("the telly", "Mhm.", GOSSIP)]
    assert verdicts == [Verdict.TAKE, Verdict.LET_BE, Verdict.LET_BE]


def test_only_a_short_attempt_at_an_attentive_table_is_a_missed_answer():
    assert decide(Attention(), Seen.NOTHING, remark("banana", "vote")) is Verdict.ASK
    assert decide(Attention(), Seen.NOTHING, remark("oh wow", "vote")) is Verdict.LET_BE
    assert decide(after(GOSSIP), Seen.NOTHING, remark("banana", "vote")) is Verdict.LET_BE


def test_a_short_answer_to_a_fresh_question_needs_no_encoder():
    without = Meanings((), meanings(ADDRESSING).weights, frozenset(), embed=None)
    assert decide(Attention(), Seen.SURE, Remark("it's a five", ["token"], without)) is Verdict.TAKE


@pytest.mark.parametrize(
    ("package", "text", "label"),
    [
        (GRUMPY, "could you scrub out that last vote", "undo"),
        (GRUMPY, "Mary Jo has got to head home now", "leave"),
        (GRUMPY, "and what if the votes come out even?", "about tie"),
        (IMPROV, "please wipe that recording", "delete clip"),
        (IMPROV, "so what exactly is a monkey wrench then", "about wrench"),
        (IMPROV, "for how long may I stay silent", "about hesitation"),
        (SET_UP, "so how do these two games differ", "about games"),
    ],
)
def test_a_request_is_picked_by_its_meaning(package, text, label):
    assert meanings(package).pick(text, NAMES, woken=True).label == label


@pytest.mark.parametrize("text", ["don't skip this round", "no need to undo it", "what's the tallest building", GOSSIP])
def test_what_is_denied_or_beside_the_point_is_never_sure(text):
    pick = meanings(GRUMPY).pick(text, NAMES, woken=True)
    assert pick is None or pick.label == DENIED or not pick.sure


def test_an_answer_is_true_to_the_table_and_the_round():
    hesitation = topics(IMPROV)["about hesitation"]
    assert hesitation.text((), SETTINGS).startswith("Four seconds")
    assert "nudge" in hesitation.text({"round 1"}, SETTINGS)
    assert "you're out" in hesitation.text({"round 3"}, SETTINGS)
    assert "80" in topics(IMPROV)["about wager size"].text({"round 2", "house limit"}, SETTINGS)


@pytest.mark.parametrize("package", PAGES)
def test_every_topic_has_a_short_answer(package):
    assert {label for label in meanings(package).labels if label.startswith(ABOUT)} == set(topics(package))
    for text in chain.from_iterable((answer.say, *answer.when.values()) for answer in topics(package).values()):
        assert {field for _, field, *_ in Formatter().parse(text) if field} <= set(SETTINGS)
        assert len(text.format_map(SETTINGS).split()) < 30, text


@pytest.mark.parametrize("package", [ADDRESSING, *PAGES])
def test_the_weights_were_trained_on_todays_examples(package):
    folder = train_meanings.ROOT.joinpath(*package.split("."))
    examples = train_meanings.read(folder / "examples.txt") if package == ADDRESSING else train_meanings.written(folder)
    with np.load(folder / "meanings.npz") as kept:
        assert kept["examples"] == train_meanings.fingerprint(examples), "run script/train_meanings.py"
