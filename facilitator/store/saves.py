"""Finding saved games, and naming new ones."""

import os
import re
import shlex
import shutil
import sys
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from itertools import count
from math import inf
from pathlib import Path

from facilitator.plumbing import paths

_LATEST = "latest"
"""Holds the path of the last game begun, which `--save` may have put anywhere."""


def new_path(game: str) -> Path:
    stem = f"{datetime.now():%Y-%m-%d-%H%M%S}-{game}"
    candidates = (paths.saves_dir() / f"{stem}{f'-{n}' if n > 1 else ''}.jsonl" for n in count(1))
    return next(path for path in candidates if not os.path.lexists(path))


def remember(path: Path) -> None:
    with suppress(OSError):
        paths.make_private(paths.saves_dir())
        (paths.saves_dir() / _LATEST).write_bytes(os.fsencode(path.absolute()))


def newest_first(since: float = -inf) -> list[Path]:
    found = set(paths.saves_dir().glob("*.jsonl"))
    with suppress(OSError):
        found.add(Path(os.fsdecode((paths.saves_dir() / _LATEST).read_bytes())))
    times = {}
    for path in found:
        with suppress(OSError, ValueError):
            times[path] = path.stat().st_mtime
    return sorted(
        (path for path in times if path.is_file() and times[path] > since), key=times.__getitem__, reverse=True
    )


def resume_command(path: Path, flags: Sequence[str] = ()) -> str:
    """To be pasted into this system's shell. A clone's program is not on the PATH, so it is named as it was started."""
    started = [sys.executable, "-m", "facilitator"] if sys.argv[0].endswith(".py") else sys.argv[:1]
    program = ["facilitator"] if [shutil.which("facilitator")] == started else started
    save = str(path.absolute() if str(path).startswith("-") else path)
    return " ".join(map(as_typed, (*program, "resume", save, *flags)))


def as_typed(text: str) -> str:
    if sys.platform != "win32":
        return shlex.quote(text)
    return text if re.fullmatch(r"[\w:.\\-]+", text) else f'"{text}"'  # The one quote that both its shells know.
