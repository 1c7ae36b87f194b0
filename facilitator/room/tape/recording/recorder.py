"""Writes what any room hears into a folder that `replay` can play."""

import errno
import shutil
import wave
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import numpy as np

from facilitator.hearing.audio import RATE, Channels, Samples
from facilitator.lines import troubles
from facilitator.plumbing import paths
from facilitator.plumbing.errors import BadInput
from facilitator.room.protocol import Audio, Input, Overhear, Phones, Remark, Room, Tapped, Typed, Unheard, seconds_in
from facilitator.room.tape.recording.marks import MARKS, Dropped, Kept, Leftover, Mark, Opened, Settled, to_line
from facilitator.room.tape.recording.scene_clock import SceneClock
from facilitator.room.tape.recording.session import SESSION, Session
from facilitator.speaking.speech import Cut, Effect, Line, Speech

TAPE, CHANNELS = "tape.wav", "channels.wav"
RESERVE = 4 << 20
"""Bytes of disk to leave free: the saved game matters more than the recording."""
LONGEST = 0xFFFF_FFFF - 36
"""Bytes of sound that a WAV file can hold."""


def check_folder(folder: Path) -> None:
    try:
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise BadInput(f"{folder} already exists; a recording needs a new or empty folder")
    except OSError as error:
        raise BadInput(f"cannot record to {folder}: {error.strerror}") from error


class Recorder(Room):
    """If the process dies, at most a second of `Unheard` or the talk under one speech is lost."""

    def __init__(self, room: Room, folder: Path, session: Session) -> None:
        check_folder(folder)
        self._room, self._folder = room, folder
        self._files = ExitStack()
        self._clock = SceneClock()
        self._at = 0
        self._channels: wave.Wave_write | None = None
        self._unheard = 0.0
        self._leftover = False
        self._opened: Opened | None = None
        self._overheard: list[Input] = []
        self._remark: Remark | None = None
        self._recording = True
        self._private = False
        try:
            self._create(session)
        except OSError as error:
            self._stop(error)
            if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
                raise BadInput(f"cannot record to {folder}: {error.strerror}") from error

    def listen(self) -> Input | None:
        self._catch_up()
        if self._remark:
            remark, self._remark = self._remark, None
            return remark
        heard = self._room.listen()
        self._keep(self._storable(heard))
        return heard

    def wake(self) -> None:
        self._room.wake()

    def speak(self, speech: Sequence[Speech], begun: Callable[[Line], None], overhear: Overhear | None = None) -> None:
        def note(heard: Input | None) -> Cut:
            self._overheard += [kept] if (kept := self._storable(heard)) else []
            return overhear(heard) if overhear else Cut.NOTHING

        self._catch_up()
        self._room.speak(speech, begun, note if overhear else None)

    def let_read(self, lines: Sequence[Line]) -> None:
        self._room.let_read(lines)

    def cue(self, sound: Line | Effect) -> None:
        self._room.cue(sound)

    def alarm(self, seconds: float | None) -> None:
        self._clock.set(seconds)
        self._room.alarm(seconds)

    def prepare(self, texts: Sequence[str]) -> None:
        self._room.prepare(texts)

    def opened(self, question: Mapping[str, object] | None) -> None:
        self._opened = Opened(None if question is None else dict(question))
        self._room.opened(question)

    def answered(self, question: Mapping[str, object], words: str) -> None:
        self._catch_up()
        self._mark(Settled(dict(question), words))
        self._room.answered(question, words)

    def dropped(self, stale: Typed | Tapped) -> None:
        if self._storable(stale) is stale:
            self._mark(Dropped(stale.text if isinstance(stale, Typed) else ""))

    def keep_private(self, private: bool) -> None:
        self._private = private

    def noted(self, meant: Tapped | Phones) -> None:
        self._overheard.append(meant)

    def close(self) -> None:
        self._catch_up()
        self._mark()
        self._stop()
        self._room.close()

    def _catch_up(self) -> None:
        """Write the open question and the talk under it. They wait until now because the clock is set later."""
        if self._opened:
            self._mark(Opened(self._opened.question, self._clock.was_wound()))
        for heard in self._overheard:
            self._keep(heard)
        self._opened, self._overheard = None, []

    def _storable(self, heard: Input | None) -> Input | None:
        """Private sound and words are stored as only the time that they took."""
        return Unheard(seconds_in(heard)) if self._private and isinstance(heard, Audio | Typed) else heard

    def _keep(self, heard: Input | None) -> None:
        self._clock.run(heard)
        if isinstance(heard, Audio):
            self._sound(heard)
        elif isinstance(heard, Unheard):
            self._unheard += heard.seconds
            if self._unheard >= 1:
                self._mark()
        elif isinstance(heard, Kept):
            self._mark(heard)

    def _create(self, session: Session) -> None:
        paths.make_private(self._folder)
        self._marks = self._files.enter_context((self._folder / MARKS).open("xb"))
        self._tape = self._open_wave(TAPE, 1)
        (self._folder / SESSION).write_bytes(session.to_json().encode())

    def _open_wave(self, name: str, channels: int) -> wave.Wave_write:
        """`wave` brings the header up to date with every write."""
        file = self._files.enter_context((self._folder / name).open("xb"))
        writer = self._files.enter_context(wave.Wave_write(file))
        writer.setparams((channels, 2, RATE, 0, "NONE", ""))
        writer.writeframes(b"")
        file.flush()
        return writer

    def _keep_channels(self, channels: Channels) -> None:
        """In step with the tape, and silent wherever they are not known."""
        writer = self._channels = self._channels or self._open_wave(CHANNELS, channels.shape[1])
        width = writer.getnchannels()
        if channels.shape[1] == width and 2 * width * (self._at + len(channels)) < LONGEST:
            while missing := min(self._at - writer.tell(), RATE):
                writer.writeframes(bytes(2 * width * missing))
            writer.writeframes(_frames(channels))

    def _sound(self, audio: Audio) -> None:
        self._mark(*([Leftover(audio.leftover)] if audio.leftover != self._leftover else []))
        self._leftover = audio.leftover
        if not self._recording:
            return
        end = self._at + len(audio.samples)
        with self._stopping_on_error():
            if end // RATE > self._at // RATE and shutil.disk_usage(self._folder).free < RESERVE:
                raise OSError(errno.ENOSPC, "The disk is nearly full")
            if 2 * end > LONGEST:
                raise OSError(errno.EFBIG, "The tape is full")
            self._tape.writeframes(_frames(audio.samples))
            if audio.channels is not None:
                self._keep_channels(audio.channels)
            self._at = end

    def _mark(self, *marks: Mark) -> None:
        if self._unheard:
            marks, self._unheard = (Unheard(round(self._unheard, 6)), *marks), 0
        if self._recording:
            with self._stopping_on_error():
                self._marks.writelines(to_line(self._at, mark) for mark in marks)
                self._marks.flush()

    @contextmanager
    def _stopping_on_error(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self._stop(error)

    def _stop(self, error: OSError | None = None) -> None:
        self._recording = False
        if error:
            self._remark = Remark(troubles.RECORDING_STOPPED.format(reason=error.strerror))
        with suppress(OSError):
            self._files.close()


def _frames(samples: Samples) -> bytes:
    return (np.nan_to_num(samples) * 32768).round().clip(-32768, 32767).astype(np.int16).tobytes()
