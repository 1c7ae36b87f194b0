"""Branches for other systems, as far as they can be followed on this one."""

import os
import shlex
import subprocess
import sys
from types import SimpleNamespace

import pytest

from facilitator.plumbing import disk
from facilitator.speaking import sapi
from facilitator.store import saves


@pytest.mark.parametrize("refused", [False, True])
def test_macos_flushes_the_drive_or_else_what_it_can(monkeypatch, refused):
    calls = []

    def fcntl(descriptor, command):
        calls.append(command)
        if refused:
            raise OSError("not supported")

    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=fcntl, F_FULLFSYNC="full"))
    monkeypatch.setattr(disk, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(disk, "os", SimpleNamespace(fsync=lambda _: calls.append("plain")))
    disk.sync(0)
    assert calls == ["full", "plain"][: 1 + refused]


def test_every_tenth_of_a_change_in_rate_is_heard_on_windows():
    assert [sapi.step(rate) for rate in (0.5, 0.8, 0.9, 1, 1.1, 1.2, 2)] == [-6, -2, -1, 0, 1, 2, 6]


# Like the real one, it writes a module at first use and imports whatever it finds there.
COMTYPES = """
import pathlib, time
from unittest.mock import MagicMock

def CreateObject(name):
    module = pathlib.Path(__file__).with_name("SpeechLib")
    if not module.exists():
        module.touch(exist_ok=False)
        time.sleep(1)
        module.write_text("whole")
    assert module.read_text() == "whole"
    return MagicMock()
"""


def test_two_workers_may_be_the_first_to_use_windows_voice(tmp_path):
    (tmp_path / "comtypes").mkdir()
    (tmp_path / "comtypes" / "__init__.py").touch()
    (tmp_path / "comtypes" / "client.py").write_text(COMTYPES)
    command = [sys.executable, "-c", "from facilitator.speaking import sapi; sapi.save('Hello', 'line.wav', 1)"]
    workers = [subprocess.Popen(command, cwd=tmp_path) for _ in range(2)]
    assert [worker.wait() for worker in workers] == [0, 0]


@pytest.mark.parametrize("name", ["game.jsonl", "Zoë's games & more.jsonl", "$HOME"])
def test_the_path_to_resume_can_be_pasted(monkeypatch, name):
    monkeypatch.setattr(saves, "sys", SimpleNamespace(platform="darwin"))
    assert shlex.split(saves.as_typed(name)) == [name]
    monkeypatch.setattr(saves, "sys", SimpleNamespace(platform="win32"))
    assert saves.as_typed(name) == (name if name == "game.jsonl" else f'"{name}"')


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_piped_typing_is_read_whatever_the_code_page(encoding):
    code = (
        "import queue; from facilitator.room.live.keyboard import read_keyboard;"
        "read_keyboard(inbox := queue.SimpleQueue()); print(ascii(inbox.get().text))"
    )
    env = os.environ | {"PYTHONIOENCODING": "cp1252"}
    shown = subprocess.check_output([sys.executable, "-c", code], input="Zoë\r\n".encode(encoding), env=env)
    assert shown.strip() == rb"'Zo\xeb'"


def test_a_listing_saved_to_a_file_keeps_every_letter(tmp_path):
    (tmp_path / "nouns.txt").write_text("Łódź 冷", encoding="utf-8")
    command = [sys.executable, "-m", "facilitator", "cards", "list", "nouns", "--decks", tmp_path]
    env = os.environ | {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    assert subprocess.check_output(command, env=env).decode().strip() == "1. Łódź 冷"
