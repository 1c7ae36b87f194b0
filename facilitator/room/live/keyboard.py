"""Typed lines, and the inbox that they share with taps on the board."""

import contextlib
import io
import os
import queue
import re
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from typing import cast

from facilitator.plumbing.errors import BadInput
from facilitator.plumbing.text import decode, visible
from facilitator.room.protocol import Posted, Tapped, Typed

HUNG_UP = Typed("")
"""This very object, in an inbox, says that standard input has ended."""
LONGEST_LINE = 4096


def read_keyboard(inbox: queue.SimpleQueue[Posted]) -> None:
    """Put each line of standard input into `inbox` from now on."""

    def read() -> None:
        with contextlib.suppress(AttributeError, OSError, ValueError):  # There may be no standard input.
            for line in _lines(_raw_input().read):
                try:
                    inbox.put(Typed(visible(decode(line)).strip()))
                except BadInput:
                    print("facilitator: a typed line is passed over, since it is not UTF-8 text", file=sys.stderr)
        inbox.put(HUNG_UP)

    threading.Thread(target=read, name="keyboard", daemon=True).start()


def _raw_input() -> io.RawIOBase:
    """Not the buffered reader, which has a lock: Python aborts at exit if a thread is still holding it."""
    if sys.platform == "win32" and not sys.stdin.isatty():
        # There a library that looks at standard input as it loads would wait behind a read of the pipe.
        pipe = io.FileIO(os.dup(0))
        with io.FileIO(os.devnull) as nothing:
            os.dup2(nothing.fileno(), 0)
        return pipe
    return cast("io.BufferedReader[io.RawIOBase]", sys.stdin.buffer).raw


def _lines(read: Callable[[int], bytes | None]) -> Iterator[bytes]:
    rest = b""
    while (chunk := read(LONGEST_LINE)) != b"":
        if chunk is None:  # Another program left the terminal non-blocking.
            time.sleep(0.05)
            continue
        *lines, rest = re.split(rb"\r\r?\n|[\r\n]", rest + chunk)
        yield from (line[:LONGEST_LINE] for line in lines)
        rest = rest[:LONGEST_LINE]
    if rest:
        yield rest


class Typing:
    """The inbox, with a way to look without taking."""

    def __init__(self, inbox: queue.SimpleQueue[Posted]) -> None:
        self._hung_up = False
        self._inbox = inbox
        self._waiting: deque[Posted] = deque()
        self._last: Posted | None = None

    @property
    def exhausted(self) -> bool:
        return self._hung_up and not self._waiting

    @property
    def used(self) -> bool:
        return self._last is not None

    def interrupts(self) -> bool:
        """Whether a line or a tap is waiting. The second half of a double tap must not cut off the reply."""
        self._collect()
        loud = (typed for typed in self._waiting if isinstance(typed, Typed | Tapped))
        return any(typed.question is None or typed != self._last for typed in loud)

    def take(self) -> Posted | None:
        """The next in the order they came, but for a bare Enter, which only interrupts."""
        self._collect()
        while self._waiting:
            if not isinstance(typed := self._waiting.popleft(), Typed) or typed.text:
                self._last = typed
                return typed
        return None

    def _collect(self) -> None:
        while not self._inbox.empty():
            if (typed := self._inbox.get()) is HUNG_UP:
                self._hung_up = True
            else:
                self._waiting.append(typed)
