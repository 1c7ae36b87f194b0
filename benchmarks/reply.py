"""From the end of an answer to the first word of the reply, beside a stock loop on the same clips.

    python -m benchmarks.reply FOLDER

FOLDER holds spoken digits from 0 to 7 as digits/DIGIT_*. They answer Grumpy Old Men's token questions in a simulated
room, in real time, with an empty speech cache and no sound card. The first run installs faster-whisper in the cache.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from queue import SimpleQueue
from typing import Any

import numpy as np

from benchmarks.rooms import CONDITIONS, Room, audio_files, read
from facilitator.cli.session import hosting, lay_table, new_game
from facilitator.games.catalogue import make_plan
from facilitator.hearing.audio import RATE, Samples
from facilitator.loop.loop import Loop
from facilitator.plumbing import paths
from facilitator.room.protocol import Audio, Overhear, Splice, Typed
from facilitator.room.tape.rooms import Tape
from facilitator.speaking.speaker import Speaker
from facilitator.speaking.speech import Line, Speech
from facilitator.store.journal import Journal

PLAYERS = ("Alice", "Ben", "Carlos", "Diana", "Ethan")
BLOCK = RATE // 50
BEFORE_S, AFTER_S = 0.8, 2.0
STOCK = "faster-whisper==1.2.1"


class Loudspeaker(Tape):
    """Takes as long to speak as the lines last, and notes when the first was ready."""

    def __init__(self, speaker: Speaker) -> None:
        super().__init__(iter(()))
        self._speaker = speaker
        self.muted = True
        self.reply: tuple[float, str] | None = None

    def speak(self, speech: Sequence[Speech], begun: Callable[[Line], None], overhear: Overhear | None = None) -> None:
        for line in (part for part in speech if isinstance(part, Line)):
            begun(line)
            for clip in () if self.muted else self._speaker.render(line.text):
                self.reply = self.reply or (time.perf_counter(), line.text)
                time.sleep(clip.seconds)

    def prepare(self, texts: Sequence[str]) -> None:
        if not self.muted:
            self._speaker.prepare(texts)


def answer(loop: Loop, room: Loudspeaker, clip: Samples, end: float) -> tuple[float, str] | None:
    """Feed a clip in real time until the host replies."""
    room.reply, began = None, time.perf_counter()
    loop.take(Splice())
    for at in range(0, len(clip), BLOCK):
        time.sleep(max(0, began + (at + BLOCK) / RATE - time.perf_counter()))
        loop.take(Audio(clip[at : at + BLOCK]))
        if room.reply:
            return room.reply[0] - began - end, room.reply[1]
    return None


def trials(
    speech: Path, scratch: Path, engine: str = "whisper", after: float = AFTER_S
) -> Generator[tuple[float, dict[str, object]]]:
    simulated = Room(CONDITIONS["table"])
    table = lay_table(new_game(make_plan({"game": "grumpy", "players": PLAYERS})), seed=0)
    with (
        closing(Speaker("piper", 1.0, print)) as speaker,
        closing(Journal.create(scratch / "game.jsonl", table.plan)) as journal,
        closing(Loop(room := Loudspeaker(speaker), [], engine, live=True, remarks=SimpleQueue())) as loop,
    ):
        loop.begin(hosting(replace(table, journal=journal)))
        for words in ["ready", "everyone A"] * 8:
            loop.take(Typed(words))
        room.muted = False
        loop.take(Typed("referee repeat"))
        for number in range(8 * len(PLAYERS)):
            digit, seat = divmod(number, len(PLAYERS))
            files = [file for file in audio_files(speech / "digits") if file.name.startswith(f"{digit}_")]
            word = read(files[simulated.rng.integers(len(files))])
            end = BEFORE_S + np.flatnonzero(abs(word) > 0.05 * abs(word).max())[-1] / RATE
            clip = simulated.spoken(word, seat, BEFORE_S, after)
            if reply := answer(loop, room, clip, end):
                np.save(scratch / f"{number}.npy", clip)
                yield reply[0], {"clip": str(scratch / f"{number}.npy"), "end": end, "reply": reply[1]}
            # A misheard digit is put right by keyboard, so that the next clip fits its question.
            for _ in range(12):
                host: Any = loop.host
                given = list(host.state.tokens.items())
                due = [((player, value + 1), value) for value in range(8) for player in PLAYERS][: number + 1]
                if given == due:
                    break
                confirming = host.question and host.question.kind == "confirm"
                short = given == due[: len(given)]
                loop.take(Typed("no" if confirming else str(due[len(given)][1]) if short else "referee undo"))
            else:
                raise RuntimeError(f"the tokens cannot be put right at {host.question}: {given}")


def stock(clips: Sequence[dict[str, object]], packages: Path) -> list[float]:
    if not (packages / "faster_whisper").is_dir():
        subprocess.run(
            [sys.executable, "-m", "pip", "install", "-q", "--no-warn-conflicts", "--target", packages, STOCK],
            check=True,
        )
    run = subprocess.run(
        [sys.executable, "-m", "benchmarks.stock_loop"],
        input="\n".join(map(json.dumps, clips)),
        env=os.environ | {"PYTHONPATH": str(packages)},
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    return [float(line) for line in run.stdout.split()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    speech, packages = parser.parse_args().folder, paths.cache_dir() / "stock-loop"
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["FACILITATOR_HOME"] = scratch
        ours, clips = zip(*trials(speech, Path(scratch)), strict=True)
        theirs = stock(clips, packages)
    for name, delays in (("facilitator", ours), ("stock loop", theirs)):
        median, worst = np.percentile(delays, [50, 90]) * 1000
        print(f"{name}: median {median:.0f} ms, 90% within {worst:.0f} ms, over {len(delays)} replies")
    print(f"ratio of the medians: {np.median(ours) / np.median(theirs):.2f}")


if __name__ == "__main__":
    main()
