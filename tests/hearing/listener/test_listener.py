"""The listener's logic, on a tape whose samples spell out their own words so that timing can be exact."""

import threading
import time
from dataclasses import replace
from itertools import groupby, pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from facilitator.hearing.audio import FRAME, FRAME_S
from facilitator.hearing.listener import worker as listener_worker
from facilitator.hearing.listener.listener import Listener
from facilitator.hearing.listener.stretch import unfinished_command
from facilitator.hearing.observations import Activity, Expectation, Sound, Talk, Word
from facilitator.hearing.recognisers.engines import Shelf
from facilitator.hearing.recognisers.protocol import Transcript, spread

COMMANDS = ("referee", "referee undo", "referee new card", "monkey wrench")
ANSWER = Expectation(Talk.ANSWER, 1, ("B", "C"), COMMANDS, complete=lambda text: text in ("B", "C"))
STORY = Expectation(Talk.STORY, 2, (), COMMANDS, ("banana",))
WORD_FRAMES = 10
WORD_S = WORD_FRAMES * FRAME_S


def story(size):
    return " ".join(f"word{number}" for number in range(size))


class Table:
    """Plays words and pauses to a listener, and is its recogniser: a frame's value is its word's number."""

    def __init__(self, expectation, *, inline=True, confidence=1.0, engine="whisper", **loaders):
        self.words, self.heard, self.arrivals, self.remarks, self.asked = [], [], [], [], []
        self.now, self.confidence = 0.0, confidence
        self.before = lambda: None
        loaders.setdefault("whisper", lambda: self)
        self.shelf = Shelf(lambda name: loaders[name]())
        self.listener = Listener(engine, inline=inline, remark=self.remarks.append, shelf=self.shelf)
        self.listener.expect(expectation)

    def transcribe(self, samples, hints):
        if hints.glance or samples.min() < 0:  # The second is the warm-up.
            return Transcript()
        self.asked.append((samples, hints))
        self.before()
        words, at = [], 0.0
        for number, frames in groupby(samples[::FRAME].astype(int)):
            size = len(list(frames))
            start, at = at, at + size * FRAME_S
            if number and (start + at) / 2 > (hints.known[-1].end if hints.known else 0):
                text = self.words[number - 1]
                words.append(Word(text if size == WORD_FRAMES else text[:2] + "-", start, at))
        return Transcript(tuple(words), self.confidence)

    def play(self, *parts):
        for part in parts:
            if isinstance(part, str):
                for word in part.split():
                    self.words.append(word)
                    self.frames(WORD_FRAMES, len(self.words), Sound.SPEECH)
            else:
                self.frames(round(part / FRAME_S), 0, Sound.QUIET)
        return self

    def frames(self, count, value, sound):
        for _ in range(count):
            activity = Activity(self.now, self.now + FRAME_S, sound, float(sound is Sound.SPEECH))
            self.now = activity.end
            self.take(self.listener.hear(np.full(FRAME, value, np.float32), activity))

    def take(self, utterances):
        self.heard += utterances
        self.arrivals += [self.now] * len(utterances)

    def until(self, done):
        deadline = time.monotonic() + 20
        while not done():
            assert time.monotonic() < deadline
            self.take(self.listener.poll())
            time.sleep(0.002)

    @property
    def texts(self):
        return [utterance.text for utterance in self.heard]

    @property
    def said(self):
        return " ".join(self.texts).split()


def test_a_sure_whole_answer_ends_early_with_its_pre_roll():
    table = Table(ANSWER).play(1, "B", 1)
    [heard], [(samples, _)] = table.heard, table.asked
    assert (heard.text, heard.question, heard.finished) == ("B", 1, True)
    assert table.arrivals[0] - heard.end < 0.2
    assert not samples[: 8 * FRAME].any()


@pytest.mark.parametrize(("words", "confidence"), [("two", 1.0), ("B", 0.5)])
def test_anything_else_waits_for_a_pause_and_is_recognised_in_full_once(words, confidence):
    table = Table(ANSWER, confidence=confidence).play(1, words, 1)
    assert table.texts == [words]
    assert table.arrivals[0] - table.heard[0].end > 0.5
    assert len(table.asked) == 1


def test_an_answer_that_goes_on_stays_whole():
    assert Table(ANSWER).play("B", 0.13, "no wait", 0.4, "C", 1).texts == ["B no wait C"]
    assert Table(ANSWER).play("two", 0.45, "fifty", 1).texts == ["two fifty"]


def test_a_sentence_that_would_do_as_an_answer_is_not_ended_by_a_breath():
    table = Table(replace(ANSWER, complete=lambda text: "carton" in text))
    assert table.play(1, "the carton", 0.3, "for me", 1).texts == ["the carton for me"]


