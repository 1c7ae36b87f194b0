"""Where the board listens. A game that is stopped and resumed comes back at the same address, with the same guests."""

import contextlib
import os
import secrets
import socket
import time
from dataclasses import dataclass, field, replace
from pathlib import Path

import msgspec

from facilitator.plumbing.errors import FacilitatorError

KEPT_SECONDS = 12 * 3600
"""An evening. After that, last night's guests need the new code."""


@dataclass(frozen=True)
class Picks:
    """Whose phone is whose, by each guest's key."""

    game: str = ""
    identities: dict[str, str] = field(default_factory=dict)
    """These hold within `game`, even for a player whose joining has been undone."""
    seats: dict[str, str] = field(default_factory=dict)
    """What those at the table are called now, which is all that another game knows them by."""


@dataclass(frozen=True, kw_only=True)
class _Note(Picks):
    asked: int
    port: int
    secret: str
    made: float


class Address:
    """Losing the note costs only a new scan of the code, so trouble with its file is never an error."""

    def __init__(self, path: Path | None, *, asked: int) -> None:
        self._path = path
        self._note = _Note(asked=asked, port=asked, secret=secrets.token_urlsafe(12), made=time.time())

    @property
    def secret(self) -> str:
        return self._note.secret

    @property
    def picks(self) -> Picks:
        return Picks(self._note.game, self._note.identities, self._note.seats)

    def listen(self, interface: str) -> socket.socket:
        """On the last run's port, or else the one asked for, or else any."""
        for note in filter(None, (self._last(), self._note, replace(self._note, port=0))):
            try:
                listener = socket.create_server((interface, note.port))
            except OSError as error:
                reason = error.strerror
            else:
                self._keep(replace(note, port=listener.getsockname()[1]))
                return listener
        raise FacilitatorError(f"The board cannot listen on {interface}: {reason}.")

    def listen_too(self, interface: str) -> socket.socket | None:
        """On the same port if it can be, so that a resumed game is at the same address for phones."""
        for port in (self._note.port, 0):
            with contextlib.suppress(OSError):
                return socket.create_server((interface, port))
        return None

    def keep_picks(self, picks: Picks) -> None:
        self._keep(replace(self._note, **vars(picks)))

    def forget(self) -> None:
        if self._path:
            with contextlib.suppress(OSError):
                self._path.unlink()

    def _last(self) -> _Note | None:
        if self._path is None:
            return None
        try:
            last = msgspec.json.decode(self._path.read_bytes(), type=_Note)
        except (OSError, ValueError, msgspec.DecodeError):
            return None
        fresh = 0 <= self._note.made - last.made < KEPT_SECONDS
        usable = fresh and last.asked == self._note.asked and last.port in range(65536)
        return replace(last, secret=last.secret or self.secret) if usable else None

    def _keep(self, note: _Note) -> None:
        self._note = note
        if self._path:
            with contextlib.suppress(OSError):
                self._path.parent.mkdir(parents=True, exist_ok=True)
                with open(self._path, "wb", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
                    file.write(msgspec.json.encode(note))
