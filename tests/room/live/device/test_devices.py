import numpy as np
import pytest

from facilitator.hearing.audio import RATE
from facilitator.plumbing.errors import BadInput
from facilitator.room.live.device.choice import Device, choose, unprocessed, with_whole_names
from facilitator.room.live.device.convert import HELD, BlockResampler, Downmix, LivePair, Losses
from facilitator.room.live.device.pairing import SLACK, Pairing
from facilitator.room.live.device.zeros import Zeros
from facilitator.speaking.effects import effect
from facilitator.speaking.speech import Effect
from tests.room.live.sounds import rms

# As Windows lists them: each again under another host API, and cut to 31 characters under the usual one.
REALTEK = "Microphone Array (Realtek High Definition Audio)"
WINDOWS = with_whole_names(
    [
        Device(1, REALTEK[:31].strip(), 44_100, 2, default=True),
        Device(2, "Microphone (Jabra Speak 510)", 44_100, 1),
        Device(4, REALTEK, 44_100, 2, system=2),
        Device(7, REALTEK, 48_000, 2, system=3, raw=True),
        Device(8, "Microphone (Jabra Speak 510)", 16_000, 1, system=3, raw=True),
    ]
)


@pytest.mark.parametrize(
    ("part", "index"), [(None, 1), ("jabra", 2), ("REALTEK", 1), ("Definition", 1), (REALTEK, 1), (REALTEK[:31], 1)]
)
def test_a_device_is_chosen_by_part_of_its_name(part, index):
    assert choose(WINDOWS, part, "microphone").index == index


def test_the_raw_signal_is_that_of_the_chosen_microphone():
    assert [unprocessed(WINDOWS, choose(WINDOWS, part, "microphone")).index for part in (None, "jabra")] == [7, 8]


def test_two_microphones_that_are_cut_to_one_name_are_not_mixed_up():
    whole = [f"Microphone (USB Audio Device Mk {mark})" for mark in ("I", "II")]
    cut = [Device(index, name[:31], 44_100, 1, default=bool(index)) for index, name in enumerate(whole)]
    devices = with_whole_names(
        cut + [Device(2 + n, name, 48_000, 1, system=3, raw=True) for n, name in enumerate(whole)]
    )
    assert choose(devices, whole[1], "microphone").index == 3
    assert unprocessed(devices, choose(devices, None, "microphone")) is None


def test_a_whole_name_beats_a_longer_one():
    assert (
        choose([Device(0, "sysdefault", 48_000, 2), Device(1, "default", 48_000, 2)], "default", "speaker").index == 1
    )


@pytest.mark.parametrize(("part", "start"), [("micro", "Several microphones"), ("yeti", "No microphone")])
def test_a_name_that_picks_out_no_one_device_lists_the_candidates(part, start):
    with pytest.raises(BadInput, match=f'{start}.*Definition Audio.", .*Jabra'):
        choose(WINDOWS, part, "microphone")


def resampled(samples, rate):
    resample, size = BlockResampler(), rate // 50
    blocks = np.pad(samples, (0, -len(samples) % size)).astype(np.float32).reshape(-1, size)
    return np.concatenate([resample(block) for block in blocks])


@pytest.mark.parametrize("rate", [8_000, 16_000, 22_050, 44_100, 48_000, 96_000])
def test_blocks_are_resampled_without_a_seam(rate):
    out = resampled(np.sin(2 * np.pi * 1234 * np.arange(rate) / rate), rate)
    wanted = np.sin(2 * np.pi * 1234 * (np.arange(16_000) - HELD) / 16_000)
    assert abs(out - wanted)[320:].max() < 0.01


@pytest.mark.parametrize("rate", [44_100, 48_000])
@pytest.mark.parametrize("which", [Effect.TICK, Effect.WARNING])
def test_the_clock_does_not_fold_down_into_the_speech_band(which, rate):
    samples = effect(which, rate).samples
    heard = resampled(np.pad(samples, (333, 999)), rate)
    spectrum = np.fft.rfft(heard)
    if which == Effect.WARNING:  # Its chime is meant to be there.
        spectrum[abs(np.fft.rfftfreq(len(heard), 1 / RATE) - 3700) < 400] = 0
    assert rms(np.fft.irfft(spectrum)) < 0.01 * rms(samples)