def test_a_click_is_not_recognised():
    table = Table(ANSWER)
    table.frames(1, 0, Sound.SPEECH)
    assert table.play(1).asked == []


def test_speech_under_way_keeps_its_question_until_a_pause_or_splice():
    table = Table(ANSWER).play("so")
    table.listener.expect(Expectation(Talk.ANSWER, 7))
    table.play("yes", 1, "then")
    table.listener.expect(Expectation(Talk.ANSWER, 8))
    table.take(table.listener.splice())
    table.play("no", 1)
    assert [(each.text, each.question) for each in table.heard] == [("so yes", 1), ("then", 7), ("no", 8)]
    assert table.asked[-1][0][0] == len(table.words)


def test_new_nouns_apply_at_once_in_a_story():
    table = Table(STORY).play(story(8))
    table.listener.expect(Expectation(Talk.STORY, 2, words=("kettle",)))
    assert table.play(story(8)).asked[-1][1].words == ("kettle",)


def test_a_jump_in_the_tape_or_lost_audio_ends_an_utterance():
    table = Table(STORY).play("one")
    table.now += 5
    table.play("two")
    table.frames(1, 0, Sound.LOST)
    assert table.play("three", 1).texts == ["one", "two", "three"]
    assert table.heard[1].words[0].start == pytest.approx(5 + WORD_S)


def test_a_story_comes_promptly_in_timed_pieces():
    table = Table(STORY).play(1, story(200), 1)
    assert table.said == table.words
    assert [each.finished for each in table.heard] == [False] * (len(table.heard) - 1) + [True]
    assert max(at - each.words[0].end for at, each in zip(table.arrivals, table.heard, strict=True)) < 2.3
    assert table.arrivals[-1] - table.heard[-1].end < 0.4
    assert table.heard[-1].words[-1].start == pytest.approx(1 + 199 * WORD_S, abs=FRAME_S)
    assert max(len(samples) for samples, _ in table.asked) < 5 * 16_000


def test_a_breath_in_a_story_costs_one_recognition():
    table = Table(STORY).play(*[story(4), 0.26] * 10, 1)
    assert table.said == table.words
    assert len(table.asked) == 10


@pytest.mark.parametrize("command", [*COMMANDS[1:], "referee what's the score?"])
@pytest.mark.parametrize("before", range(9))
@pytest.mark.parametrize("breath", [0, 0.26])
def test_no_cut_splits_a_command(command, before, breath):
    table = Table(STORY).play(story(before), command, breath, story(9), 1)
    assert any(command in text for text in table.texts)
    assert table.said == table.words


def test_a_wake_word_said_twice_is_held_back_whole():
    words = spread(["and", "so.", "Referee.", "Referee."], 0, 2)
    assert unfinished_command(words, COMMANDS) == 2


def test_a_pause_does_not_split_a_command_but_the_wake_word_may_stand_alone():
    assert Table(STORY).play("referee", 0.55, "undo", 1).texts == ["referee undo"]
    assert Table(STORY).play("referee", 1, "undo", 1).texts == ["referee", "undo"]
    assert Table(STORY).play("pass", 0.55, "then", 1).texts == ["pass", "then"]


def test_a_flush_gives_everything_and_the_story_goes_on():
    table = Table(STORY).play("one two")
    table.take(table.listener.flush())
    assert [(each.text, each.finished) for each in table.heard] == [("one two", False)]
    assert table.play("three", 1).said == ["one", "two", "three"]


def test_an_unfinished_piece_is_always_followed_by_a_finished_one():
    table = Table(STORY).play("and pass")
    table.take(table.listener.flush())
    assert [(each.text, each.finished) for each in table.play(1).heard] == [("and pass", False), ("", True)]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.sampled_from([ANSWER, STORY, Expectation(Talk.FREE, 3)]),
    st.lists(
        st.sampled_from(
            ["B", "referee", "monkey", "undo", story(7), story(30), 0.1, 0.3, 0.5, 0.65, 1, "!flush", "!splice"]
        ),
        max_size=14,
    ),
)
@pytest.mark.slow
def test_no_word_is_lost_doubled_or_out_of_order(expectation, script):
    table = Table(expectation)
    for part in script:
        if str(part).startswith("!"):
            table.take(getattr(table.listener, part[1:])())
        else:
            table.play(part)
    assert table.play(2).said == table.words
    assert all(first.end <= second.start + 1e-6 for first, second in pairwise(table.heard))
    assert table.remarks == []


def test_a_busy_worker_blocks_nothing_and_its_backlog_is_bounded():
    table, release = Table(STORY, inline=False), threading.Event()
    table.before = release.wait
    for _ in range(100):
        table.play("and so on", 0.5)
    table.play("pass", 1)
    assert table.heard == []
    release.set()
    table.until(lambda: "pass" in table.texts)
    table.listener.close()
    assert len(table.heard) < 15
    assert len(table.remarks) == 1 and "nouns" in table.remarks[0]
    assert table.listener.missed == table.now


