"""Cue lines: `hear PATH`, `wait SECONDS` and `say [NAME:] WORDS`."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import BinaryIO

from facilitator.plumbing.errors import BadInput
from facilitator.plumbing.text import decode, visible
from facilitator.room.protocol import Typed
from facilitator.room.tape.decoding import KINDS, open_file
from facilitator.room.tape.files import AudioFile, examine

WORD_S = 0.4
LONGEST_WAIT_S = 24 * 3600
LARGEST_FILE = 16 << 20
LONGEST_LINE = 10_000

_NAMED = re.compile(r"((?:[^\s:,!?]+ ){0,3}[^\s:,!?]+) ?:(?!(?<=\d:)\d) ?(.*)")
_SECONDS = re.compile(r"(\d+(?:\.\d*)?(?:e-?\d+)?|\.\d+|\d+,\d\d?) ?(?:s|secs?|seconds?)?", re.IGNORECASE)
_COMMENT = re.compile(r"(?:^|\s)#(?:\s|$)")
_QUOTES = ('""', "''", "“”", "\u2018\u2019")


@dataclass(frozen=True)
class Wait:
    seconds: float


Cue = AudioFile | Wait | Typed
"""A line that has been checked and can be played."""


def parse(line: str, folder: Path, examine: Callable[[Path], AudioFile] = examine) -> Cue | None:
    """None for a blank line or a comment."""
    if "\0" in line:
        raise BadInput(f"there is a zero byte here, so this is neither UTF-8 text nor {KINDS} audio")
    line = line.strip().lstrip("\ufeff").strip()
    if not line or line.startswith("#"):
        return None
    if len(line) > LONGEST_LINE:
        raise BadInput(f"a cue may be {LONGEST_LINE:,} characters long at most")
    verb = line.split()[0]
    rest = line[len(verb) :].strip()
    match verb.lower():
        case "hear":
            return examine(_clip(rest, folder))
        case "wait":
            return _wait(" ".join(rest.partition("#")[0].split()))
        case "say":
            return _say(" ".join(_COMMENT.split(visible(rest))[0].split()))
    raise BadInput(f"{verb[:40]!r} is not a cue; a line starts with hear, wait or say")


def _clip(rest: str, folder: Path) -> Path:
    # A real name wins. Failing that, allow for a comment, quotes, Windows' slashes and the home folder.
    bare = _COMMENT.split(rest)[0].strip()
    if bare[:1] + bare[1:][-1:] in _QUOTES:
        bare = bare[1:-1]
    if not bare:
        raise BadInput("hear needs the path of an audio file")
    try:
        paths = [folder / rest, folder / bare, folder / visible(bare).replace("\\", "/")]
        if bare.startswith("~/"):
            paths.append(Path(bare).expanduser())
        return next(filter(Path.exists, paths), paths[1])
    except OSError as error:
        raise BadInput(f"{bare[:80]}: cannot be read ({error.strerror})") from error


def _wait(rest: str) -> Wait:
    number = _SECONDS.fullmatch(rest)
    if not number or (seconds := float(number[1].replace(",", "."))) > LONGEST_WAIT_S:
        raise BadInput(f"wait needs a number of seconds from 0 to {LONGEST_WAIT_S}, not {rest[:40]!r}")
    return Wait(seconds)


def _say(rest: str) -> Typed:
    named = _NAMED.fullmatch(rest)
    speaker, words = (named[1], named[2]) if named else (None, rest)
    if not words:
        raise BadInput("say needs some words")
    return Typed(words, speaker, round(WORD_S * len(words.split()), 3))


def read_cues(path: Path) -> list[Cue]:
    """All of a cue file, with every clip checked, so that a mistake on the last line costs no game."""
    with open_file(path) as file:
        data = file.read(LARGEST_FILE + 1)
    if len(data) > LARGEST_FILE:
        raise BadInput(f"{path}: not {KINDS} audio, and a cue file may be {LARGEST_FILE >> 20} MB at most")
    try:
        text = decode(data)
    except BadInput as error:
        raise BadInput(f"{path}: not {KINDS} audio, and {error}") from None
    examined = cache(examine)
    cues: list[Cue] = []
    for number, line in enumerate(re.split(r"\r{0,2}\n|\r", text.rstrip("\x1a")), 1):
        try:
            if cue := parse(line, path.parent, examined):
                cues.append(cue)
        except BadInput as error:
            raise BadInput(f"{path}, line {number}: {error}") from error
    if not cues:
        raise BadInput(f"{path}: there are no cues in it")
    return cues


def stream_cues(stream: BinaryIO) -> Iterator[Cue | None]:
    """One item a line, each read only when it is asked for."""
    reads = iter(lambda: stream.readline(LARGEST_FILE), b"")
    for number, line in enumerate((line for read in reads for line in read.rstrip(b"\r\n").split(b"\r")), 1):
        try:
            if b"\0" in line:
                raise BadInput("not UTF-8 text; give audio or UTF-16 cues as a file")
            yield parse(decode(line), Path())
        except BadInput as error:
            raise BadInput(f"standard input, line {number}: {error}") from error
