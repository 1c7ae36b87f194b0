"""Cutting an answer out by level. Each word is a tone, whose pitch says which word it is."""

from dataclasses import replace

import numpy as np
import pytest

from facilitator.hearing.audio import FRAME, FRAME_S, RATE
from facilitator.hearing.listener.listener import Listener
from facilitator.hearing.observations import PLAUSIBLE, SURE, Activity, Expectation, Sound, Talk
from facilitator.hearing.recognisers.engines import Shelf
from facilitator.hearing.recognisers.protocol import Transcript, spread

WORDS = ("seven", "not", "blah", "la", "wow")
BINS = {word: 16 + 8 * number for number, word in enumerate(WORDS)}
QUESTION = Expectation(Talk.ANSWER, 1, ("seven",), complete="seven".__eq__, understood=lambda text: "seven" in text)


class Room:
    def __init__(self, confidence=1.0, *, glances=False, question=QUESTION):
        self.heard, self.now, self.confidence, self.glances = [], 0.0, confidence, glances
        self.listener = Listener("whisper", inline=True, remark=pytest.fail, shelf=Shelf(lambda _: self))
        self.listener.expect(question)
        self.play(None, -40, 1)

    def transcribe(self, samples, hints):
        if hints.glance:
            loudest = abs(np.fft.rfft(samples.reshape(-1, FRAME))).max(axis=0)
            alone = (loudest > loudest.max() / 2).nonzero()[0].tolist() == [BINS["seven"]]
            return Transcript(spread(["seven"], 0, 1), 1.0) if alone and self.glances else Transcript()
        start, end = (round(at / FRAME_S) for at in hints.speech)
        loudest = abs(np.fft.rfft(samples.reshape(-1, FRAME)[start:end])).argmax(axis=1)
        words = [word for word in WORDS if (loudest == BINS[word]).sum() > 3]
        words.sort(key=lambda word: np.argmax(loudest == BINS[word]))
        return Transcript(spread(words, *hints.speech), self.confidence)

    def play(self, word, level, seconds, speech=1.0):
        """With no word, a sound that is not speech."""
        tone = 10 ** (level / 20) * np.sin(2 * np.pi * BINS.get(word, 100) * np.arange(FRAME) / FRAME)
        speech = speech if word else 0.0
        for _ in range(round(seconds * RATE / FRAME)):
            activity = Activity(self.now, self.now + FRAME_S, Sound.SPEECH if speech > 0.5 else Sound.QUIET, speech)
            self.now = activity.end
            self.heard += self.listener.hear(tone.astype(np.float32), activity)
        return self

    def hush(self):
        return self.play(None, -40, 1)

    @property
    def texts(self):
        return [utterance.text for utterance in self.heard if utterance.words]


@pytest.mark.parametrize("lead", [1.5, 9])
def test_an_answer_is_cut_out_of_softer_talk_without_waiting_for_it_to_end(lead):
    room = Room().play("blah", -12, lead).play("seven", 0, 0.4).play("blah", -12, 0.6)
    answer = room.heard[-1]
    assert (answer.text, answer.finished) == ("seven", True) and answer.confidence >= SURE
    assert (answer.start, answer.end) == pytest.approx((1 + lead, 1.4 + lead), abs=0.1)
    assert all(before.finished for before in room.heard[-2:-1])


def test_an_answer_is_cut_from_far_softer_talk_that_begins_after_it():
    assert Room().play("seven", 0, 0.4).play("la", -12, 2).texts == ["seven"]


def test_a_doubtful_excerpt_is_asked_about():
    [heard] = Room(0.8).play("blah", -12, 1.5).play("seven", 0, 0.4).play("blah", -12, 0.6).heard
    assert heard.text == "seven" and PLAUSIBLE <= heard.confidence < SURE


def test_a_glance_takes_an_answer_soon_after_its_level_falls_though_talk_goes_on():
    room = Room(glances=True).play("la", -9, 0.4).play("seven", 0, 0.4).play("la", -9, 0.23)
    [heard] = room.heard
    assert heard.text == "seven" and (heard.start, heard.end) == pytest.approx((1.2, 1.9), abs=0.05)