def test_a_threaded_flush_returns_at_once_and_says_when_its_words_are_in():
    table, release = Table(STORY, inline=False), threading.Event()
    table.before = release.wait
    assert table.play("one two", 0.5, "three").listener.flush() == []
    assert table.play("four").listener.flushing
    release.set()
    table.until(lambda: not table.listener.flushing)
    table.listener.close()
    assert table.said == table.words


def test_talk_that_goes_on_cannot_put_a_flush_off():
    table, release = Table(STORY, inline=False), threading.Semaphore(0)
    table.before = release.acquire
    table.play("one two").listener.flush()
    table.play("three")
    release.release()
    table.until(lambda: not table.listener.flushing)
    assert table.said == ["one", "two"]
    release.release(9)
    table.play(1).until(lambda: table.heard[-1].finished)
    table.listener.close()
    assert table.said == table.words


def test_a_slow_recogniser_gets_longer_pieces_and_loses_nothing():
    table, release = Table(STORY, inline=False), threading.Semaphore(0)
    table.before = release.acquire
    for pieces in range(5):
        table.play(story(18))
        release.release()
        table.until(lambda pieces=pieces: len(table.heard) > pieces)
    release.release(9)
    table.play(1).until(lambda: table.heard[-1].finished)
    table.listener.close()
    assert table.said == table.words
    assert len(table.asked) <= 7 and table.remarks == []


def test_sound_with_no_words_in_it_is_let_go_without_a_remark():
    table = Table(STORY)
    table.frames(round(60 / FRAME_S), 0, Sound.SPEECH)
    assert table.play("pass", 1).said == ["pass"]
    assert max(len(samples) for samples, _ in table.asked) < 9 * 16_000
    assert table.remarks == []


class Spare:
    def transcribe(self, samples, hints):
        return Transcript((Word("spare", 0, 0.1),), 1.0)


def broken():
    raise RuntimeError("out of memory")


def test_an_engine_that_throws_gives_way_to_the_other():
    table = Table(ANSWER, vosk=Spare)
    table.before = broken
    assert table.play("B", 1, "C", 1).texts == ["spare", "spare"]
    [remark] = table.remarks
    assert "out of memory" in remark and "Vosk" in remark


def test_with_no_other_engine_the_game_goes_on():
    table = Table(ANSWER)
    table.before = broken
    table.play("B", 1, "B", 1, "B", 1)
    table.before = lambda: None
    assert table.play("C", 1).texts == ["C"]
    assert len(table.remarks) == 1


def test_an_engine_that_hangs_is_left_behind(monkeypatch):
    monkeypatch.setattr(listener_worker, "HUNG_S", 0.0)
    table, release = Table(ANSWER, inline=False, vosk=Spare), threading.Event()
    table.before = release.wait
    table.play("B", 1).until(lambda: table.remarks)
    monkeypatch.undo()
    table.play("C", 1).until(lambda: table.heard)
    table.listener.close()
    release.set()
    assert set(table.texts) == {"spare"}
    assert "hung" in table.remarks[0]


def test_an_engine_that_cannot_load_is_remarked_on():
    table = Table(ANSWER, inline=False, whisper=broken)
    table.play("B", 1).until(lambda: table.listener.missed > 0)
    table.listener.close()
    assert "could not start" in table.remarks[0]


@pytest.mark.parametrize(("engine", "other"), [("vosk", "whisper"), ("whisper", "vosk")])
def test_an_engine_that_cannot_load_gives_way_to_the_other(engine, other):
    table = Table(ANSWER, inline=False, engine=engine, **{engine: broken, other: Spare})
    table.play("B", 1).until(lambda: table.heard)
    table.listener.close()
    assert table.texts == ["spare"]
    assert other.title() in table.remarks[0]


class Stuck:
    def __init__(self, fault):
        self.transcribe = lambda samples, hints: fault() if samples.min() >= 0 and not hints.glance else Transcript()


def test_an_engine_that_keeps_failing_is_loaded_afresh():
    table = Table(ANSWER, whisper=iter([Stuck(broken), Spare()]).__next__)
    assert table.play("B", 1, "B", 1).texts[-1] == "spare"


def test_a_hung_recogniser_is_never_shared_with_the_next_thread_or_game(monkeypatch):
    monkeypatch.setattr(listener_worker, "HUNG_S", 0.0)
    release, fresh = threading.Event(), Spare()
    table = Table(ANSWER, inline=False, whisper=iter([Stuck(release.wait), fresh]).__next__)
    table.play("B", 1).until(lambda: table.remarks)
    monkeypatch.undo()
    table.play("C", 1).until(lambda: table.heard)
    table.listener.close()
    release.set()
    assert table.shelf.get("whisper") is fresh
