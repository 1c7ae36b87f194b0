"""From the end of an answer to the first sound of the reply, through the tests' virtual sound card. Linux only.

    python -m benchmarks.round_trip

A synthetic voice votes in `facilitator play`, and a separate recorder listens to the room.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from itertools import cycle

import numpy as np

from facilitator.hearing.audio import RATE, Samples
from tests.room.live.sounds import convolve, spoken
from tests.room.live.virtual_card import RAW, VirtualCard, missing

AUDIBLE = 0.04
GAME = ["play", "grumpy", "--players", "Ann,Ben,Cy,Di", "--seed", "1", "--port", "0", "--json"]


def delay(room: Samples, answer: Samples) -> float:
    end = int(convolve(room[: 3 * RATE], answer[::-1]).argmax()) + RATE // 50
    return (RATE // 50 + int((abs(room[end:]) > AUDIBLE).argmax())) / RATE


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--votes", type=int, default=12)
    votes = parser.parse_args().votes
    if lacking := missing():
        sys.exit(f"the virtual sound card needs {', '.join(lacking)}")
    words, answers = cycle(["bravo", "charlie", "alpha"]), []
    with ExitStack() as stack:
        card = stack.enter_context(VirtualCard())
        env = os.environ | card.env | {"FACILITATOR_HOME": stack.enter_context(tempfile.TemporaryDirectory())}
        recording, pipe = card.folder / "room.raw", subprocess.PIPE
        record = ["parec", *RAW, "-d", "table.monitor", "--latency-msec=30"]
        recorder = subprocess.Popen(record, env=env, stdout=stack.enter_context(recording.open("wb")))
        game = subprocess.Popen(
            [sys.executable, "-m", "facilitator", *GAME], env=env, stdin=pipe, stdout=pipe, text=True
        )
        for process in recorder, game:
            stack.enter_context(process)
            stack.callback(process.terminate)
        for event in map(json.loads, game.stdout):
            if event["event"] != "asked":
                continue
            if len(answers) == votes:
                break
            if event["kind"] == "vote":
                answers.append((recording.stat().st_size // 4, spoken(next(words))))
                card.say(answers[-1][1])
            else:
                print("yes" if event["kind"] == "confirm" else "ready", file=game.stdin, flush=True)
        room = np.fromfile(recording, "<f4")
    delays = [delay(room[start : start + 8 * RATE], answer) for start, answer in answers]
    median, worst = np.percentile(delays, [50, 90]) * 1000
    print(f"median {median:.0f} ms, 90% within {worst:.0f} ms, over {len(delays)} replies")


if __name__ == "__main__":
    main()
