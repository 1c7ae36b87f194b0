import numpy as np
import pytest
import soxr

from facilitator.hearing.activity import ActivityMeter
from facilitator.hearing.audio import FRAME, FRAME_S, RATE
from facilitator.hearing.observations import Sound
from facilitator.speaking.effects import effect
from facilitator.speaking.speech import Effect


@pytest.mark.parametrize("rate", [8000, 16_000, 22_050, 44_100, 48_000, 96_000])
@pytest.mark.parametrize("which", Effect)
def test_every_effect_is_short_audible_and_free_of_clicks(which, rate):
    clip = effect(which, rate)
    assert (clip.rate, clip.samples.dtype) == (rate, np.float32)
    assert 0.03 < clip.seconds < 1.2
    assert 0.05 < np.abs(clip.samples).max() < 0.7
    assert np.abs(clip.samples[[0, -1]]).max() < 1e-3


@pytest.mark.parametrize("rate", [44_100, 48_000])
def test_the_ticks_do_not_reach_the_referee(rate):
    played = np.pad(effect(Effect.TICK, rate).samples, rate // 10)
    assert np.abs(soxr.resample(played, rate, RATE)).max() < np.abs(played).max() / 300


def test_the_warning_is_heard_below_8_khz_but_not_taken_for_speech():
    heard = soxr.resample(np.pad(effect(Effect.WARNING, 48_000).samples, 48_000), 48_000, RATE)
    assert np.abs(heard).max() > 0.02
    heard = (3 * heard + np.random.default_rng(0).normal(0, 0.001, len(heard))).astype(np.float32)
    meter = ActivityMeter()
    frames = heard[: len(heard) // FRAME * FRAME].reshape(-1, FRAME)
    assert {meter.hear(frame, n * FRAME_S).sound for n, frame in enumerate(frames)} == {Sound.QUIET}


def test_the_buzzer_starts_at_once_and_is_brief():
    buzzer = effect(Effect.BUZZER, 48_000)
    assert buzzer.seconds == pytest.approx(0.4)
    assert np.abs(buzzer.samples[:480]).max() > 0.3
