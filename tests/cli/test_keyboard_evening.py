"""The live program on a machine with no sound card."""

import json
import os
import subprocess
import sys

import pytest

from facilitator.plumbing import paths
from facilitator.store.memory import MemoryFile

VOTES = "ready\neveryone B\n" * 8
TOKENS = "".join(f"{value}\n" * 3 for value in range(8)) + "yes\n"


def evening(tmp_path, typed, *args, voice=("--voice", "system")):
    """With nothing to speak through, the system voice saves loading Piper."""
    (tmp_path / "no-sound").touch()
    silent = {"ALSA_CONFIG_PATH": str(tmp_path / "no-sound"), "PULSE_SERVER": f"unix:{tmp_path}/no-sound"}
    command = [sys.executable, "-m", "facilitator", *map(str, args), *voice, "--port", "0"]
    return subprocess.run(command, input=typed, env=os.environ | silent, text=True, capture_output=True, timeout=300)


def events(result, name):
    return [event for event in map(json.loads, result.stdout.splitlines()) if event["event"] == name]


@pytest.mark.slow
def test_a_first_evening_a_rematch_and_the_next_evening(tmp_path):
    set_up = "grumpy\nAnn, Ben and Cy\nyes\nyou deal\nno\nready\n"
    first = evening(tmp_path, f"{set_up}{VOTES}{TOKENS}yes\nready\nA\nreferee quit\nyes\n", voice=())
    assert first.returncode == 0
    assert first.stdout.lower().index("type your answers") < first.stdout.index("What shall we play")
    assert "Ann, Ben and Cy share the win" in first.stdout
    assert len(MemoryFile.open().seen()) == 24 + 3

    second = evening(tmp_path, "yes\nB\n", "--json")
    assert second.returncode == 3
    assert [(event["kind"], event.get("player")) for event in events(second, "asked")] == [
        ("confirm", None),
        ("vote", "Ben"),
        ("vote", "Cy"),
    ]


@pytest.mark.slow
def test_resume_finds_a_game_saved_elsewhere_and_a_recording_replays_it(tmp_path):
    options = ("--players", "Ann,Ben,Cy", "--save", tmp_path / "game", "--record", tmp_path / "tape", "--json")
    live = evening(tmp_path, VOTES, "play", "grumpy", *options)
    command = [sys.executable, "-m", "facilitator", "replay", tmp_path / "tape", "--json"]
    replayed = subprocess.run(command, text=True, capture_output=True, timeout=300)
    assert [event["text"] for event in events(replayed, "said")][-20:] == [
        event["text"] for event in events(live, "said")
    ][-20:]
    resumed = evening(tmp_path, TOKENS, "resume", "--json")
    assert json.loads(resumed.stdout.splitlines()[-1])["scores"] == {"Ann": 28, "Ben": 28, "Cy": 28}


@pytest.mark.slow
def test_a_box_waits_plays_and_waits_again(tmp_path):
    typed = "the key is under the mat\n" + "referee let's play\nready\nreferee quit\nyes\nit is still there\n" * 2
    box = evening(tmp_path, typed, "play", "grumpy", "--players", "Ann,Ben,Cy", "--wait", "--json")
    assert [event["number"] for event in events(box, "round")] == [1, 1]
    assert "under the mat" not in box.stdout and "still there" not in box.stdout
    assert (box.returncode, len(list(paths.saves_dir().glob("*.jsonl")))) == (3, 2)


@pytest.mark.slow
def test_an_evening_goes_on_from_one_run_to_the_next_and_plain_has_no_jokes(tmp_path):
    game, typed = ("play", "grumpy", "--players", "Ann,Ben,Cy", "--rounds", 1, "--json"), "ready\nA\nA\nB\n5\n3\nyes\n"
    runs = [evening(tmp_path, typed, *game, *more) for more in ((), (), ("--plain",))]
    first, second, plain = (" ".join(event["text"] for event in events(run, "said")) for run in runs)
    assert "I was having a nap" in first
    assert "tonight" not in first
    assert "slippers" in second
    assert "That's two wins for Ann tonight." in second
    assert plain.endswith("The totals. Ann, 5. Ben, 3. Cy, 0. The winner is Ann! That's three wins for Ann tonight.")


@pytest.mark.slow
def test_a_resumed_game_counts_once_the_voice_is_remembered_and_a_seed_leaves_no_trace(tmp_path):
    game = ("play", "grumpy", "--players", "Ann,Ben,Cy", "--rounds", 1, "--json")
    changes, ending = "referee louder\n" * 3 + "referee add a card: fog\nyes\n", "A\nB\n5\n3\nyes\n"
    assert events(evening(tmp_path, f"{changes}ready\nA\n{ending}", *game, "--seed", 1), "finished")
    assert not (paths.data_dir() / "memory.db").exists()
    evening(tmp_path, f"{changes}ready\nA\n", *game, "--save", tmp_path / "game")
    resumed = [
        evening(tmp_path, typed, "resume", tmp_path / "game", "--json") for typed in (f"referee louder\n{ending}", "")
    ]
    assert "as loud as I go" in resumed[0].stdout
    assert all(events(each, "finished") for each in resumed)
    assert [each.won for each in MemoryFile.open().tonight().league.of("Ann")] == [True]


@pytest.mark.slow
def test_the_set_up_does_not_offer_a_group_with_someone_who_was_forgotten(tmp_path):
    evening(tmp_path, "ready\nA\nA\nB\n5\n3\nyes\n", "play", "grumpy", "--players", "Ann,Ben,Cyril", "--rounds", 1)
    MemoryFile.open().forget("Cyril")
    asked = evening(tmp_path, "who's top of the league?\ngrumpy\n").stdout
    assert "Ann, 1" in asked and "Who's playing?" in asked and "Cyril" not in asked
