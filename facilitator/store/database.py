"""One SQLite file, which any number of running copies share, and whose troubles stop no game."""

import sqlite3
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from importlib.resources import files
from pathlib import Path
from typing import Any

from facilitator.plumbing.errors import FacilitatorError

VERSION = 1
PATIENCE_S = 3
"""For another copy's write. Once one has failed, the game waits for no more."""
_SCHEMA = (files(__package__) / "schema.sql").read_text(encoding="utf-8").split(";")

Change = tuple[str, Sequence[object]]
"""A statement and its values."""


class Database:
    """With no path it lasts only as long as the program. If `strict`, trouble is an error in place of a warning."""

    def __init__(self, path: Path | None = None, *, strict: bool = False) -> None:
        self.path, self._strict = path, strict
        self._unwritten: list[Change] = []
        """They count in all that is read, and are tried again with the next write."""
        self._troubled = False

    def read(self, query: str) -> list[Any]:
        if self.path:
            try:
                return self._query(query, self.path if self.path.exists() else None)
            except (OSError, sqlite3.Error) as error:
                self._complain(error)
        return self._query(query, None)

    def write(self, *changes: Change) -> bool:
        """All or none. Whether they are on disk."""
        self._unwritten += changes
        if self.path and self._unwritten:
            try:
                self.path.parent.mkdir(parents=True, exist_ok=True)
                with suppress(FileExistsError):
                    self.path.touch(0o600, exist_ok=False)
                with self._opened(self.path, "BEGIN IMMEDIATE") as file:
                    self._catch_up(file)
                self._unwritten, self._troubled = [], False
            except (OSError, sqlite3.Error) as error:
                self._complain(error)
        return not self._unwritten

    def purge(self) -> None:
        """Leave no trace in the file of what has been deleted."""
        with closing(sqlite3.connect(self.path or "")) as file:
            file.execute("VACUUM")

    def _query(self, query: str, path: Path | None) -> list[Any]:
        with closing(sqlite3.connect(":memory:")) as copy:
            if path:
                with self._opened(path, "BEGIN") as file:
                    file.backup(copy)
            self._catch_up(copy)
            return copy.execute(query).fetchall()

    @contextmanager
    def _opened(self, path: Path, begin: str) -> Iterator[sqlite3.Connection]:
        """For one transaction, so that no lock is held while a game is played."""
        with closing(sqlite3.connect(path, timeout=0.05 if self._troubled else PATIENCE_S)) as file, file:
            file.execute(begin)
            if not _is_blank(file) and file.execute("SELECT max(version) FROM format").fetchone() != (VERSION,):
                raise sqlite3.DatabaseError("a newer facilitator wrote it, so upgrade")
            if file.execute("PRAGMA quick_check").fetchone() != ("ok",):
                raise sqlite3.DatabaseError("it is damaged")
            yield file

    def _catch_up(self, database: sqlite3.Connection) -> None:
        for statement in _SCHEMA if _is_blank(database) else ():
            database.execute(statement)
        for statement, values in self._unwritten:
            database.execute(statement, values)

    def _complain(self, error: Exception) -> None:
        problem = f"cannot use {self.path} ({error}). It is left as it is"
        if self._strict:
            raise FacilitatorError(f"{problem}: mend that, or move it away to start afresh") from None
        if not self._troubled:
            print(f"facilitator: {problem}, and tonight's games and cards may not be remembered.", file=sys.stderr)
        self._troubled = True


def _is_blank(database: sqlite3.Connection) -> bool:
    return not database.execute("SELECT 1 FROM sqlite_master").fetchone()
