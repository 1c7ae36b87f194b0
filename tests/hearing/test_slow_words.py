"""A ruling that falls due while the recogniser is still busy."""

import shutil
import subprocess
import threading
import time

import pytest

from benchmarks.rooms import read
from facilitator.hearing.ear import Ear
from facilitator.hearing.recognisers.engines import SHELF
from facilitator.hearing.recognisers.protocol import Transcript
from facilitator.loop.loop import WORDS_PATIENCE_S
from facilitator.room.protocol import Audio
from tests.table import play

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not shutil.which("flite"), reason="needs flite")]


class Busy:
    def __init__(self):
        self.free = threading.Event()

    def transcribe(self, samples, hints):
        self.free.wait()
        return Transcript()


@pytest.fixture
def busy(monkeypatch):
    monkeypatch.setattr(SHELF, "get", lambda _: recogniser)
    yield (recogniser := Busy())
    recogniser.free.set()


@pytest.fixture
def table(busy, tmp_path):
    """The clock has just run out on Ann, who was talking."""
    table = play("improv", practice=1, timer=5)
    table.loop.ear = Ear("whisper", inline=False, remark=print)
    table.settle()
    subprocess.run(["flite", "-voice", "rms", "-t", "we drove down to the river " * 5, "-o", tmp_path / "a.wav"])
    story = read(tmp_path / "a.wav")
    for at in range(0, len(story), 1600):
        if not table.loop.conversation.referee.wants_words:
            table.take(Audio(story[at : at + 1600]))
    assert table.loop.conversation.referee.wants_words and not table.ejections
    yield table
    busy.free.set()
    table.loop.close()


def test_the_ruling_comes_with_the_words(table, busy):
    table.wait(1)
    assert table.loop.conversation.referee.wants_words
    busy.free.set()
    deadline = time.monotonic() + 20
    while table.loop.conversation.referee.wants_words and time.monotonic() < deadline:
        table.take(None)
    assert table.ejections == [("Ann", "timer")]


def test_without_the_words_the_table_is_asked(table):
    table.wait(WORDS_PATIENCE_S + 0.2)
    assert (table.asking, table.ejections) == ("floor", [])
