"""Rooms that play an audio file or cues."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from facilitator.hearing.audio import RATE, Samples
from facilitator.room.protocol import Audio, End, Input, Overhear, Room, Splice, Waiting
from facilitator.room.tape.cues import Cue, Wait
from facilitator.room.tape.files import AudioFile
from facilitator.room.tape.loudness import Fader
from facilitator.speaking.speech import Line, Speech

STEP = RATE // 10


class Tape(Room):
    """A room with no loudspeaker, whose inputs are all there already."""

    def __init__(self, inputs: Iterator[Input]) -> None:
        self._inputs = inputs

    def listen(self) -> Input:
        return next(self._inputs, End())

    def speak(self, speech: Sequence[Speech], begun: Callable[[Line], None], overhear: Overhear | None = None) -> None:
        for part in speech:
            if isinstance(part, Line):
                begun(part)

    def close(self) -> None:
        self._inputs = iter(())  # Dropping the generator closes the file that it holds.


class CueTape(Tape):
    def __init__(self, cues: Iterable[Cue | None], *, interactive: bool = False) -> None:
        """An `interactive` tape gives `Waiting` before it takes each cue."""
        super().__init__(self._play(cues, [Waiting()] if interactive else []))
        self._fader = Fader()
        self._host_talked = False

    def speak(self, speech: Sequence[Speech], begun: Callable[[Line], None], overhear: Overhear | None = None) -> None:
        self._host_talked = True
        super().speak(speech, begun)

    def _play(self, cues: Iterable[Cue | None], between: list[Input]) -> Iterator[Input]:
        yield from between
        for cue in cues:
            if cue and self._host_talked:
                self._fader.splice()
                yield Splice()
                self._host_talked = False
            if isinstance(cue, AudioFile | Wait):
                for audio in self._sound(cue):
                    yield replace(audio, leftover=self._host_talked)
            elif cue:
                self._fader.splice()
                yield cue
            yield from between

    def _sound(self, cue: AudioFile | Wait) -> Iterator[Audio]:
        if isinstance(cue, AudioFile):
            return played(cue, self._fader)
        self._fader.splice()
        return map(Audio, quiet(cue.seconds))


def played(file: AudioFile, fader: Fader) -> Iterator[Audio]:
    for step in steps(file.play(fader)):
        yield Audio(step[:, 0], channels=step[:, 1:] if file.microphones else None)


def steps(blocks: Iterable[Samples]) -> Iterator[Samples]:
    """The same sound a tenth of a second at a time, however it was cut before."""
    rest: Samples = np.zeros(0, np.float32)
    for block in blocks:
        rest = np.concatenate([rest, block]) if len(rest) else block
        while len(rest) >= STEP:
            yield rest[:STEP]
            rest = rest[STEP:]
    if len(rest):
        yield rest


def quiet(seconds: float) -> Iterator[Samples]:
    count = round(seconds * RATE)
    return (np.zeros(min(STEP, count - at), np.float32) for at in range(0, count, STEP))
