"""Rooms that play an audio file or cues."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from facilitator.hearing.audio import RATE, Samples, in_pieces
from facilitator.room.protocol import Audio, End, Input, Overhear, Room, Splice, Unheard, Waiting, seconds_in
from facilitator.room.tape.cues import Cue, Wait
from facilitator.room.tape.files import AudioFile
from facilitator.room.tape.loudness import Fader
from facilitator.speaking.speech import Line, Speech

STEP = RATE // 10
FLAT = 1e-6
"""A swing far below any microphone's own noise. Decoders and resamplers do not give zeros back exactly."""


class Tape(Room):
    """A room with no loudspeaker, whose inputs are all there already."""

    def __init__(self, inputs: Iterator[Input]) -> None:
        self._inputs = inputs
        self._in_scene = False

    def listen(self) -> Input:
        return next(self._inputs, End())

    def speak(self, speech: Sequence[Speech], begun: Callable[[Line], None], overhear: Overhear | None = None) -> None:
        for part in speech:
            if isinstance(part, Line):
                begun(part)

    def alarm(self, seconds: float | None) -> None:
        self._in_scene = seconds is not None

    def close(self) -> None:
        self._inputs = iter(())  # Dropping the generator closes the file that it holds.

    def _play_file(self, file: AudioFile, fader: Fader) -> Iterator[Audio | Unheard]:
        """Digital silence may end an answer. It is also what a muted microphone gives, so no scene counts it."""
        for step in steps(file.play(fader)):
            audio = Audio(step[:, 0], channels=step[:, 1:] if file.microphones else None)
            yield Unheard(seconds_in(audio)) if self._in_scene and np.ptp(audio.samples) < FLAT else audio


class FileTape(Tape):
    def __init__(self, file: AudioFile) -> None:
        super().__init__(self._play_file(file, Fader()))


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
                for heard in self._sound(cue):
                    yield replace(heard, leftover=self._host_talked) if isinstance(heard, Audio) else heard
            elif cue:
                self._fader.splice()
                yield cue
            yield from between

    def _sound(self, cue: AudioFile | Wait) -> Iterator[Audio | Unheard]:
        if isinstance(cue, AudioFile):
            return self._play_file(cue, self._fader)
        self._fader.splice()
        return map(Audio, quiet(cue.seconds))


def steps(blocks: Iterable[Samples]) -> Iterator[Samples]:
    """The same sound a tenth of a second at a time, however it was cut before."""
    return in_pieces(blocks, STEP)


def quiet(seconds: float) -> Iterator[Samples]:
    count = round(seconds * RATE)
    return (np.zeros(min(STEP, count - at), np.float32) for at in range(0, count, STEP))
