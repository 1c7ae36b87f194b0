"""The real detector, on synthetic speech in a simulated room."""

import numpy as np
import pytest

from benchmarks.rooms import CONDITIONS, Room, shifted
from facilitator.hearing.activity import ActivityMeter
from facilitator.hearing.audio import FRAME, FRAME_S, RATE
from facilitator.hearing.observations import Sound
from tests.hearing.speech import synthesised


@pytest.fixture(scope="module")
def sentence():
    [samples] = synthesised("My neighbour borrowed the ladder and never brought it back again.")
    return samples


@pytest.fixture
def room():
    return Room(CONDITIONS["table"], seed=1)


def sounds(samples):
    meter = ActivityMeter()
    frames = samples[: len(samples) // FRAME * FRAME].astype(np.float32).reshape(-1, FRAME)
    return [meter.hear(frame, n * FRAME_S).sound for n, frame in enumerate(frames)]


def share(heard, sound, start, end):
    span = heard[round(start / FRAME_S) : round(end / FRAME_S)]
    return span.count(sound) / len(span)


MICROPHONES = {
    "plain": lambda samples: samples,
    "very quiet": lambda samples: np.round(samples * 0.01 * 32768) / 32768,
    "clipped": lambda samples: np.clip(samples * 20, -1, 1),
    "offset": lambda samples: samples + 0.1,
}


@pytest.mark.parametrize("microphone", MICROPHONES)
@pytest.mark.slow
def test_speech_is_told_from_clatter(room, sentence, microphone):
    end = 3 + len(sentence) / RATE
    heard = sounds(MICROPHONES[microphone](room.spoken(sentence, before=3, after=6)))
    assert share(heard, Sound.SPEECH, 3.2, end - 0.2) > 0.85
    assert share(heard, Sound.QUIET, 0, 3) == share(heard, Sound.QUIET, end + 0.5, end + 6) == 1


@pytest.mark.parametrize(("pitch", "gain"), [(1, 0.3), (1.6, 1), (0.7, 1)])
def test_a_soft_or_cartoon_voice_is_speech(room, sentence, pitch, gain):
    voice = np.pad(room.voice(shifted(sentence, pitch), 0), (3 * RATE, 0)) * gain
    heard = sounds(voice + room.quiet(len(voice) / RATE))
    assert share(heard, Sound.SPEECH, 3.2, len(voice) / RATE - 0.2) > 0.7


def test_a_snatch_of_talk_from_across_the_room_is_not_the_tables(room, sentence):
    far = room.voice(shifted(sentence, 1.25)[:RATE], 1) * 0.12
    near = room.spoken(np.tile(sentence, 2), before=2, after=2)
    heard = sounds(np.concatenate([near, far + room.quiet(len(far) / RATE)]))
    assert share(heard, Sound.QUIET, len(near) / RATE, len(near) / RATE + 1) > 0.8


def test_voiced_bursts_like_a_laugh_are_not_silence(room):
    time = np.arange(int(1.5 * RATE)) / RATE
    phase = 2 * np.pi * np.cumsum(330 - 50 * time) / RATE
    laugh = sum(np.sin(n * phase) / n for n in range(1, 9)) * np.maximum(0, np.sin(2 * np.pi * 5 * time))
    assert share(sounds(room.spoken(laugh, before=3, after=1)), Sound.QUIET, 3.1, 4.5) < 0.3


def test_digital_zeros_are_quiet_and_do_not_make_the_room_seem_loud(room):
    assert set(sounds(np.concatenate([np.zeros(5 * RATE), room.quiet(5)]))) == {Sound.QUIET}