def test_the_echo_of_an_answer_that_was_taken_at_a_glance_is_no_utterance():
    assert Room(glances=True).play("seven", 0, 0.4).play("blah", -15, 0.45).hush().texts == ["seven"]


def test_a_glance_waits_for_the_rest_of_an_answer_that_could_go_on():
    room = Room(glances=True, question=replace(QUESTION, complete=lambda _: False))
    assert room.play("seven", 0, 0.4).play(None, -40, 0.4).play("wow", 0, 1).hush().texts == ["seven wow"]
    assert room.play("seven", 0, 0.4).play("la", -9, 0.7).texts[1:] == ["seven"]


def test_a_word_that_the_detector_misses_is_still_glanced_at():
    assert Room(glances=True).play("seven", 0, 0.4, speech=0.15).play(None, -40, 0.25).texts == ["seven"]


def test_a_soft_word_before_a_loud_answer_stays_with_it():
    assert Room().play("not", -12, 0.45).play("seven", 0, 0.4).hush().texts == ["not seven"]


def test_a_sentence_that_ends_on_a_somewhat_louder_answer_stays_whole():
    assert Room().play("blah", -6.5, 1.2).play("seven", 0, 0.4).hush().texts == ["blah seven"]


def test_a_shout_that_means_nothing_costs_no_words():
    assert Room().play("seven", -12, 1.2).play("wow", 0, 0.4).hush().texts == ["seven wow"]


def test_softer_words_after_an_answer_in_a_quiet_room_stay_with_it():
    assert Room().play("seven", 0, 0.4).play("not", -12, 0.5).hush().texts == ["seven not"]


@pytest.mark.parametrize(
    ("word", "seconds", "confidence"), [("la", 0.6, 1.0), ("seven", 0.6, 0.5), ("seven", 0.13, 1.0)]
)
def test_what_may_have_been_a_singer_is_not_reported(word, seconds, confidence):
    assert Room(confidence).play(None, -12, 4).play(word, -6, seconds, speech=0.8).play(None, -12, 1).heard == []


@pytest.mark.parametrize(("word", "texts"), [("seven", ["seven"]), ("wow", [])])
def test_a_loud_sound_that_the_detector_doubts_counts_only_as_a_sure_answer(word, texts):
    assert Room().play(word, 0, 0.4, speech=0.3).hush().texts == texts


def test_the_table_s_own_talk_is_no_backdrop_for_the_next_answer():
    room = Room().play("seven", -6, 0.4).hush().play("blah", -6, 2).hush()
    assert room.play("seven", 0, 0.4).play("not", -8, 0.8).hush().texts[-1] == "seven not"


def test_a_sentence_keeps_its_softer_end_whatever_came_before_it():
    room = Room().play("blah", -7, 2).hush().play("seven", 0, 1.3).play("not", -7, 1).hush()
    assert room.texts[-1] == "seven not"


def test_once_the_players_are_known_the_next_table_is_never_taken_at_its_word():
    room = Room()
    for _ in range(3):
        room.play("seven", 0, 0.4).hush()
    room.play("blah", -12, 3.5).hush().play("wow", -12, 0.4).hush().play("seven", -12, 0.4).hush()
    assert [(each.text, each.confidence >= SURE) for each in room.heard[3:]] == [("seven", False)]


@pytest.mark.parametrize(
    ("speech", "confidence", "sure"), [(0.15, 0.9, []), (0.4, 0.9, [False]), (0.4, 1.0, [True]), (0.8, 0.9, [True])]
)
def test_a_word_that_was_hardly_a_voice_is_taken_only_if_unmistakable(speech, confidence, sure):
    room = Room(confidence).play("seven", -30, 0.4, speech).hush()
    assert [heard.confidence >= SURE for heard in room.heard] == sure


def test_a_faint_word_after_a_players_answer_is_not_the_next_answer():
    room = Room(0.9).play(None, -20, 4).play("seven", 0, 0.4).play(None, -20, 2)
    assert room.play("seven", -14.5, 0.4, speech=0.8).play(None, -20, 1).texts == ["seven"]
