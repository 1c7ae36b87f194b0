"""From the end of an answer to the first sound of the reply, through the tests' virtual sound card. Linux only.

    python -m benchmarks.round_trip [--beside CHECKOUT]

A synthetic voice votes in `facilitator play`, and a separate recorder listens to the room. It then says where the time
went. `--beside` measures another checkout first, and gives the ratio.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from itertools import cycle
from pathlib import Path

import numpy as np

from benchmarks.sound_cards import trimmed
from facilitator.hearing.audio import RATE, Samples
from tests.room.live.sounds import convolve, spoken
from tests.room.live.virtual_card import RAW, VirtualCard, missing

AUDIBLE = 0.04
GAME = ["play", "grumpy", "--players", "Ann,Ben,Cy,Di", "--seed", "1", "--port", "0", "--json"]
STAGES = ("sound card, in", "making sure that it is over", "recognising", "the host's move", "rendering", "card, out")


def play(checkout: Path, module: str, votes: int) -> tuple[list[tuple[float, float]], list[dict]]:
    """When each answer ended and its reply began, by the monotonic clock; and the events of `benchmarks.stamped`."""
    words, answers, stamps, origins = cycle(["bravo", "charlie", "alpha"]), [], [], []
    with ExitStack() as stack:
        card, home = stack.enter_context(VirtualCard()), stack.enter_context(tempfile.TemporaryDirectory())
        env = os.environ | card.env | {"FACILITATOR_HOME": home, "PYTHONPATH": str(checkout)}
        recording, pipe = card.folder / "room.raw", subprocess.PIPE
        record = ["parec", *RAW, "-d", "table.monitor", "--latency-msec=10"]
        recorder = subprocess.Popen(record, env=env, stdout=stack.enter_context(recording.open("wb")))
        command = [sys.executable, "-m", module, *GAME]
        game = subprocess.Popen(command, cwd=checkout, env=env, stdin=pipe, stdout=pipe, text=True)
        for process in recorder, game:
            stack.enter_context(process)
            stack.callback(process.terminate)
        for event in map(json.loads, game.stdout):
            recorded = recording.stat().st_size // 4
            origins.append(time.monotonic() - recorded / RATE)
            stamps += [event] * (event["event"] == "stamp")
            if event["event"] != "asked":
                continue
            if len(answers) == votes:
                break
            if event["kind"] == "vote":
                answers.append((recorded, trimmed(spoken(next(words))), min(origins[-8:])))
                card.say(answers[-1][1])
            else:
                print("yes" if event["kind"] == "confirm" else "ready", file=game.stdin, flush=True)
        room = np.fromfile(recording, "<f4")
    return [tuple(origin + at / RATE for at in gap(room, *answer)) for *answer, origin in answers], stamps


def gap(room: Samples, start: int, answer: Samples) -> tuple[int, int]:
    end = start + int(convolve(room[start : start + 3 * RATE], answer[::-1]).argmax())
    return end, end + RATE // 8 + int((abs(room[end + RATE // 8 :]) > AUDIBLE).argmax())


def stages(end: float, reply: float, stamps: list[dict]) -> list[float]:
    """Seconds for each of `STAGES`."""
    taken = next(each for each in stamps if each["name"] == "taken" and each["at"] > end)
    clip = [each for each in stamps if each["name"] == "clip" and each["at"] < taken["at"]][-1]
    later = [
        next(each["at"] for each in stamps if each["name"] == name and each["at"] > taken["at"])
        for name in ("speak", "sent")
    ]
    return np.diff([end, clip["at"] - clip["quiet"], clip["at"], taken["at"], *later, reply]).tolist()


def summary(name: object, gaps: list[tuple[float, float]]) -> float:
    median, worst = np.percentile(np.diff(gaps), [50, 90]) * 1000
    print(f"{name}: median {median:.0f} ms, 90% within {worst:.0f} ms, over {len(gaps)} replies", flush=True)
    return float(median)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--votes", type=int, default=12)
    parser.add_argument("--beside", type=Path, metavar="CHECKOUT")
    args = parser.parse_args()
    if lacking := missing():
        sys.exit(f"the virtual sound card needs {', '.join(lacking)}")
    theirs = args.beside and summary(args.beside, play(args.beside.resolve(), "facilitator", args.votes)[0])
    gaps, stamps = play(Path(__file__).parents[1], "benchmarks.stamped", args.votes)
    ours = summary("this checkout", gaps)
    if theirs:
        print(f"ratio of the medians: {ours / theirs:.2f}")
    for name, seconds in zip(STAGES, np.median([stages(*each, stamps) for each in gaps], axis=0), strict=True):
        print(f"{seconds * 1000:5.0f} ms  {name}")


if __name__ == "__main__":
    main()
