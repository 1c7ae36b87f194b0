"""The whole sound check in simulated rooms. `test_play.py` runs it on the virtual sound card."""

import ctypes.util
import re
import shutil
from dataclasses import replace

import pytest

from benchmarks.rooms import Condition
from benchmarks.sound_cards import Rig, SimulatedCard
from facilitator.cli import check, main
from facilitator.hearing.audio import RATE
from facilitator.lines.sound_check import REQUESTS, TEST_WORDS
from facilitator.room.live.room import LiveRoom
from tests.room.live.sounds import spoken
from tests.room.live.speex import Speex

pytestmark = [
    pytest.mark.slow(seconds=4),
    pytest.mark.usefixtures("shared_speech"),
    pytest.mark.skipif(
        not (shutil.which("flite") and ctypes.util.find_library("speexdsp")), reason="needs flite and libspeexdsp1"
    ),
]


@pytest.fixture
def sound_check(monkeypatch, capsys):
    def run(snr, treated=lambda heard: heard):
        class Card(SimulatedCard):
            def get(self, timeout=0):
                block = super().get()
                return replace(block, heard=treated(block.heard))

        class Room(LiveRoom):
            def speak(self, speech, begun):
                super().speak(speech, begun)
                if speech[0].text in REQUESTS:
                    card.say(spoken(TEST_WORDS), after=0.5)

        card = Card(Rig(Condition(0.45, snr), drive=0.01))
        monkeypatch.setattr(check, "LiveRoom", lambda speaker, inbox, **_: Room(speaker, inbox, card=lambda _: card))
        return main.run(["check"]), capsys.readouterr().out

    return run


@pytest.mark.parametrize("kind", ["gain control", "noise suppression"])
def test_it_notices_what_the_system_does_to_the_signal(sound_check, kind):
    status, report = sound_check(40, Speex(RATE, kind))
    assert status == 1 and re.search(f"PROBLEM Signal +altered by {kind}\n", report)


def test_it_says_when_the_room_is_too_loud(sound_check):
    status, report = sound_check(0)
    assert status == 1 and "music" in report and re.search("PROBLEM (Noise|Background)", report)
