"""Carrying an evening from one run of the program to the next, since a change of game is a new run.

Losing it costs only a repeated joke and the standings, so nothing here raises.
"""

import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec

from facilitator.host.character.tonight import Tonight
from facilitator.plumbing import paths
from facilitator.plumbing.errors import BadInput
from facilitator.plumbing.text import decode

LONGEST_BREAK_S = 4 * 3600


@dataclass(frozen=True)
class _LastEvening:
    at: float
    tonight: Tonight
    version: int = 1


def recall() -> Tonight:
    try:
        last = msgspec.json.decode(decode(_file().read_bytes()), type=_LastEvening, strict=False)
    except (OSError, ValueError, BadInput, msgspec.DecodeError):
        return Tonight()
    return last.tonight if abs(time.time() - last.at) < LONGEST_BREAK_S else last.tonight.next_evening()


def remember(tonight: Tonight) -> None:
    with suppress(OSError):
        _file().parent.mkdir(parents=True, exist_ok=True)
        _file().touch()
        _file().chmod(0o600)
        _file().write_bytes(msgspec.json.encode(_LastEvening(time.time(), tonight)))


def _file() -> Path:
    return paths.data_dir() / "evening.json"
