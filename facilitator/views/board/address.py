"""Where the board listens. A game that is stopped and resumed comes back at the same address, with the same guests."""

import os
import secrets
import socket
import time
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec.structs import replace

from facilitator.plumbing.errors import FacilitatorError

KEPT_SECONDS = 12 * 3600
"""An evening. After that, last night's guests need the new code."""


class Note(msgspec.Struct, frozen=True):
    asked: int
    port: int
    secret: str
    made: float
    game: str = ""
    identities: dict[str, str] = {}
    """Whose phone is whose, by each guest's key. These hold within `game`, even once a joining has been undone."""
    seats: dict[str, str] = {}
    """What those players are called now, which is all that another game knows them by."""


class Address:
    """Losing the note costs only a new scan of the code, so trouble with its file is never an error."""

    def __init__(self, path: Path | None, asked: int) -> None:
        self._path = path
        self.note = Note(asked, asked, secrets.token_urlsafe(12), time.time())

    def listen(self, interface: str) -> socket.socket:
        """On the last run's port, or else the one asked for, or else any."""
        for note in filter(None, (self._last(), self.note, replace(self.note, port=0))):
            try:
                listener = socket.create_server((interface, note.port))
            except OSError as error:
                reason = error.strerror
            else:
                self.keep(replace(note, port=listener.getsockname()[1], secret=note.secret or self.note.secret))
                return listener
        raise FacilitatorError(f"The board cannot listen on {interface}: {reason}.")

    def keep(self, note: Note) -> None:
        self.note = note
        if self._path:
            with suppress(OSError):
                self._path.parent.mkdir(parents=True, exist_ok=True)
                with open(self._path, "wb", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
                    file.write(msgspec.json.encode(note))

    def forget(self) -> None:
        if self._path:
            with suppress(OSError):
                self._path.unlink()

    def _last(self) -> Note | None:
        with suppress(OSError, ValueError, msgspec.DecodeError):
            last = msgspec.json.decode(self._path.read_bytes() if self._path else b"", type=Note)
            if last.asked == self.note.asked and last.port in range(65536):
                return last if 0 <= self.note.made - last.made < KEPT_SECONDS else None
        return None
