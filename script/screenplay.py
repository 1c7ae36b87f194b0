"""Performs recordings/GAME/screenplay.toml against the real program, and records it as `play --record` would.

A screenplay has the game's `options`, its `decks` in the order of dealing, the `expected` calls, and these `lines`:

    ? vote Ann    The host must now be listening for this: a kind of question and its player, or `scene`.
    Ann: words    Said in Ann's voice, after a breath. The host cuts it short by talking.
    + 1.8         Seconds to wait before the next line, in place of the breath.
    # comment

The players then keep quiet until the host talks. Nothing is typed, so the recogniser does all of the work.
"""

import shutil
import sys
import tempfile
import tomllib
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from pathlib import Path

import numpy as np
import soundfile
from cast import voice

from facilitator.cards.deck import Card
from facilitator.cli.session import run_session, standard_output
from facilitator.hearing.audio import RATE, Samples
from facilitator.plumbing.errors import FacilitatorError
from facilitator.room.protocol import Audio, Input, Splice, Typed
from facilitator.room.tape.recording.marks import MARKS
from facilitator.room.tape.recording.recorder import TAPE, Recorder
from facilitator.room.tape.recording.session import SESSION, Session
from facilitator.room.tape.rooms import Tape, quiet, steps
from facilitator.speaking.speech import Line, Speech

RECORDINGS = Path(__file__).resolve().parent.parent / "recordings"
BREATH_S = 0.4
PATIENCE_S = 30
ROOM_TONE = 0.0005
COMPRESSION = 0.89
"""About 34 kbit/s of Opus."""


class Players(Tape):
    """They settle a doubt or a miss that the screenplay does not await, and report the clip that caused it."""

    def __init__(self, lines: str, ejected: list[str]) -> None:
        super().__init__(iter(()))
        self._ejected = deque(ejected)
        written = [line for line in lines.splitlines() if line and not line.startswith("#")]
        self._takes = deque(take.splitlines() for take in "\n".join(["", *written]).split("\n? ")[1:])
        self._noise = np.random.default_rng(0)
        self._retry: dict[str, str] = {}
        self._last: list[Samples] = []
        self._prompted = False
        """The host has only told someone their nouns, which interrupts no one."""

    def speak(self, speech: Sequence[Speech], begun: Callable[[Line], None], overhear: object = None) -> None:
        self._prompted = [part.key for part in speech if isinstance(part, Line)] == ["hand"]
        super().speak(speech, begun)

    def opened(self, question: Mapping[str, object] | None) -> None:
        if self._prompted:
            return
        self._inputs = self._reply([str(question["kind"]), str(question.get("player"))] if question else ["scene"])

    def answered(self, question: Mapping[str, object], words: str) -> None:
        if question.get("kind") == "floor" and (due := self._ejected.popleft()) != words:
            raise FacilitatorError(f"after {self._keep_last()} the host ejected {words}, not {due}")

    def dropped(self, typed: Typed) -> None:
        pass

    def _lines_for(self, asked: list[str]) -> list[str]:
        awaited, *lines = self._takes[0] if self._takes else ["the end"]
        if asked[: len(awaited.split())] == awaited.split():
            self._takes.popleft()
            self._retry = {} if awaited == "scene" else {" ".join(asked): lines[-1].split(": ", 1)[1]}
            return lines
        print(f"make-recordings: {self._keep_last()} led to {asked}, not to {awaited!r}", file=sys.stderr)
        if words := self._retry.pop(" ".join(asked), None):
            return [f"Maggie: {words}"]
        if asked[0] in ("confirm", "floor"):
            return ["Frank: Yes, that's right." if asked[0] == "confirm" else f"Frank: It was {self._ejected[0]}."]
        raise FacilitatorError("the host has left the screenplay")

    def _reply(self, asked: list[str]) -> Iterator[Input]:
        lines = self._lines_for(asked)
        self._last = []
        yield Splice()
        for samples in steps(_perform(lines)):
            self._last.append(samples + self._noise.normal(0, ROOM_TONE, len(samples)).astype(np.float32))
            yield Audio(self._last[-1])

    def _keep_last(self) -> Path:
        """The clip that went wrong, for `facilitator hear`."""
        path = Path(tempfile.mkdtemp(prefix="facilitator-"), "take.wav")
        soundfile.write(path, np.concatenate([np.zeros(1), *self._last]), RATE)
        return path


def _perform(lines: list[str]) -> Iterator[Samples]:
    pause = BREATH_S
    for line in lines:
        if line.startswith("+"):
            pause = float(line[1:])
            continue
        yield from quiet(pause)
        yield voice(*line.split(": ", 1))
        pause = BREATH_S
    yield from quiet(PATIENCE_S)


def make(folder: Path) -> None:
    screenplay = tomllib.loads((folder / "screenplay.toml").read_text(encoding="utf-8"))
    decks = {
        name: tuple(Card(number, text) for number, text in enumerate(texts, 1))
        for name, texts in screenplay["decks"].items()
    }
    session = Session(screenplay["options"], decks)
    players = Players(screenplay["play"]["lines"], [player for player, _ in screenplay["expected"]["ejections"]])
    with tempfile.TemporaryDirectory() as scratch, standard_output(json=False) as view:
        with closing(Recorder(players, Path(scratch), session)) as room:
            run_session(room, session, [view])
        tape = soundfile.read(Path(scratch, TAPE))[0]
        with soundfile.SoundFile(folder / "tape.ogg", "w", RATE, 1, "OPUS", compression_level=COMPRESSION) as file:
            for start in range(0, len(tape), RATE):
                file.write(tape[start : start + RATE])
        for name in (SESSION, MARKS):
            shutil.copy(Path(scratch, name), folder)


if __name__ == "__main__":
    try:
        for game in sys.argv[1:] or ("grumpy", "improv"):
            make(RECORDINGS / game)
    except (FacilitatorError, OSError) as error:
        sys.exit(f"make-recordings: {error}")
