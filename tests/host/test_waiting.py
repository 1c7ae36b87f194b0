import shutil
from contextlib import closing

import numpy as np
import pytest

from facilitator.hearing.audio import RATE
from facilitator.host.waiting import Waiting
from facilitator.loop.loop import Hosting, Loop
from facilitator.room.protocol import Audio
from facilitator.room.tape.rooms import Tape, steps
from facilitator.views import events
from tests.room.live.sounds import spoken
from tests.table import Table


@pytest.fixture
def box():
    return Table(Waiting.on("Referee", announce=False))


@pytest.mark.parametrize(
    "said",
    [
        ["Referee, let's play"],
        ["hey referee, can we play a game please"],
        ["Referee, start a new game"],
        ["Referee", "let's play"],
    ],
)
def test_it_wakes_when_asked_to_play(box, said):
    box.say(*said)
    assert box.host.over


def test_the_boards_button_wakes_it(box):
    box.tap("Let's play")
    assert box.host.over


def test_a_households_talk_gets_no_reply_and_is_shown_nowhere(box):
    for talk in ("let's play", "and the referee lets play go on", "Referee!", "what was he thinking", "Referee, quit"):
        box.say(talk)
        box.wait(5)
    assert not box.host.over
    assert box.all(events.Said) == box.all(events.Heard) == []


def test_it_says_once_how_to_wake_it():
    [said] = Table(Waiting.on("Jeeves", announce=True)).all(events.Said)
    assert "Jeeves, let's play" in said.text


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("flite"), reason="needs flite")
@pytest.mark.parametrize("engine", ["whisper", "whisper-light"])
def test_a_synthetic_voice_wakes_it(engine):
    def wakes(words):
        room = Tape(map(Audio, steps([np.pad(spoken(words), (RATE // 2, 2 * RATE))])))
        with closing(Loop(room, [], engine, live=False)) as loop:
            return loop.run(Hosting(Waiting.on("Referee", announce=False)))

    assert wakes("Referee, let's play")
    assert not wakes("Let's play something after dinner")