@pytest.mark.parametrize("gains", [(1, 1), (0, 1), (1, 0), (1, -1)])
def test_any_wiring_of_two_channels_keeps_the_level(gains):
    voice = np.random.default_rng(0).normal(0, 0.1, 960).astype(np.float32)
    assert rms(Downmix()(np.outer(voice, gains))) == pytest.approx(rms(voice))


@pytest.mark.parametrize(("socket", "sockets"), [(0, 6), (2, 3), (2, 4), (3, 6), (9, 18)])
@pytest.mark.parametrize("hiss", [0, 1e-5, 2e-3], ids=["silent", "quiet", "louder than the room"])
def test_a_microphone_is_heard_in_any_socket_and_not_what_the_computer_plays(socket, sockets, hiss):
    rng = np.random.default_rng(0)
    sound = rng.normal(0, hiss, (6 * RATE, sockets))
    talking = np.arange(len(sound)) // (RATE // 2) % 4 == 3
    sound[:, socket] = rng.normal(0, 1e-3 + 0.02 * talking)
    if socket + 2 < sockets:
        sound[:, -1] = rng.normal(0, 0.2 * ~talking)
    pair, downmix = LivePair(), Downmix()
    heard = np.concatenate([downmix(pair(block)) for block in np.split(sound.astype(np.float32), 300)])
    word = slice(round(1.7 * RATE), None)
    assert np.corrcoef(heard[word], sound[word, socket])[0, 1] > 0.9


def test_an_overflow_costs_the_time_that_is_missing_and_a_false_one_nothing():
    losses = Losses()
    in_pairs = [losses.before(n // 2 * 0.04, suspected=True) for n in range(100)]
    assert not any(in_pairs)
    assert losses.before(2.5, suspected=True) == pytest.approx(0.5)


@pytest.mark.parametrize("under_way", [0, 1, 4])
def test_each_stall_is_counted_once_though_its_flag_comes_some_blocks_after_it(under_way):
    losses, now, lost = Losses(), 0.0, []
    for stall in (0, 1.0, 0.3):
        now += stall
        for block in range(20):
            now += 0.02
            lost.append(losses.before(now, suspected=block in (under_way, under_way + 1)))
    assert [seconds for seconds in lost if seconds] == pytest.approx([1.0, 0.3])


def after_a_stall_of_30_blocks():
    pairing = Pairing()
    pairing.put(0)
    pairing.take(overflow=False)
    for number in range(1, 31):
        pairing.put(number)
    return pairing


def test_input_that_is_only_late_still_meets_what_was_played():
    pairing = after_a_stall_of_30_blocks()
    assert [pairing.take(overflow=False) for _ in range(30)] == [(number, False) for number in range(1, 31)]


def test_input_that_was_lost_without_a_word_does_not_leave_the_played_sound_behind():
    pairing, taken = after_a_stall_of_30_blocks(), []
    for number in range(31, 100):
        pairing.put(number)
        taken.append(pairing.take(overflow=False))
    assert sum(slipped for _, slipped in taken) == 1 and taken[-1][0] > 99 - SLACK


def note(judge, seconds, *, zeros, playing=False):
    for _ in range(round(seconds * 50)):
        judge.note(zeros=zeros, playing=playing)


def test_lasting_zeros_are_a_dead_microphone_until_sound_returns():
    judge = Zeros()
    note(judge, 1, zeros=True)
    assert not judge.dead
    note(judge, 1, zeros=True)
    assert judge.dead
    note(judge, 0.02, zeros=False)
    assert not judge.dead


def test_a_speakerphone_may_shut_its_microphone_while_it_plays():
    judge = Zeros()
    note(judge, 20, zeros=True, playing=True)
    note(judge, 1, zeros=True)
    assert not judge.dead


def test_a_noise_gate_is_learnt():
    judge = Zeros()
    for _ in range(3):
        note(judge, 0.5, zeros=True)
        note(judge, 1, zeros=False)
    note(judge, 30, zeros=True)
    assert judge.gated and not judge.dead
    note(judge, 100, zeros=True)
    assert judge.dead
