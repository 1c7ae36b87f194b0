"""An audio file as blocks of samples, or a clear reason why not."""

import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import soundfile
from numpy.typing import NDArray

from facilitator.errors import BadInput

BLOCK = 1 << 15
LOWEST_RATE = 2_000
UNKNOWN_SIZE = 0x7FFF_0000
"""A program that writes WAV to a pipe cannot know the size, and claims about this much or more."""


class Decoder(soundfile.SoundFile):  # type: ignore[misc, unused-ignore]
    """Reads straight through, once."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.head = head_of(path)
        try:
            super().__init__(path)
        except (soundfile.SoundFileError, TypeError) as error:  # TypeError: a name ending in .raw
            if is_audio(self.head):
                raise BadInput(
                    f"{path}: the audio is damaged, cut short or in an encoding that cannot be read"
                ) from error
            raise BadInput(f"{path}: not WAV, FLAC, Ogg or MP3 audio") from error
        if self.samplerate < LOWEST_RATE:
            self.close()
            raise BadInput(f"{path}: a sample rate of {self.samplerate} Hz is too low for speech")

    def seekable(self) -> bool:
        # Otherwise soundfile seeks after every read, which is slow in Ogg and clicks in MP3.
        return False

    def decoded(self) -> Iterator[NDArray[np.float64]]:
        """Blocks with a column per channel."""
        count = 0
        while len(block := self._block(count)):
            if not (abs(block) < 1e12).all():
                raise BadInput(f"{self.path}: the audio holds samples that are not numbers (NaN or infinity)")
            count += len(block)
            yield block
        if self._lacks_end(count):
            raise self._cut_short(count)
        if not count:
            raise BadInput(f"{self.path}: the audio is empty")

    def _block(self, count: int) -> NDArray[np.float64]:
        try:
            return np.asarray(self.read(BLOCK, dtype="float64", always_2d=True))
        except soundfile.SoundFileError as error:
            raise self._cut_short(count) from error

    def _lacks_end(self, count: int) -> bool:
        # libsndfile reads what there is without complaint, and owns up only in its log.
        if sizes := re.search(r"^\s*(?:data|SSND) : (\d+) \(should be (\d+)\)", self.extra_info, re.MULTILINE):
            return int(sizes[2]) < int(sizes[1]) < UNKNOWN_SIZE
        if self.format == "OGG":
            return bool(re.search(r"lacks an end-of-stream|without an End-Of-Stream|Junk after", self.extra_info))
        if self.format == "MP3" and not re.search(b"Xing|Info", self.head):
            return False  # Without that header the length is a guess.
        return bool(count < 0.99 * self.frames and self.frames < 1 << 62)

    def _cut_short(self, count: int) -> BadInput:
        return BadInput(f"{self.path}: the audio is cut short or damaged after {count / self.samplerate:.1f} s")


def head_of(path: Path) -> bytes:
    """The first bytes of a file that can be read and is not empty."""
    try:
        if path.exists() and not path.is_file():
            raise BadInput(f"{path}: {'a folder, ' if path.is_dir() else ''}not a file")
        with path.open("rb") as file:
            head = file.read(4096)
    except FileNotFoundError:
        raise BadInput(f"{path}: no such file") from None
    except (OSError, ValueError) as error:
        raise BadInput(f"{path}: cannot be read ({getattr(error, 'strerror', error)})") from error
    if not head:
        raise BadInput(f"{path}: the file is empty")
    return head


def is_audio(head: bytes) -> bool:
    """Whether a file starts as one of the formats does. FF FE would be MPEG layer 1, but is UTF-16 text."""
    return bool(re.match(rb"RIF[FX]|RF64|riff|fLaC|OggS|ID3|FORM|caff|\xff[\xe2\xe3\xf2\xf3\xfa\xfb]", head))
