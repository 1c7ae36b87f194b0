"""A changing table from synthetic speech, through the real recogniser and the real voiceprints."""

import shutil
import subprocess

import numpy as np
import pytest
import soundfile

from facilitator.hearing.audio import RATE
from facilitator.room.protocol import Audio, Splice
from facilitator.views import events
from tests.table import play

pytestmark = pytest.mark.skipif(not shutil.which("flite"), reason="the players' voices need flite")

TALK = (
    "The worst meal I ever ate was a cold fish pie on a ferry in a storm, and the cook stood over me until I had "
    "eaten every last bit of it, and then he brought a second one"
)


@pytest.fixture
def speak(tmp_path):
    def speak(table, voice, words, until=lambda: False):
        subprocess.run(["flite", "-voice", voice, "-t", words, "-o", tmp_path / "clip.wav"], check=True)
        samples = np.pad(soundfile.read(tmp_path / "clip.wav", dtype="float32")[0], (RATE // 4, RATE * 3 // 2))
        said = table.take(Splice())
        for start in range(0, len(samples), RATE // 10):
            said += "" if until() else table.take(Audio(samples[start : start + RATE // 10]))
        return said

    return speak


@pytest.mark.slow(seconds=20)
def test_a_newcomer_s_voice_is_learnt_and_follows_them_to_a_new_name(speak):
    table = play("improv", players=("Alice", "Ben", "Carol"), rounds=(3, 4), screen=True, hesitation=30)
    voices = table.loop.conversation.referee._voices
    speak(table, "slt", TALK, until=lambda: voices.knows("Alice"))
    table.say("skip everyone")
    assert "Welcome, Ethan" in speak(table, "slt", "Referee, Ethan is joining after Ben.")
    assert table.about == ("voice", "Ethan")
    speak(table, "rms", TALK, until=lambda: voices.knows("Ethan"))
    table.say("Referee, Ben is leaving", "Referee, Carol is leaving", "Referee, call Ethan Tiger", "50", "ready")
    assert (voices.knows("Tiger"), voices.knows("Ethan"), table.host.floor) == (True, False, "Alice")
    assert "Tiger, you have" in speak(table, "rms", "Referee, could you tell me what my nouns are?")

    # In a scene, talk is recognised in pieces, and a long command must not be cut by them.
    speak(table, "slt", "So off we went. Referee, Ben actually has three hundred and fifty dollars.")
    table.say("yes")
    assert table.last(events.Scores).scores["Ben"] == 350

    table.say("Referee, undo six")
    assert (voices.knows("Ethan"), voices.knows("Tiger")) == (True, False)
