"""The terminal view: piped, and on a real screen in tmux."""

import io
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import pytest

from facilitator.games.improv.events import Buzzer, Ejected, Floor
from facilitator.views import events
from facilitator.views.board.sharing import qr
from facilitator.views.terminal import Terminal
from tests.views.phases import FOUR, phases

SCENE = phases(FOUR)["scene"]
DRIVER = """
import sys, threading
from facilitator.views.events import *
from facilitator.views.terminal import Terminal
from tests.views.phases import FOUR, phases

terminal = Terminal()
def echo():
    for line in sys.stdin:
        terminal.show(Heard(line.strip().upper()), 0)
threading.Thread(target=echo, daemon=True).start()
for line in open(sys.argv[1], encoding="utf-8"):
    for event in eval(line):
        terminal.show(event, 0)
"""


def piped(*shown, encoding="utf-8"):
    stream = io.TextIOWrapper(io.BytesIO(), encoding=encoding, newline="")
    terminal = Terminal(stream)
    for event in shown:
        terminal.show(event, 0)
    terminal.close()
    return stream.buffer.getvalue().decode(encoding)


def test_piped_it_is_a_plain_transcript():
    ending = (Buzzer(), Ejected("Ann", "timer"), events.Scores({"Ann": 450, "Ben": 550}))
    assert piped(Floor("Ann"), *SCENE, *SCENE[:3], *ending, events.Finished(("Ben",), {})).splitlines() == [
        "Floor   Ann",
        "Nouns   canoe, trombone, lighthouse, pickle, wheelbarrow",
        "Host    Ann, go!",
        "Heard   so I hid it in the canoe",
        "Clock   Buzzer!",
        "Out     Ann: caught by the buzzer",
        "Scores  Ann $450 · Ben $550",
        "Winner  Ben",
    ]


def test_a_shortfall_is_shown_once():
    tableau = events.Tableau(checklist=events.Checklist(note="Ann used 2 of 3 nouns."))
    assert piped(tableau, replace(tableau, paused=True)).strip() == "Ann used 2 of 3 nouns."


def test_text_cannot_command_the_terminal():
    assert piped(events.Said("a\x1b[2J\x9b\x07\r\nb\u202ec [red]d")) == "Host    a [2J    bc [red]d\n"


@pytest.mark.parametrize(
    ("encoding", "shown"), [("ascii", '"Zoe" ? ?'), ("cp1252", "“Zoë” ? ?"), ("utf-8", "“Zoë” 李 ?")]
)
def test_any_encoding_shows_what_it_can(encoding, shown):
    assert piped(events.Said("“Zoë” 李 \udcff"), encoding=encoding) == f"Host    {shown}\n"


def test_a_qr_code_is_drawn_whole_or_not_at_all():
    code = qr("http://127.0.0.1:1/secret/")
    assert [line[8:] for line in piped(events.Notice(code)).splitlines()] == code.splitlines()
    assert piped(events.Notice(code), encoding="cp1252") == ""


def test_a_closed_pipe_does_not_stop_the_game():
    reader, writer = os.pipe()
    os.close(reader)
    with io.TextIOWrapper(io.FileIO(writer, "w"), write_through=True) as stream:
        Terminal(stream).show(events.Said("Anyone there?"), 0)


class Screen:
    """A tmux server of the test's own, whose one window shows the events that it is sent."""

    def __init__(self, folder, columns, variables):
        self._socket = folder / "tmux"
        os.mkfifo(folder / "events")
        program = ["env", *variables, sys.executable, "-c", DRIVER, folder / "events"]
        then_wait = ["sh", "-c", '"$@"; echo gone; exec cat', "sh", *program]
        self.tmux("new-session", "-d", "-x", columns, "-y", 20, "-c", Path(__file__).parents[2], *then_wait)
        self.events = (folder / "events").open("w", encoding="utf-8")

    def tmux(self, *arguments):
        command = ["tmux", "-u", "-f", os.devnull, "-S", self._socket, *map(str, arguments)]
        return subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout

    def send(self, expression):
        print(expression, file=self.events, flush=True)

    def showing(self, text, *flags):
        """The window and its scrollback, once they hold this text and have stopped changing."""
        deadline, before = time.monotonic() + 30, None
        while text not in (now := self.tmux("capture-pane", "-p", "-S", "-", *flags)) or now != before:
            assert time.monotonic() < deadline, now
            before = now
            time.sleep(0.1)
        return now.rstrip().splitlines()


@pytest.fixture
def screen():
    if not shutil.which("tmux"):
        pytest.skip("needs tmux")
    screens = []
    with tempfile.TemporaryDirectory() as folder:  # pytest's own folders can be too long a path for a socket.

        def screen(columns, *variables):
            screens.append(Screen(Path(folder), columns, ("PYTHONIOENCODING=utf-8", *variables)))
            return screens[-1]

        yield screen
        for each in screens:
            each.events.close()
            each.tmux("kill-server")


def test_a_half_typed_line_survives_a_scrolling_transcript(screen):
    window = screen(80)
    window.send("phases(FOUR)['scene']")
    window.showing("Pot: $200")
    window.tmux("send-keys", "-l", "two grx")
    window.showing("two grx")
    window.send("[Said(f'Line {n}.') for n in range(40)] + [Clock(9, 60, True)]")
    window.showing(" 9 s")
    window.tmux("send-keys", "BSpace", "eens")
    rows = window.showing("two greens")
    assert rows[2:44] == [*(f"Host    Line {n}." for n in range(40)), "two greens", ""]
    assert rows[44].startswith("── Round 2 of 5 · Identity Crisis")
    assert rows[45:] == [
        " 9 s ██░░░░░░░░  Ann has the floor",
        "[✓] canoe  [ ] trombone  [ ] lighthouse  [✓] pickle  [ ] wheelbarrow",
        "Pot: $200  Play it: like a pirate",
        "Ann $450  Ben $1250  Cy $0 (out)  Di $100",
    ]
    window.tmux("send-keys", "Enter")
    window.showing("TWO GREENS")
    window.events.close()
    assert window.showing("gone")[41:] == ["Host    Line 39.", "two greens", "Heard   TWO GREENS", "gone"]


def test_a_narrow_ascii_window_with_no_colour_loses_nothing(screen):
    window = screen(28, "PYTHONIOENCODING=ascii", "NO_COLOR=1")
    window.send("phases(FOUR)['scene'] + [Said('Zoë, [red]it\\x1b[2J is your turn to name a wager.')]")
    rows = window.showing("wager.")
    assert "Host: Zoe, [red]it [2J is your turn to name a wager." in " ".join(rows)
    assert "[+] canoe  [ ] trombone" in rows
    assert "Cy $0 (out)  Di $100" in rows
    assert not re.search(r"[\[;]3[0-8]m", "".join(window.showing("wager.", "-e")))


def test_pieces_of_unbroken_talk_are_joined_into_lines():
    stream = io.StringIO()
    terminal = Terminal(stream)
    for event in (
        events.Heard("so I hid", False),
        events.Heard("the canoe.", False),
        events.Heard("Then it", False),
        events.Said("Time!"),
    ):
        terminal.show(event, 0)
    assert stream.getvalue().splitlines() == ["Heard   so I hid the canoe.", "Heard   Then it", "Host    Time!"]
