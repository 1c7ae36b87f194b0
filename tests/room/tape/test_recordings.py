"""The bundled games, from their audio through the real recogniser, against what their screenplays intend."""

import json
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
import soundfile

from facilitator.plumbing import paths

RECORDINGS = paths.bundled("recordings")
FIRST_VERSION = Path(__file__).with_name("whole-game-v1")


@pytest.fixture
def facilitator(tmp_path):
    """Runs the program on a machine without PortAudio."""
    (tmp_path / "sounddevice.py").write_text("raise OSError('PortAudio library not found')")
    env = os.environ | {"PYTHONPATH": str(tmp_path)}

    def run(*arguments, typed=""):
        command = [sys.executable, "-m", "facilitator", *arguments, "--json"]
        return subprocess.run(command, input=typed, capture_output=True, text=True, env=env)

    return run


def texts(run, name):
    return [event["text"] for event in map(json.loads, run.stdout.splitlines()) if event["event"] == name]


def assert_played_as_written(game, run):
    assert (run.returncode, run.stderr) == (0, "")
    events = [json.loads(line) for line in run.stdout.splitlines()]
    expected = tomllib.loads((RECORDINGS / game / "screenplay.toml").read_text(encoding="utf-8"))["expected"]
    assert [text for text in texts(run, "notice") if "as said" in text] == []
    assert {
        "ejections": [[e["player"], e["reason"]] for e in events if e["event"] == "ejected"],
        "wrenches": [e["player"] for e in events if e["event"] == "wrench"],
        "scores": events[-1]["scores"],
        "winners": events[-1]["winners"],
    } == expected
    return events


@pytest.mark.slow(seconds=70)
def test_the_improv_game(facilitator):
    events = assert_played_as_written("improv", facilitator("replay", RECORDINGS / "improv"))
    floors = [event["player"] for event in events if event["event"] == "floor"]
    assert floors[:3] == ["Rosa", "Maggie", "Frank"]  # Frank takes over by voice alone.
    money = [event["scores"]["Rosa"] for event in events if event["event"] == "scores"]
    assert [money[at : at + 3] for at, amount in enumerate(money) if amount == 240] == [[240, 450, 375]]  # The undo.


@pytest.mark.slow(seconds=20)
def test_the_demo_with_no_speaker_is_a_transcript_of_grumpy_old_men(facilitator):
    events = assert_played_as_written("grumpy", facilitator("demo"))
    assert "no speaker" in events[0]["text"]
    assert "The board is at http://" in events[1]["text"]
    opening = [event["text"] for event in events if event["event"] == "said" and event["t"] < 15]
    assert "For the record, Frank, I was on your side last round." in opening


@pytest.mark.slow(seconds=20)
def test_a_whole_game_in_the_first_format_ends_as_it_did(facilitator):
    run = facilitator("replay", FIRST_VERSION)
    assert run.returncode == 0
    assert json.loads(run.stdout.splitlines()[-1])["scores"] == {"Maggie": 18, "Walter": 25, "Rosa": 23, "Frank": 17}


@pytest.fixture
def first_round(tmp_path):
    """Grumpy Old Men, with the tape cut where the second round's votes would begin."""
    folder = shutil.copytree(FIRST_VERSION, tmp_path / "short")
    marks = map(json.loads, (folder / "marks.jsonl").read_text().splitlines())
    end = next(mark["at"] for mark in marks if (mark.get("question") or {}).get("round") == 2)
    soundfile.write(folder / "tape.wav", *soundfile.read(folder / "tape.ogg", frames=end))
    return folder


@pytest.mark.slow
def test_two_runs_give_identical_output(facilitator, first_round):
    first, second = facilitator("replay", first_round), facilitator("replay", first_round)
    assert first.returncode == 3
    assert first.stdout.count('"heard"') >= 6
    assert first.stdout == second.stdout


@pytest.mark.slow
def test_an_answer_wiped_from_the_tape_shifts_no_other(facilitator, first_round):
    marks = map(json.loads, (first_round / "marks.jsonl").read_text().splitlines())
    start, end = [mark["at"] for mark in marks if (mark.get("question") or {}).get("player") == "Walter"][:2]
    tape, rate = soundfile.read(first_round / "tape.wav")
    tape[start:end] = 0
    soundfile.write(first_round / "tape.wav", tape, rate)
    run = facilitator("replay", first_round)
    [notice] = texts(run, "notice")
    assert "the vote question for Walter" in notice
    assert {"C for Maggie.", "B for Walter.", "C for Rosa.", "A for Frank."} <= set(texts(run, "said"))


@pytest.mark.slow
def test_a_game_recorded_by_play_replays_with_its_own_cards(facilitator, tmp_path):
    typed = "ready\neveryone B\nreferee undo\neveryone C\nreferee quit\nyes\n"
    options = ["--players", "Ann,Ben,Cy", "--port", "0", "--record", tmp_path / "friday"]
    live = facilitator("play", "grumpy", *options, typed=typed)
    again = facilitator("replay", tmp_path / "friday")
    assert (live.returncode, again.returncode, texts(again, "notice")) == (0, 0, [])
    assert texts(again, "heard") == typed.splitlines()
    cards = [[text for text in texts(run, "said") if text[1] == ":"] for run in (live, again)]
    assert len(cards[0]) >= 6
    assert cards[0] == cards[1]
