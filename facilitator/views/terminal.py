"""The transcript on standard output and, on a real terminal, a status area under it.

The screen reads: transcript, the line being typed, a blank line, status. The terminal itself echoes what
is typed, so that line is never redrawn, only pushed down. Every move is relative to the cursor and no
mode is left set, so Enter, a resized window and `kill -9` all leave a working terminal.
"""

import atexit
import contextlib
import os
import sys
import threading
from typing import TextIO

from rich.console import Console
from rich.text import Text

from facilitator.views.events import Event, Level
from facilitator.views.terminal_text import TerminalText, TranscriptLine

MARGIN = 8
NARROW = 40
"""Below this many columns, the margin is not worth its room."""
REPAINT_SECONDS = 0.5
"""Enter moves the cursor towards the status area unannounced, so it is repainted even with no news."""

_SAVE, _RESTORE = "\x1b7", "\x1b8"
_INDEX = "\x1bD"  # Down a row in the same column, scrolling at the bottom.
_UP, _DOWN = "\x1b[A", "\x1b[B"
_INSERT_ROW, _ERASE_BELOW = "\x1b[L", "\x1b[J"


class Terminal:
    def __init__(self, stream: TextIO | None = None) -> None:
        self._stream = stream or sys.stdout
        self._live = _takes_escapes(self._stream)
        self._wording = TerminalText(self._stream.encoding or "utf-8", has_status=self._live)
        self._entries: list[TranscriptLine] = []
        self._lock = threading.Lock()
        self._news = threading.Event()
        self._closed = False
        # Ctrl-S, or selecting text on Windows, blocks a write. That must not stop the game.
        self._painter = threading.Thread(target=self._paint_until_closed, name="terminal", daemon=True)
        if self._live:
            self._console = Console(file=self._stream, force_terminal=True, legacy_windows=False)
            self._painter.start()
            atexit.register(self.close)

    def show(self, event: Event, t: float) -> None:
        if isinstance(event, Level):
            return
        with self._lock:
            entries = self._wording.follow(event)
            if self._live and not self._closed:
                self._entries += entries
                self._news.set()
                return
        if entries:
            self._write("".join(f"{entry.label:{MARGIN}}{entry.text}".rstrip() + "\n" for entry in entries))

    def close(self) -> None:
        """Finish the transcript and take the status area away."""
        self._closed = True
        if self._painter.is_alive():
            self._news.set()
            self._painter.join(timeout=2)
            atexit.unregister(self.close)

    def _paint_until_closed(self) -> None:
        self._news.wait()
        last = False
        while not last:
            self._news.wait(REPAINT_SECONDS)
            self._news.clear()
            last = self._closed
            self._paint(with_status=not last)

    def _paint(self, *, with_status: bool) -> None:
        columns, height = self._size()
        width = max(columns - 1, 4)  # Terminals disagree on what follows a character in the last column.
        with self._lock:
            entries, self._entries = self._entries, []
            rule, paragraphs = self._wording.rule(width), self._wording.status()
        output = [_ERASE_BELOW]
        for entry in entries:
            for row in self._rows(entry, width):
                output += [_INDEX, _UP, _SAVE, "\r", _INSERT_ROW, row, _RESTORE, _DOWN]
        if with_status and paragraphs:
            wrapped = [line for paragraph in paragraphs for line in self._packed(paragraph, width)]
            rows = [self._styled(line) for line in [Text(), rule, *wrapped][: height * 2 // 3]]
            output += [_INDEX * len(rows), _UP * len(rows), _SAVE, *(f"\r{_DOWN}{row}" for row in rows), _RESTORE]
        elif not with_status:
            output += ["\r", _ERASE_BELOW]  # Whatever is printed next starts clear of an echoed ^C.
        self._write("".join(output))

    def _rows(self, entry: TranscriptLine, width: int) -> list[str]:
        # An address or a path may need the margin's room to stay in one piece.
        if width < NARROW or any(len(word) > width - MARGIN for word in entry.text.split()):
            text = Text.assemble((entry.label and f"{entry.label}: ", "bold"), (entry.text, entry.style))
            return [self._styled(line) for line in text.wrap(self._console, width)]
        lines = Text(entry.text, entry.style).wrap(self._console, width - MARGIN)
        labels = [entry.label] + [""] * (len(lines) - 1)
        return [
            self._styled(Text.assemble((f"{label:{MARGIN}}", label and (entry.style or "bold")), line))
            for label, line in zip(labels, lines, strict=True)
        ]

    def _packed(self, parts: list[Text], width: int) -> list[Text]:
        """Side by side as far as they fit, so that a name stays with its score."""
        lines = [parts[0]]
        for part in parts[1:]:
            if lines[-1].cell_len + 2 + part.cell_len <= width:
                lines[-1] = Text("  ").join([lines[-1], part])
            else:
                lines.append(part)
        return [row for line in lines for row in line.wrap(self._console, width)]

    def _styled(self, line: Text) -> str:
        with self._console.capture() as capture:
            self._console.print(line, end="", soft_wrap=True)
        return capture.get()

    def _size(self) -> tuple[int, int]:
        with contextlib.suppress(OSError, ValueError):
            columns, rows = os.get_terminal_size(self._stream.fileno())
            if columns and rows:
                return columns, rows
        return 80, 24

    def _write(self, text: str) -> None:
        # The game is played aloud, and goes on if the window or the pipe has closed.
        with contextlib.suppress(OSError, ValueError):
            self._stream.write(text)
            self._stream.flush()


def _takes_escapes(stream: TextIO) -> bool:
    if not stream.isatty() or os.environ.get("TERM") in ("dumb", "unknown"):
        return False
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        # The older console obeys escapes only when asked to, and before Windows 10 not at all.
        virtual_terminal_processing = 4
        kernel, mode = ctypes.windll.kernel32, ctypes.c_ulong()
        handle = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno()))
        return bool(
            kernel.GetConsoleMode(handle, ctypes.byref(mode))
            and kernel.SetConsoleMode(handle, mode.value | virtual_terminal_processing)
        )
    return True
