"""The demo's room, on a virtual sound card."""

import subprocess
from contextlib import ExitStack, closing
from queue import SimpleQueue

import numpy as np
import pytest

from facilitator.hearing.audio import RATE, Clip
from facilitator.room.live.room import LiveRoom
from facilitator.room.protocol import Audio, End
from facilitator.room.tape.recording.aloud import RerunAloud
from facilitator.room.tape.recording.kinds import QuestionKinds
from facilitator.room.tape.recording.recorder import Recorder
from facilitator.room.tape.recording.session import Session
from facilitator.room.tape.rooms import Tape
from facilitator.speaking.speaker import Speaker
from tests.room.live.conftest import sound_card  # noqa: F401
from tests.room.live.virtual_card import RAW


def test_a_take_is_heard_whole_while_the_game_gets_it_piece_by_piece(tmp_path, sound_card):  # noqa: F811
    tone = (0.3 * np.sin(2 * np.pi * 440 * np.arange(2 * RATE) / RATE)).astype(np.float32)
    with closing(Recorder(Tape(iter([Audio(tone)])), tmp_path, Session({}, {}))) as recorder:
        recorder.opened(None)
        recorder.listen()
    sound_card()
    listen_in = ["parec", *RAW, "--latency-msec=30", "-d", "speaker.monitor"]
    with (
        (tmp_path / "sounded").open("wb") as file,
        subprocess.Popen(listen_in, stdout=file) as parec,
        ExitStack() as stack,
    ):
        stack.callback(parec.terminate)
        speaker = stack.enter_context(closing(Speaker()))
        live = stack.enter_context(closing(LiveRoom(speaker, SimpleQueue(), listening=False)))
        room = stack.enter_context(closing(RerunAloud(tmp_path, QuestionKinds(), live)))
        room.opened(None)
        given = np.concatenate([item.samples for item in iter(room.listen, End())])
        room.speak([Clip(np.zeros(RATE // 2, np.float32))], lambda line: None)
    np.testing.assert_allclose(given[: len(tone)], tone, atol=1e-4)
    sounded = np.fromfile(tmp_path / "sounded", "<f4")
    assert (sounded**2).sum() == pytest.approx((tone**2).sum(), rel=0.25)
