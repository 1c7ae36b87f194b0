"""Everything in a recording but its sound: one JSON line each, with the sample of tape that it stands at."""

import codecs
import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import msgspec

from facilitator.plumbing.errors import BadInput
from facilitator.room import protocol as room

MARKS = "marks.jsonl"


@dataclass(frozen=True)
class Opened:
    question: Mapping[str, object] | None
    """None in a scene."""
    full_clock: bool = False


@dataclass(frozen=True)
class Settled:
    question: Mapping[str, object]
    words: str


@dataclass(frozen=True)
class Dropped:
    """The last line typed on the board with these words, or with none the last tap, was stale."""

    text: str = ""


@dataclass(frozen=True)
class Leftover:
    """Whether the sound from here on answers nothing."""

    on: bool


_Posted = room.Typed | room.Tapped | room.Slipped | room.Phones
Kept = _Posted | room.Unheard | room.Splice | room.Overlap | room.TalkedOver | room.Fault | room.Mended
"""The inputs that are played back as they came."""
Mark = Kept | Opened | Settled | Dropped | Leftover

_KINDS: dict[str, type[Mark]] = {
    "typed": room.Typed,
    "tapped": room.Tapped,
    "slipped": room.Slipped,
    "phones": room.Phones,
    "unheard": room.Unheard,
    "splice": room.Splice,
    "overlap": room.Overlap,
    "talked-over": room.TalkedOver,
    "fault": room.Fault,
    "mended": room.Mended,
    "opened": Opened,
    "answered": Settled,
    "dropped": Dropped,
    "leftover": Leftover,
}
_NAMES = {kind: name for name, kind in _KINDS.items()}


def to_line(at: int, mark: Mark) -> bytes:
    defaults = {field.name: field.default for field in fields(mark)}
    given = {name: value for name, value in msgspec.to_builtins(mark).items() if value != defaults[name]}
    return json.dumps({"at": at, "mark": _NAMES[type(mark)], **given}).encode() + b"\n"


def read_marks(path: Path) -> Iterator[tuple[int, Mark]]:
    try:
        lines = path.read_bytes().removeprefix(codecs.BOM_UTF8).splitlines(keepends=True)
    except OSError as error:
        raise BadInput(f"{path}: cannot be read ({error.strerror})") from error
    last = 0
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            data = msgspec.json.decode(line, type=dict[str, Any])
            at, mark = msgspec.convert(data["at"], int), msgspec.convert(data, _KINDS[data["mark"]])
            if at < last:
                raise ValueError("it stands before the line above it")
        except (msgspec.DecodeError, ValueError, KeyError, TypeError, RecursionError) as error:
            if not line.endswith((b"\n", b"\r")):
                return  # The recorder was killed in mid-line.
            raise BadInput(f"{path}, line {number}: damaged ({type(error).__name__}: {error})") from error
        yield (last := at), mark
