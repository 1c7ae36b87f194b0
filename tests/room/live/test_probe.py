"""The test sound in simulated rooms, with synthetic speech."""

import ctypes.util
import shutil

import numpy as np
import pytest

from benchmarks.rooms import Condition, Room
from facilitator.hearing.audio import RATE, Clip
from facilitator.room.live.probe import RAW, Probe
from tests.room.live.sounds import spoken
from tests.room.live.speex import Speex

pytestmark = pytest.mark.skipif(
    not (shutil.which("flite") and ctypes.util.find_library("speexdsp")), reason="needs flite and libspeexdsp1"
)


def judged(reverberation, snr, kind=None, late=0.1):
    probe, room = Probe(Clip(spoken("Testing, one, two, three."))), Room(Condition(reverberation, snr))
    played = np.pad(probe.clip.samples, (0, 2 * RATE - len(probe.clip.samples) % RATE))
    heard = np.roll(room.voice(played, 0), round(late * RATE)) + room.quiet(len(played) / RATE)
    if kind:
        speex = Speex(RATE, kind)
        # By then it has heard the rest of the check.
        heard = np.concatenate([speex(block) for block in np.tile(heard, 2).reshape(-1, RATE // 50)])[len(heard) :]
    return probe.judge(played, heard)


@pytest.mark.parametrize("reverberation", [0.2, 0.5, 1.0])
@pytest.mark.parametrize("late", [0.05, 0.8])
def test_a_raw_signal_passes(reverberation, late):
    assert judged(reverberation, 30, late=late) == RAW


@pytest.mark.parametrize("reverberation", [0.2, 0.5, 1.0])
@pytest.mark.parametrize("kind", ["gain control", "noise suppression"])
def test_each_treatment_is_named(reverberation, kind):
    assert judged(reverberation, 30, kind) == kind


def test_a_loud_room_proves_nothing():
    assert judged(0.5, 5) is None
