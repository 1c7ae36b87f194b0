"""Distinct microphones reach the loop from a device, a file, a cue and a recording. Copies and dead ones do not."""

import numpy as np
import pytest
import soundfile

from facilitator.hearing.audio import RATE
from facilitator.room.live.device.convert import BlockResampler, Microphones
from facilitator.room.protocol import Audio, End
from facilitator.room.tape.recording.recorder import Recorder
from facilitator.room.tape.recording.session import Session
from facilitator.room.tape.rooms import Tape
from facilitator.room.tape.source import open_tape

SOUND = np.random.default_rng(0).normal(0, 0.05, 6 * RATE).astype(np.float32)
LEFT, RIGHT, DEAD = SOUND, np.roll(SOUND, 9), 0 * SOUND
LAYOUTS = {
    "mono": ([LEFT], 0),
    "one microphone twice": ([LEFT, LEFT], 0),
    "wired in reverse": ([LEFT, -0.5 * LEFT], 0),
    "one dead": ([DEAD, RIGHT], 0),
    "a pair": ([LEFT, RIGHT], 2),
    "a pair, its mix and a spare": ([LEFT, RIGHT, (LEFT + RIGHT) / 2, DEAD], 2),
}


def sounds(source):
    return [heard for heard in iter(open_tape(str(source)).listen, End()) if isinstance(heard, Audio)]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("source", ["clip.wav", "cues.txt"])
def test_a_file_gives_its_distinct_microphones_with_their_delay(tmp_path, layout, source):
    columns, count = LAYOUTS[layout]
    soundfile.write(tmp_path / "clip.wav", np.column_stack(columns)[: 3 * RATE], 3 * RATE)
    (tmp_path / "cues.txt").write_text("hear clip.wav\n")
    heard = sounds(tmp_path / source)
    assert sum(len(audio.samples) for audio in heard) == RATE
    if not count:
        assert all(audio.channels is None for audio in heard)
        return
    assert all(audio.channels.shape == (len(audio.samples), count) for audio in heard)
    assert np.allclose(heard[1].channels[:-3, 0], heard[1].channels[3:, 1], atol=1e-3)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_device_gives_them_in_step_with_the_mix(layout):
    columns, count = LAYOUTS[layout]
    microphones, first = Microphones(), BlockResampler()
    for block in np.split(np.column_stack(columns), 100):
        channels, mono = microphones(block, playing=False), first(block[:, 0])
    assert (
        channels is None if not count else channels.shape[1] == count and np.allclose(channels[:, 0], mono, atol=1e-5)
    )


def test_a_recording_keeps_them_in_step_where_they_come_and_go(tmp_path):
    pair = np.column_stack([LEFT, RIGHT])[: RATE // 10]
    given = [None, pair, None, np.tile(pair, 2), -pair, None]
    inputs = [Audio(pair[:, 0], channels=channels) for channels in given]
    recorder = Recorder(Tape(iter(inputs)), tmp_path, Session({}, {}))
    list(iter(recorder.listen, End()))
    recorder.close()
    heard = [audio.channels for audio in sounds(tmp_path)[: len(given)]]
    assert [channels is not None for channels in heard] == [False, True, False, False, True, False]
    assert np.allclose(heard[1], pair, atol=1e-4) and np.allclose(heard[4], -pair, atol=1e-4)
