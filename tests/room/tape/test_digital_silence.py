"""A file from a muted microphone ejects nobody, however it was saved. A quiet room still does."""

import json
import subprocess
import sys

import numpy as np
import pytest
import soundfile

RATE = 48_000


def ejections(folder, cue):
    (folder / "cues.txt").write_text(f"say skip\nsay skip\nsay skip\nsay fifty\nsay ready\n{cue}\n")
    options = ["--game", "improv", "--players", "Ann,Ben,Cy", "--round", "3", "--json"]
    command = [sys.executable, "-m", "facilitator", "replay", folder / "cues.txt", *options]
    events = [json.loads(line) for line in subprocess.run(command, capture_output=True).stdout.splitlines()]
    assert any(event["event"] == "floor" for event in events)
    return [(event["player"], event["reason"]) for event in events if event["event"] == "ejected"]


@pytest.mark.parametrize(("name", "offset"), [("muted.wav", 0), ("muted.wav", 0.02), ("muted.ogg", 0)])
def test_a_mute_just_before_the_silence_runs_out(tmp_path, name, offset):
    room = np.random.default_rng(0).normal(0, 0.001, round(2.6 * RATE))
    soundfile.write(tmp_path / name, np.pad(room, (0, 8 * RATE)) + offset, RATE)
    assert ejections(tmp_path, f"hear {name}") == []


@pytest.mark.parametrize("cue", ["wait 4", "hear room.wav"])
def test_a_quiet_room_is_a_hesitation(tmp_path, cue):
    soundfile.write(tmp_path / "room.wav", np.random.default_rng(0).normal(0, 0.0001, 4 * RATE), RATE)
    assert ejections(tmp_path, cue) == [("Ann", "hesitation")]
