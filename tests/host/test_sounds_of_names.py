"""A player says how their name sounds, and the host both speaks and hears it so."""

import subprocess
import sys

import pytest

from facilitator.speaking.speech import Line
from tests.table import play, resume

PLAYERS = ("Ann", "Niamh", "Xochitl")


def voiced(table):
    """What the room is given to say from now on."""
    spoken, speak = [], table.loop.performer.room.speak

    def noting(speech, *more):
        spoken.extend(part.text for part in speech if isinstance(part, Line))
        speak(speech, *more)

    table.loop.performer.room.speak = noting
    return spoken


def test_it_is_spoken_as_it_sounds_and_shown_as_it_is_spelt():
    table = play("grumpy", players=PLAYERS, sounds={"Niamh": "Neev"})
    spoken = voiced(table)
    assert "B for Niamh." in table.say("ready", "A", "B")
    assert "B for Neev." in spoken and "Niamh" not in " ".join(spoken)


@pytest.mark.parametrize("heard", ["Sochee", "So chee", "sochie"])
def test_it_is_listened_for_and_heard(heard):
    table = play("grumpy", players=PLAYERS, sounds={"Xochitl": "So-chee"})
    table.say("ready")
    assert "So-chee" in table.loop.conversation.expectation().words
    table.hear(f"{heard} has C")
    assert table.host.state.votes == {"Xochitl": "C"}


def test_it_can_be_said_or_typed_in_play_and_is_saved(tmp_path):
    table = play("grumpy", players=PLAYERS, save=tmp_path / "game")
    table.say("Referee, seat three is pronounced Sochee")
    table.tap("Niamh", "How it sounds", typed="Neev")
    table.journal.close()
    assert resume(tmp_path / "game").host.sounds == {"Xochitl": "Sochee", "Niamh": "Neev"}


@pytest.mark.parametrize(("sounds", "cause"), [("Neev", "how it is said"), ("Ed:Ned", "not one of the players")])
def test_a_bad_option_is_refused_with_the_cause(sounds, cause):
    options = ["--game", "grumpy", "--players", ",".join(PLAYERS), "--sounds", sounds]
    done = subprocess.run(
        [sys.executable, "-m", "facilitator", "replay", "-", *options], capture_output=True, text=True
    )
    assert done.returncode == 2 and cause in done.stderr
