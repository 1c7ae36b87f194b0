"""Both Whisper engines on a slow machine, made by holding the program to a share of one core. Linux only.

    python -m benchmarks.slow FOLDER [--share 0.25]

FOLDER is laid out as for `accuracy`. All runs in real time in a simulated room, with no sound card: digits answer
token questions as in `reply`, and then sentences follow each other as one story, with voices being followed.
"""

import argparse
import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress
from itertools import islice
from pathlib import Path

import numpy as np

from benchmarks import reply
from benchmarks.rooms import CONDITIONS, Room, read
from facilitator.cli.hear import listener
from facilitator.hearing.audio import RATE
from facilitator.hearing.ear import Ear
from facilitator.hearing.observations import Utterance
from facilitator.hearing.recognisers.engines import LIGHT, SHELF
from facilitator.language.nouns import spot
from facilitator.loop import listening

PATIENCE_S = 8.0
BURST_S = 0.02
"""The most processor time that can be saved up while idle."""
GO = "go"


def hold(command: list[str], share: float) -> None:
    """Stops the command and its children whenever they have had more than their share, once they say `GO`."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # Or the command would outlive this, perhaps stopped.
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, start_new_session=True) as child:
        try:
            assert child.stdout and child.stdout.readline().strip() == GO
            credit, used, then = 0.0, _processor_time(child.pid), time.monotonic()
            while child.poll() is None:
                time.sleep(0.01)
                total, now = max(used, _processor_time(child.pid)), time.monotonic()
                credit, used, then = min(BURST_S, credit + share * (now - then) - (total - used)), total, now
                os.killpg(child.pid, signal.SIGCONT if credit > 0 else signal.SIGSTOP)
            print(child.stdout.read(), end="", flush=True)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(child.pid, signal.SIGKILL)


def _processor_time(pid: int) -> float:
    try:
        ticks = sum(map(int, Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:15]))
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    except OSError:
        return 0
    return ticks / os.sysconf("SC_CLK_TCK") + sum(_processor_time(int(child)) for child in children)


def answers(speech: Path, engine: str, count: int) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["FACILITATOR_HOME"] = scratch
        with closing(reply.trials(speech, Path(scratch), engine, PATIENCE_S)) as trials:
            delays = [delay for delay, _ in islice(trials, count)]
    median, worst = np.percentile(delays, [50, 90])
    return f"{len(delays)} replies: median {median:.1f} s, 90% within {worst:.1f} s"


def story(speech: Path, engine: str, count: int) -> str:
    labels = json.loads((speech / "sentences" / "nouns.json").read_text(encoding="utf-8"))
    names = list(labels)[:: max(1, len(labels) // count)][:count]
    hand = tuple(sorted({noun for name in names for noun in labels[name]}))
    room, remarks = Room(CONDITIONS["table"]), []
    clips = [room.spoken(read(speech / "sentences" / name), after=0.2) for name in names]
    sound = np.concatenate([*clips, room.quiet(PATIENCE_S)])
    heard: list[tuple[Utterance, float]] = []
    with closing(Ear(engine, inline=False, remark=remarks.append)) as ear:
        ear.voices, began = True, time.perf_counter()
        ear.expect(listening.for_story(listener("Referee", reply.PLAYERS), hand, 1))
        for at in range(0, len(sound), reply.BLOCK):
            time.sleep(max(0, began + (at + reply.BLOCK) / RATE - time.perf_counter()))
            news = [each for frame in ear.hear(sound[at : at + reply.BLOCK]) for each in frame]
            now = time.perf_counter() - began
            heard += [(each, now - each.end) for each in news if isinstance(each, Utterance) and each.words]
    words = [word for utterance, _ in heard for word in utterance.words]
    ends = np.cumsum([0, *map(len, clips)]) / RATE
    found = sum(
        len(set(labels[name]) & set(spot([word.text for word in words if start - 1 < word.end < end + 1], hand)))
        for name, start, end in zip(names, ends, ends[1:], strict=False)
    )
    lag = np.median([late for _, late in heard] or [np.nan])
    total = sum(len(set(labels[name])) for name in names)
    return f"{ends[-1]:.0f} s of story: {found} of {total} nouns, words {lag:.1f} s late" + ", behind" * bool(remarks)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--share", type=float, default=0.25, help="of one core")
    parser.add_argument("--most", type=int, default=12, metavar="N", help="clips of each kind")
    parser.add_argument("--engines", nargs="+", default=[LIGHT, "whisper"])
    parser.add_argument("--held", action="store_true", help=argparse.SUPPRESS)
    args = parser.parse_args()
    for engine in args.engines:
        if args.held:
            SHELF.get(engine)
            print(GO, flush=True)
            for part in (answers, story):
                print(f"{engine:14}{part(args.folder, engine, args.most)}")
        else:
            options = ["--held", "--engines", engine, "--most", str(args.most)]
            hold([sys.executable, "-m", "benchmarks.slow", str(args.folder), *options], args.share)


if __name__ == "__main__":
    main()
