"""The saved game: one JSON line for the plan, then one for each move or undo, on disk before it is announced."""

import errno
import json
import os
import re
from collections import deque
from contextlib import suppress
from functools import cache, reduce
from pathlib import Path
from typing import Any, NamedTuple, NoReturn, Self

import filelock
import msgspec

from facilitator.games.catalogue import CATALOGUE, read_plan
from facilitator.plumbing import disk
from facilitator.plumbing.errors import BadInput, FacilitatorError
from facilitator.rules.ledger import Entry, Ledger, Retraction
from facilitator.rules.plan import Plan
from facilitator.rules.shape import Fact, Rules

VERSION = 4
"""Each version only adds to the one before, so all are read the same."""
LARGEST_BYTES = 64 << 20


class Journal:
    """An open save, locked against a second program."""

    def __init__(self, path: Path, flags: int) -> None:
        self.path = path
        self._unended = False
        self._file = os.fdopen(os.open(path, flags | getattr(os, "O_BINARY", 0), 0o600), "r+b", buffering=0)
        if not filelock.lock_descriptor(self._file.fileno(), blocking=False):  # It ends with the program.
            self.close()
            raise BadInput(f"{path} is open in another facilitator; quit that one first")

    @classmethod
    def create(cls, path: Path, plan: Plan) -> Self:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            journal = cls(path, os.O_RDWR | os.O_CREAT | os.O_EXCL)
        except OSError as error:
            refuse_existing(path)
            failure = FacilitatorError if error.errno == errno.ENOSPC else BadInput
            raise failure(f"cannot save to {path}: {error.strerror}") from None
        try:
            journal._append({"plan": msgspec.to_builtins(plan)})
        except FacilitatorError:
            journal.close()
            path.unlink()
            raise
        disk.sync_folder(path.parent)
        return journal

    @classmethod
    def resume(cls, path: Path) -> tuple[Self, Ledger[Any]]:
        try:
            journal = cls(path, os.O_RDWR)
        except OSError as error:
            raise BadInput(f"cannot open {path}: {error.strerror}") from None
        try:
            _refuse_unlikely(path)
            data = journal._file.readall()
            ledger, whole = _fold(path, data)
        except BadInput:
            journal.close()
            raise
        with suppress(OSError):  # Earlier releases let every account read it.
            path.chmod(0o600)
        # A torn last request was never announced, so it is no loss.
        journal._file.truncate(whole)
        journal._file.seek(whole)
        journal._unended = not data[:whole].endswith(b"\n")
        return journal, ledger

    def write(self, *changes: Entry | Retraction) -> None:
        """Each line but the last says that there is more, so that none counts unless all were written."""
        *leading, last = map(_record, changes)
        self._append(*({**record, "more": True} for record in leading), last)

    def close(self) -> None:
        self._file.close()

    def _append(self, *records: dict[str, object]) -> None:
        lines = (json.dumps({"version": VERSION, **record}).encode() + b"\n" for record in records)
        data = b"\n" * self._unended + b"".join(lines)
        self._unended = False
        try:
            while data:
                data = data[self._file.write(data) :]
            disk.sync(self._file.fileno())
        except OSError as error:
            raise FacilitatorError(
                f"cannot save to {self.path}: {error.strerror}. Every announced move is there: mend that, then resume."
            ) from None


def _record(change: Entry | Retraction) -> dict[str, object]:
    if isinstance(change, Retraction):
        return {"keep": change.keep}
    facts = [{"fact": _name(type(fact)), **msgspec.to_builtins(fact, enc_hook=str)} for fact in change.facts]
    return {"undoable": change.undoable, "facts": facts}


def refuse_existing(path: Path) -> None:
    if path.exists():
        raise BadInput(f"{path} already exists; resume it, or save to another file")


def peek(path: Path) -> Ledger[Any]:
    """Read a save without taking it over."""
    try:
        _refuse_unlikely(path)
        return _fold(path, path.read_bytes())[0]
    except OSError as error:
        raise BadInput(f"cannot open {path}: {error.strerror}") from None


