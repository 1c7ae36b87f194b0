"""The buzzer against the true end of the clock, on the tests' virtual sound card, while recognition is busy.

    python -m benchmarks.buzzer

A separate recorder listens to the room. The clock starts where the first second of tape lies in its recording,
and the buzzer should lie exactly one clock's length after that.
"""

import argparse
import os
import subprocess
import sys
from contextlib import closing
from queue import SimpleQueue

import numpy as np

from facilitator.hearing.audio import RATE, Samples
from facilitator.hearing.ear import Ear
from facilitator.hearing.observations import Expectation, Sound, Talk
from facilitator.hearing.recognisers.engines import default_engine
from facilitator.room.live.room import LiveRoom
from facilitator.room.protocol import Audio, Unheard
from facilitator.speaking.effects import effect
from facilitator.speaking.speaker import Speaker
from facilitator.speaking.speech import Effect, Line
from tests.room.live.sounds import convolve, spoken
from tests.room.live.virtual_card import RAW, VirtualCard, missing

STORY = (
    "My uncle kept a ladder in the bath and a trumpet in the oven, and every Sunday he would carry both of them down"
    " to the harbour, where the fishermen paid him in buttons to frighten the seagulls away from the mayor's new hat"
)


def run_clock(room: LiveRoom, ear: Ear, seconds: float, then: float) -> Samples:
    """Hear a scene as the game's loop does, and give its tape."""
    tape: list[Samples] = []
    room.alarm(seconds)
    while sum(map(len, tape)) < (seconds + then) * RATE:
        match room.listen():
            case Audio(samples):
                tape.append(samples)
                list(ear.hear(samples))
            case Unheard(lost):
                tape.append(np.zeros(round(lost * RATE), np.float32))
                list(ear.skip(lost, Sound.LOST))
    return np.concatenate(tape)


def error(card: VirtualCard, room: LiveRoom, ear: Ear, seconds: float) -> float:
    with (card.folder / "room.raw").open("w+b") as file:
        recorder = subprocess.Popen(["parec", *RAW, "-d", "table.monitor", "--latency-msec=100"], stdout=file)
        room.speak([Line("Alice, the floor is yours. Go!")], lambda _: None)
        talking = card.say(spoken(STORY))
        # The start of the clock can be found in the recording only if there is talk in it.
        while not (isinstance(heard := room.listen(), Audio) and abs(heard.samples).max() > 0.05):
            pass
        tape = run_clock(room, ear, seconds, then=1)
        for process in recorder, talking:
            process.terminate()
            process.wait()
        file.seek(0)
        recording = np.fromfile(file, "<f4")
    start, buzz = (
        convolve(recording, clip[::-1]).argmax() - len(clip)
        for clip in (tape[:RATE], effect(Effect.BUZZER, RATE).samples)
    )
    return float((buzz - start) / RATE - seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--scenes", type=int, default=5)
    parser.add_argument("--seconds", type=float, default=8)
    args = parser.parse_args()
    if packages := missing():
        sys.exit(f"The virtual sound card needs {', '.join(packages)}.")
    with closing(Speaker()) as speaker, closing(Ear(default_engine(), inline=False, remark=print)) as ear:
        ear.voices = True
        ear.expect(Expectation(Talk.STORY, commands=("referee",), words=("ladder", "trumpet")))
        for delay_ms in 30, 300:
            with VirtualCard(delay_ms) as card:
                os.environ.update(card.env)
                with closing(LiveRoom(speaker, SimpleQueue())) as room:
                    errors = [1000 * error(card, room, ear, args.seconds) for _ in range(args.scenes)]
            print(
                f"speaker {delay_ms} ms late: worst {max(map(abs, errors)):.0f} ms"
                f" ({', '.join(f'{ms:+.0f}' for ms in errors)})",
                flush=True,
            )


if __name__ == "__main__":
    main()
