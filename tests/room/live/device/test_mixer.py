import numpy as np
import pytest

from facilitator.hearing.audio import Clip
from facilitator.room.live.device.messages import Alarm, Hush, Overlay, Say
from facilitator.room.live.device.mixer import Mixer

RATE = 1000


def steady(level, size):
    return Clip(np.full(size, level, np.float32), RATE)


def run(mixer, size):
    blocks = [mixer.mix(20) for _ in range(size // 20)]
    return np.concatenate([samples for samples, _ in blocks]), blocks[-1][1]


def test_the_first_clip_starts_at_once_and_the_next_after_its_gap():
    mixer = Mixer(RATE)
    mixer.obey(Say(1, steady(0.5, 30)))
    mixer.obey(Say(2, steady(0.25, 50), gap=0.025))
    out, progress = run(mixer, 80)
    assert out.tolist() == [0.5] * 30 + [0] * 25 + [0.25] * 25
    assert (progress.begun, progress.done) == (2, 1)


def test_a_cue_is_added_and_the_sum_is_limited():
    mixer = Mixer(RATE)
    mixer.obey(Say(1, steady(0.75, 40)))
    mixer.obey(Overlay(steady(0.5, 10), masks=False))
    assert run(mixer, 20)[0].tolist() == [1] * 10 + [0.75] * 10


def test_a_tick_does_not_mask_the_players():
    mixer = Mixer(RATE)
    mixer.obey(Overlay(steady(0.5, 40), masks=False))
    assert not run(mixer, 20)[1].masks


def test_a_hush_fades_out_and_drops_the_queue():
    mixer = Mixer(RATE)
    mixer.obey(Say(1, steady(0.5, 500)))
    mixer.obey(Say(2, steady(0.5, 500)))
    run(mixer, 40)
    mixer.obey(Hush())
    out, progress = run(mixer, 1000)
    assert out[0] == 0.5 and abs(np.diff(out)).max() < 0.05 and not out[20:].any()
    assert progress.done == 2


def test_the_buzzer_starts_on_its_sample_wherever_it_was_last_aimed():
    mixer = Mixer(RATE)
    mixer.obey(Alarm(0.05, steady(0.5, 40)))
    mixer.obey(Alarm(0.113))
    assert np.flatnonzero(run(mixer, 200)[0]).tolist() == list(range(113, 153))


def test_the_mixer_knows_how_far_off_the_buzzer_is():
    mixer = Mixer(RATE)
    assert mixer.until_buzzer == 0
    mixer.obey(Alarm(2.0, steady(0.5, 40)))
    run(mixer, 500)
    assert mixer.until_buzzer == 1.5
    run(mixer, 2000)
    assert mixer.until_buzzer == 0


def test_a_buzzer_that_is_called_off_is_silent():
    mixer = Mixer(RATE)
    mixer.obey(Alarm(0.05, steady(0.5, 40)))
    mixer.obey(Alarm(None))
    assert not run(mixer, 200)[0].any()


@pytest.mark.parametrize("late_order", [Alarm(None), Alarm(0.03), Hush()])
def test_a_buzzer_that_has_begun_sounds_whole_and_once_and_speech_waits(late_order):
    mixer = Mixer(RATE)
    mixer.obey(Alarm(0.02, steady(0.5, 100)))
    run(mixer, 40)
    mixer.obey(late_order)
    mixer.obey(Say(1, steady(0.25, 20)))
    assert run(mixer, 200)[0].tolist() == [0.5] * 80 + [0.25] * 20 + [0] * 100


def test_a_clip_keeps_its_length_at_another_rate():
    mixer = Mixer(48_000)
    mixer.obey(Say(1, Clip(np.full(22_050, 0.5, np.float32), 22_050)))
    assert np.count_nonzero(mixer.mix(50_000)[0]) == 48_000