def _refuse_unlikely(path: Path) -> None:
    if not path.is_file() or path.stat().st_size > LARGEST_BYTES:
        raise BadInput(f"{path} is not a saved game, which is an ordinary file of up to {LARGEST_BYTES >> 20} MB")


class _Game(NamedTuple):
    """A ledger in lists, since copying it for each line would make a long save slow to open."""

    rules: Rules[Any]
    entries: list[Entry]
    states: list[Any]
    put_back: list[list[Entry]]


def _fold(path: Path, data: bytes) -> tuple[Ledger[Any], int]:
    """The game, and how many bytes of whole requests it came from."""
    game: _Game | None = None
    whole = read = 0
    request: deque[tuple[int, dict[str, Any]]] = deque()
    for number, line in enumerate(data.splitlines(keepends=True), 1):
        read += len(line)
        try:
            if line.strip():
                request.append((number, json.loads(line, parse_constant=_no_number)))
            while request and not request[-1][1].get("more"):
                number, record = request.popleft()
                game = _step(path, game, record)
        except (json.JSONDecodeError, UnicodeDecodeError, RecursionError):
            if game and read == len(data) and not line.endswith(b"\n"):
                break
            raise _damaged(path, number, "it is not JSON") from None
        except KeyError as error:
            raise _damaged(path, number, f"it is no move of this game ({error!s:.80} is missing or unknown)") from None
        except (ValueError, LookupError, TypeError, AttributeError, StopIteration, msgspec.ValidationError) as error:
            raise _damaged(path, number, f"it is no move of this game ({str(error)[:80]})") from None
        whole = whole if request else read
    if game is None:
        raise BadInput(f"{path} is empty: it holds no saved game")
    put_back = tuple(entry for taken in reversed(game.put_back) for entry in taken)
    return Ledger(game.rules, tuple(game.entries), tuple(game.states), put_back), whole


def _no_number(name: str) -> NoReturn:
    """A clock that stood at NaN or infinity would never run out."""
    raise ValueError(f"{name} is not a number")


def _step(path: Path, game: _Game | None, record: dict[str, Any]) -> _Game:
    if float(record["version"]) > VERSION:
        raise BadInput(f"{path} was saved by a newer facilitator (format {record['version']}); upgrade to open it")
    if game is None:
        try:
            plan = read_plan(record["plan"])
        except BadInput as error:
            raise ValueError(error) from None
        rules = CATALOGUE[plan.game].rules
        return _Game(rules, [], [rules.start(plan)], [])
    _take_back(game, record["keep"]) if "keep" in record else _add(game, record)
    return game


def _take_back(game: _Game, keep: int) -> None:
    if keep not in range(len(game.entries)):
        raise ValueError("it takes back a move that was never made")
    game.put_back.append(game.entries[keep:])
    del game.entries[keep:], game.states[keep + 1 :]


def _add(game: _Game, record: dict[str, Any]) -> None:
    kinds = _by_name(game.rules)
    facts = tuple(msgspec.convert(fact, kinds[fact["fact"]]) for fact in record["facts"])
    known = {*game.states[-1].players, *(name for fact in facts for name in fact.newcomers())}
    if not facts or not {name for fact in facts for name in fact.people()} <= known:
        raise ValueError("it names no fact, or a stranger")
    game.entries.append(Entry(facts, bool(record["undoable"])))
    game.states.append(reduce(game.rules.apply, facts, game.states[-1]))
    # A state that the rules cannot go on from fails here, where the line is known.
    game.rules.next_step(game.states[-1])


@cache
def _by_name(rules: Rules[Any]) -> dict[str, type[Fact]]:
    return {_name(kind): kind for kind in rules.facts}


def _damaged(path: Path, line: int, why: str) -> BadInput:
    if line == 1:
        return BadInput(f"{path} is not a saved game, or line 1 is damaged: {why}")
    return BadInput(f"{path}, line {line}, is damaged: {why}. A copy cut off before that line resumes from there.")


def _name(kind: type[Fact]) -> str:
    return kind.saved_as or re.sub(r"(?<!^)(?=[A-Z])", "_", kind.__name__).lower()
