"""An audio file as blocks of samples, or a clear reason why not."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from itertools import chain
from pathlib import Path
from typing import BinaryIO

import av
import numpy as np
import soxr
from numpy.typing import NDArray

from facilitator.hearing.audio import RATE
from facilitator.plumbing.errors import BadInput

BLOCK = 1 << 15
LOWEST_RATE = 2_000
UNKNOWN_SIZE = 0x7FFF_0000
"""A program that writes WAV to a pipe cannot know the size, and claims about this much or more."""
KINDS = "WAV, FLAC, Ogg, MP3, M4A or WebM"
# FFmpeg also follows playlists, which can name other files and hosts.
_CONTAINERS = {"format_whitelist": "wav,w64,flac,ogg,mp3,aac,mov,matroska,aiff,caf,au,asf,amr"}


class NotAudio(BadInput):
    pass


class Decoder:
    """Reads straight through, once. Use it with `closing`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with ExitStack() as stack:
            file = stack.enter_context(open_file(path))
            self._riff_size = int.from_bytes(file.read(8)[4:], "little")
            options = _CONTAINERS | ({"ignore_length": "1"} if self._outgrew_header(file) else {})
            file.seek(0)
            try:
                opened = av.open(file, "r", container_options=options, metadata_errors="ignore")
                self._container = stack.enter_context(opened)
                self._stream = self._container.streams.audio[0]
                self.rate, self.channels = self._stream.rate, self._stream.channels
            except (av.FFmpegError, OSError, IndexError, AttributeError) as error:  # The last: no codec for it.
                raise NotAudio(f"{path}: not {KINDS} audio, or else cut short or damaged") from error
            if self.rate < LOWEST_RATE:
                raise BadInput(f"{path}: a sample rate of {self.rate} Hz is too low for speech")
            self.close = stack.pop_all().close

    @property
    def seconds(self) -> float:
        """What the file says of its length, or FFmpeg guesses. With a picture in it, that may be the picture's."""
        return (self._container.duration or 0) / av.time_base

    def decoded(self) -> Iterator[NDArray[np.float64]]:
        """Blocks at the file's own rate, with a column per channel."""
        count, converter = 0, av.AudioResampler("dbl", frame_size=BLOCK)
        try:
            for frame in chain(self._container.decode(self._stream), [None]):
                for converted in converter.resample(frame):
                    block = converted.to_ndarray().reshape(-1, self.channels).astype(np.float64, copy=False)
                    if not (abs(block) < 1e12).all():
                        raise BadInput(f"{self.path}: the audio holds samples that are not numbers (NaN or infinity)")
                    count += len(block)
                    yield block
        except (av.FFmpegError, OSError, ValueError) as error:  # The last: the rate or the channels change.
            raise self._cut_short(count) from error
        if self._lacks_end(count / self.rate):
            raise self._cut_short(count)
        if not count:
            raise BadInput(f"{self.path}: the audio is empty")

    def _outgrew_header(self, file: BinaryIO) -> bool:
        """A recorder that was killed leaves samples after the size that it last wrote. A tagger leaves a tag there."""
        if file.read(4) != b"WAVE":
            return False
        file.seek(8 + self._riff_size)
        beyond = file.read(16)
        return len(beyond) == 16 and not beyond.lstrip(b"\0").startswith((b"ID3", b"id3", b"TAG", b"APE", b"LIST"))

    def _lacks_end(self, seconds: float) -> bool:
        match self._container.format.name:
            case "wav":  # FFmpeg goes by the size on disk, which suits a recorder that was killed.
                return self.path.stat().st_size < self._riff_size < UNKNOWN_SIZE
            case "aac" | "amr" | "mp3" if not self._stream.start_time:  # No header, so the length is a guess.
                return False
        return not self._container.streams.video and seconds < 0.99 * self.seconds - 0.2

    def _cut_short(self, count: int) -> BadInput:
        return BadInput(f"{self.path}: the audio is cut short or damaged after {count / self.rate:.1f} s")


def resampled(blocks: Iterable[NDArray[np.float32]], rate: int, channels: int = 1) -> Iterator[NDArray[np.float32]]:
    """At `RATE`, in the shape that they came in."""
    if rate == RATE:
        yield from blocks
        return
    resampler, block = soxr.ResampleStream(rate, RATE, channels), np.zeros(0, np.float32)
    for block in blocks:
        yield resampler.resample_chunk(block)
    yield resampler.resample_chunk(block[:0], last=True)


def open_file(path: Path) -> BinaryIO:
    """An ordinary file with something in it."""
    try:
        if path.exists() and not path.is_file():
            raise BadInput(f"{path}: {'a folder, ' if path.is_dir() else ''}not a file")
        if not path.stat().st_size:
            raise BadInput(f"{path}: the file is empty")
        return path.open("rb")
    except FileNotFoundError:
        raise BadInput(f"{path}: no such file") from None
    except (OSError, ValueError) as error:
        raise BadInput(f"{path}: cannot be read ({getattr(error, 'strerror', error)})") from error
