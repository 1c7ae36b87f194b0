"""Launch time, CPU and memory of a live game on a virtual sound card, and the speed and memory of replays. Linux only.

    python -m benchmarks.footprint FOLDER

FOLDER holds real talk under stories/, and any songs to play behind it under music/.
CPU and memory are of the program and all its child processes.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import median

import numpy as np

from benchmarks.rooms import CONDITIONS, Room, audio_files, read, songs_in
from facilitator.cli.session import run_session
from facilitator.games.catalogue import question_kinds
from facilitator.hearing.audio import RATE
from facilitator.plumbing import paths
from facilitator.room.tape.recording.session import read_session
from facilitator.room.tape.source import open_tape
from facilitator.views.events import Event
from tests.room.live.virtual_card import VirtualCard

HERE = Path(__file__).parents[1]
STORY_S = 60
LAUNCHES = 5
GAMES = 10
AUDIBLE = 0.01


def family(pid: int) -> list[int]:
    children = [
        int(child) for file in Path(f"/proc/{pid}/task").glob("*/children") for child in file.read_text().split()
    ]
    return [pid, *(member for child in children for member in family(child))]


def cpu_seconds(pid: int) -> float:
    stats = (Path(f"/proc/{member}/stat").read_text().rpartition(")")[2].split() for member in family(pid))
    return sum(int(stat[11]) + int(stat[12]) for stat in stats) / os.sysconf("SC_CLK_TCK")


def megabytes(pid: int, field: str) -> float:
    lines = (line for member in family(pid) for line in Path(f"/proc/{member}/status").read_text().splitlines())
    return sum(int(line.split()[1]) for line in lines if line.startswith(field)) / 1024


@contextmanager
def playing(card: VirtualCard, *args: str, checkout: Path = HERE) -> Iterator["subprocess.Popen[str]"]:
    command = [sys.executable, "-m", "facilitator", "play", "improv", "--players", "Ann,Ben,Cy,Di", "--json", *args]
    pipe, env = subprocess.PIPE, os.environ | card.env | {"PYTHONPATH": str(checkout)}
    with subprocess.Popen(
        command, cwd=checkout, env=env, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, text=True
    ) as game:
        try:
            yield game
        finally:
            game.terminate()


def launch(card: VirtualCard) -> float:
    """Seconds until the speaker first sounds."""
    record = ["parec", "-d", "speaker.monitor", "--raw", "--format=float32le", f"--rate={RATE}", "--latency-msec=20"]
    with subprocess.Popen(record, env=os.environ | card.env, stdout=subprocess.PIPE) as ear:
        assert ear.stdout
        ear.stdout.read(RATE)
        began = time.perf_counter()
        with playing(card):
            while abs(np.frombuffer(ear.stdout.read(1024), "<f4")).max() < AUDIBLE:
                pass
            ear.terminate()
            return time.perf_counter() - began


def storytelling(card: VirtualCard, speech: Path, checkout: Path = HERE) -> float:
    room = Room(CONDITIONS["music"], songs=songs_in(speech))
    voices = [
        np.concatenate(list(map(read, audio_files(folder)))) for folder in sorted((speech / "stories").iterdir())[:4]
    ]
    with playing(card, "--round", "3", "--timer", "120", "--hesitation", "10", checkout=checkout) as game:
        assert game.stdout and game.stdin
        seat = 0
        for event in map(json.loads, game.stdout):
            if event["event"] == "floor":
                break
            if event["event"] == "asked" and event["kind"] == "voice":
                card.say(room.spoken(voices[seat][: 10 * RATE], seat))
                seat += 1
            elif event["event"] == "asked":
                print({"wager": "10"}.get(event["kind"], "ready"), file=game.stdin, flush=True)
        turns = [room.spoken(voices[n % 4][(12 + 6 * n) * RATE // 2 :][: 6 * RATE], n % 4) for n in range(STORY_S // 6)]
        before = cpu_seconds(game.pid)
        card.say(np.concatenate(turns)).wait()
        share = (cpu_seconds(game.pid) - before) / STORY_S
        memory = megabytes(game.pid, "VmHWM")
        print(f"{checkout}: live storytelling takes {share:.1%} of one core, peak memory {memory:.0f} MB", flush=True)
        return share


class Tail:
    t = 0.0

    def show(self, event: Event, t: float) -> None:
        self.t = t


def replays() -> Iterator[str]:
    memory, speeds = [], {}
    for game in ["grumpy", "improv"] * (GAMES // 2):
        folder, tail, began = str(paths.bundled("recordings") / game), Tail(), time.perf_counter()
        session = read_session(folder)
        assert session
        with closing(open_tape(folder, question_kinds())) as tape:
            run_session(tape, session, [tail])
        speeds[game] = tail.t / (time.perf_counter() - began)
        memory.append(f"{megabytes(os.getpid(), 'VmRSS'):.0f}")
    yield "replay: " + ", ".join(f"{game} at {speed:.1f} times real time" for game, speed in speeds.items())
    yield f"memory after each of {GAMES} games of tape in one process: {' '.join(memory)} MB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--live", action="store_true", help="leave out the replays")
    parser.add_argument("--beside", type=Path, metavar="CHECKOUT", help="only storytelling, against this checkout")
    speech = (args := parser.parse_args()).folder
    with tempfile.TemporaryDirectory() as home:
        # An installed program keeps its bytecode, whatever this shell says.
        os.environ.update(FACILITATOR_HOME=home, PYTHONDONTWRITEBYTECODE="")
        with VirtualCard() as card:
            if args.beside:
                theirs = storytelling(card, speech, args.beside.resolve())
                os.environ["FACILITATOR_HOME"] = str(Path(home, "ours"))  # Each starts with an empty speech cache.
                print(f"ratio: {storytelling(card, speech) / theirs:.2f}")
                return
            first, *later = (launch(card) for _ in range(LAUNCHES))
            print(
                f"launch to first word: {first:.2f} s with an empty speech cache, then {median(later):.2f} s",
                flush=True,
            )
            storytelling(card, speech)
        if not args.live:
            print(*replays(), sep="\n")


if __name__ == "__main__":
    main()
