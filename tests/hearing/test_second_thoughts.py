"""A sure answer is taken after a short pause, which may turn out to have been a comma."""

import shutil

import numpy as np
import pytest

from benchmarks.rooms import CONDITIONS, Room, synthetic
from facilitator.hearing.audio import RATE
from facilitator.room.protocol import Audio
from tests.table import play

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not shutil.which("flite"), reason="needs flite")]


def trimmed(text):
    samples = synthetic(text, "rms")
    return samples[slice(*np.flatnonzero(abs(samples) > 0.02)[[0, -1]])]


@pytest.mark.parametrize("pause", [0.15, 0.3, 0.5])
def test_a_change_of_mind_counts_however_long_the_pause_before_it(pause):
    table = play("grumpy")
    table.say(*["ready", "everyone A"] * 8)
    said = np.concatenate([trimmed("seven"), np.zeros(round(pause * RATE), np.float32), trimmed("no wait, four")])
    table.take(Audio(Room(CONDITIONS["clean"]).spoken(said, before=0.5, after=1)))
    assert dict(table.host.state.tokens) == {("Ann", 1): 4}
