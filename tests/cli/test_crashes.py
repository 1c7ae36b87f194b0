"""Whatever stops the program, no announced move is lost."""

import json
import os
import signal
import subprocess
import sys

import pytest

from facilitator.store.journal import peek

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork and POSIX signals")

ARGS = ["--game", "grumpy", "--players", "Ann,Ben,Cy,Di", "--json"]
CUES = "say ready\nsay A\nsay B\nsay B\nsay C\n" * 8

# Plays once and then forks for each run, since loading the program and its model 200 times would take minutes.
KILLER = """
import gc, os, random, signal, sys, time
from facilitator.cli import main
rng, folder = random.Random(0), sys.argv[1]
try:
    main.run(["replay", f"{folder}/cues", *sys.argv[2:]])
except main.FacilitatorError:  # The cues end before the tokens.
    sys.stdout.flush()
gc.freeze()
for run in range(200):
    out, pipe = os.pipe()
    if not (child := os.fork()):
        os.dup2(pipe, 1)
        sys.argv[1:] = ["replay", f"{folder}/cues", "--save", f"{folder}/{run}.jsonl", *sys.argv[2:]]
        os.close(2)
        main.main()
    os.close(pipe)
    with open(out) as events, open(f"{folder}/{run}.out", "w") as kept:
        for _ in range(rng.randrange(1, 170)):
            kept.write(events.readline())
        time.sleep(rng.uniform(0, 0.003))
        os.kill(child, signal.SIGKILL)
        kept.write(events.read())
    os.waitpid(child, 0)
"""


def votes_announced(output):
    events = [json.loads(line) for line in output.splitlines(keepends=True) if line.endswith("\n")]
    return sum(event["event"] == "said" and event["text"][1:6] == " for " for event in events)


def votes_saved(save):
    state = peek(save).state
    return 4 * max(state.round - 1, 0) + len(state.votes)


@pytest.mark.slow(seconds=20)
def test_kill_9_at_200_random_moments(tmp_path):
    (tmp_path / "cues").write_text(CUES)
    subprocess.run([sys.executable, "-c", KILLER, tmp_path, *ARGS], check=True, capture_output=True, timeout=900)
    runs = [
        (votes_announced((tmp_path / f"{n}.out").read_text()), votes_saved(tmp_path / f"{n}.jsonl")) for n in range(200)
    ]
    assert all(saved - announced in (0, 1) for announced, saved in runs)
    assert len({announced for announced, _ in runs}) > 15


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
@pytest.mark.slow
def test_a_signal_ends_the_program_with_the_way_to_resume(name, tmp_path):
    command = [sys.executable, "-m", "facilitator", "replay", "-", "--save", tmp_path / "game", *ARGS]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as game:
        print(*CUES.splitlines()[:3], sep="\n", file=game.stdin, flush=True)
        next(line for line in game.stdout if "B for Ben" in line)
        game.send_signal(getattr(signal, name))
        assert game.wait(timeout=60) == 1
        [line] = game.stderr
    assert f"facilitator resume {tmp_path / 'game'}" in line
    assert votes_saved(tmp_path / "game") == 2
