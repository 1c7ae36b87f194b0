"""The real encoder, on one synthetic voice shifted into four."""

import pickle
import time
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from benchmarks.party.evening import Case, evening
from benchmarks.party.sitting import NETWORKS, Habits, Sitting
from benchmarks.party.stock import Speaker, Stock
from benchmarks.rooms import shifted
from facilitator.hearing.audio import FRAME, FRAME_S, RATE
from facilitator.hearing.observations import Activity, Sound
from facilitator.hearing.voiceprints.encoder import Encoder
from facilitator.hearing.voiceprints.tracker import VoiceTracker
from facilitator.plumbing.errors import FacilitatorError
from tests.hearing.speech import synthesised

STORY = (
    "My neighbour borrowed the ladder in June and never brought it back. "
    "When I went round to ask, he was sitting on the roof with a goat. "
    "Neither of them would say how they had got there. "
    "So I fetched a flask of soup and we watched the trains go by until it grew dark."
)


@pytest.fixture(scope="module")
def story():
    return np.concatenate([np.pad(samples, (0, RATE // 4)) for samples in synthesised(STORY)])


def feed(tracker, samples, start=0.0, sound=Sound.SPEECH):
    prints = []
    for n, frame in enumerate(samples[: len(samples) // FRAME * FRAME].reshape(-1, FRAME)):
        prints += tracker.hear(frame, Activity(start + n * FRAME_S, start + (n + 1) * FRAME_S, sound))
    return prints


@pytest.mark.slow
def test_a_round_is_called_by_voice_alone(story):
    stock = Stock([Speaker(np.tile(shifted(story, factor), 4)) for factor in (0.68, 0.83, 1.0, 1.25)])
    rng = np.random.default_rng(0)
    calls = Counter(one.outcome for one in Sitting(evening(stock, Case(), rng), Habits(), NETWORKS, rng).rulings())
    assert calls["right"] >= 2 / 3 * calls.total()
    assert calls["wrong"] == 0


@pytest.mark.parametrize("cut", ["pause", "splice"])
def test_no_print_reaches_across_a_break(story, cut):
    tracker = VoiceTracker(inline=True)
    feed(tracker, story[: 2 * RATE])
    tracker.splice() if cut == "splice" else feed(tracker, story[: RATE // 4], 2, Sound.QUIET)
    assert min(voiceprint.start for voiceprint in feed(tracker, story[:RATE], 2.25)) == 2.25


def test_nor_across_tape_that_was_never_heard(story):
    tracker = VoiceTracker(inline=True)
    feed(tracker, story[: 2 * RATE])
    prints = feed(tracker, story[:RATE], 2.4)
    assert {(voiceprint.start < 2, voiceprint.end < 2.1) for voiceprint in prints} == {(True, True), (False, False)}


def test_a_flush_reaches_the_present_and_repeats_nothing(story):
    tracker = VoiceTracker(inline=True)
    feed(tracker, story[: 45 * FRAME])
    assert {round(voiceprint.end / FRAME_S) for voiceprint in tracker.flush()} == {45}
    assert tracker.flush() == []


def test_prints_do_not_depend_on_the_microphones_gain(story):
    loud, faint = (feed(VoiceTracker(inline=True), story[: 2 * RATE] * np.float32(gain)) for gain in (1, 0.01))
    assert loud[-1].vector @ faint[-1].vector > 0.999


def test_zeros_leave_no_print():
    tracker = VoiceTracker(inline=True)
    assert feed(tracker, np.zeros(RATE, np.float32)) + tracker.flush() == []


def test_live_prints_begin_once_the_model_has_loaded(story):
    tracker, deadline = VoiceTracker(inline=False), time.monotonic() + 30
    while not (prints := feed(tracker, story[:RATE])) and time.monotonic() < deadline:
        time.sleep(0.01)
    assert prints


def test_a_checkpoint_cannot_run_code(tmp_path):
    class Touch:
        def __reduce__(self):
            return Path.touch, (tmp_path / "touched",)

    (tmp_path / "pretrained.pt").write_bytes(pickle.dumps(Touch()))
    with pytest.raises(FacilitatorError, match="not the voiceprint model"):
        Encoder(tmp_path / "pretrained.pt")
    assert not (tmp_path / "touched").exists()
