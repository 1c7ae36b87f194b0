"""The one file that holds the league, the lines heard, the table's cards and the cards seen."""

import json
import shutil
import signal
import sqlite3
import stat
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

from facilitator.host.league import standings
from facilitator.plumbing import paths
from facilitator.plumbing.errors import FacilitatorError
from facilitator.rules.regulars import OwnCard
from facilitator.store import database
from facilitator.store.memory import MemoryFile
from facilitator.views.events import Standing
from tests.regulars import DAY, game, set_clock

HERE = Path(__file__).parent
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions, limits or signals")
WRITER = """
import sys
from facilitator.store.memory import MemoryFile
from tests.regulars import game
memory = MemoryFile.open()
for _ in range(int(sys.argv[2])):
    memory.keep(game(sys.argv[1]))
    print(flush=True)
"""


def file():
    return paths.data_dir() / "memory.db"


def wins(memory=None):
    league = (memory or MemoryFile.open()).tonight().league
    return {each.name: each.wins for each in standings(league, league.players) if each.wins}


def run(*statements):
    with closing(sqlite3.connect(file())) as connection, connection:
        for statement in statements:
            connection.execute(statement)


def writer(winner, games):
    command = [sys.executable, "-c", WRITER, winner, str(games)]
    return subprocess.Popen(command, cwd=HERE.parents[1], stdout=subprocess.PIPE)


def test_reading_makes_no_file():
    memory = MemoryFile.open()
    assert (wins(memory), memory.cards(), memory.seen()) == ({}, (), {})
    assert list(paths.data_dir().iterdir()) == []


@posix
def test_it_is_one_file_that_only_its_owner_can_read():
    MemoryFile.open().keep(game("Ann"))
    assert [(path, stat.S_IMODE(path.stat().st_mode)) for path in paths.data_dir().iterdir()] == [(file(), 0o600)]


def test_an_evening_outlasts_the_program_and_ends_with_a_long_break(monkeypatch):
    set_clock(monkeypatch, 0)
    MemoryFile.open().keep_lines(["a", "b"])
    for hours in (3, 6):  # Past midnight.
        set_clock(monkeypatch, hours / 24)
        MemoryFile.open().keep(game("Ann"))
    tonight = MemoryFile.open().tonight()
    assert (tonight.used, {each.days_ago for each in tonight.league.results}) == (["a", "b"], {None})
    set_clock(monkeypatch, 7)
    MemoryFile.open().keep_lines(["a"])
    set_clock(monkeypatch, 14)
    tonight = MemoryFile.open().tonight()
    assert (tonight.used, tonight.earlier) == ([], ["b", "a"])
    assert {each.days_ago for each in tonight.league.results} == {14}


def test_two_copies_keep_each_others_games_lines_and_cards():
    one, other = MemoryFile.open(), MemoryFile.open()
    for memory, name in ((one, "Ann"), (other, "Ben")):
        memory.keep(game(name))
        memory.keep(OwnCard("nouns", name, 901))
        memory.keep_lines([name])
        memory.keep_seen([("nouns", name)], 1)
    assert wins(one) == {"Ann": 1, "Ben": 1}
    assert [card.text for card in one.cards()] == one.tonight().used == ["Ann", "Ben"]
    assert len(one.seen()) == 2


@pytest.mark.slow
def test_programs_that_write_at_once_lose_nothing():
    for program in [writer(name, 25) for name in ("Ann", "Ben", "Cy")]:
        program.communicate()
    assert wins() == {"Ann": 25, "Ben": 25, "Cy": 25}


@posix
@pytest.mark.slow
def test_a_kill_leaves_only_whole_games():
    for written in (1, 5, 9):
        with writer("Ann", 10**6) as program:
            for _ in range(written):
                program.stdout.readline()
            program.send_signal(signal.SIGKILL)
    league = MemoryFile.open(strict=True).tonight().league
    assert len(league.of("Ann")) == len(league.of("Di")) >= 15


@posix
def test_a_full_disk_costs_nothing_once_there_is_room_again(capsys):
    import resource

    memory = MemoryFile.open()
    memory.keep(game("Ann"))
    before, limits = file().read_bytes(), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (5000, limits[1]))
    try:
        memory.keep(game("Ben"))
        memory.keep(game("Ben"))
        assert wins(memory) == {"Ann": 1, "Ben": 2}
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert file().read_bytes() == before
    assert capsys.readouterr().err.count("may not be remembered") == 1
    memory.keep(game("Cy"))
    assert wins() == {"Ann": 1, "Ben": 2, "Cy": 1}


def test_a_file_that_something_else_has_locked_is_written_later(monkeypatch):
    monkeypatch.setattr(database, "PATIENCE_S", 0.01)
    memory = MemoryFile.open()
    memory.keep(game("Ann"))
    with closing(sqlite3.connect(file())) as other:
        other.execute("BEGIN EXCLUSIVE")
        memory.keep(game("Ben"))
        assert wins(memory) == {"Ben": 1}
    memory.keep_lines([])
    assert wins() == {"Ann": 1, "Ben": 1}


DAMAGE = {
    "not a database": lambda: file().write_bytes(b"who won? " * 500),
    "cut short": lambda: file().write_bytes(file().read_bytes()[:9000]),
    "a bad page": lambda: file().write_bytes((data := file().read_bytes())[:8192] + bytes(4096) + data[12288:]),
    "newer": lambda: run("UPDATE format SET version = 2"),
    "another program's": lambda: run("DROP TABLE format"),
    "a slip by hand": lambda: run("PRAGMA ignore_check_constraints = ON", "UPDATE results SET at = 'Friday'"),
    "a table gone": lambda: run("DROP TABLE results"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_file_that_cannot_be_used_is_left_alone_and_the_evening_goes_on(damage, capsys):
    MemoryFile.open().keep(game("Ann"))
    DAMAGE[damage]()
    before, memory = file().read_bytes(), MemoryFile.open()
    memory.keep(game("Ben"))
    memory.keep_seen([("nouns", "Fig")], 1)
    assert (wins(memory), memory.seen()) == ({"Ben": 1}, {("nouns", "fig"): 1})
    assert file().read_bytes() == before
    assert capsys.readouterr().err.count("memory.db") == 1
    with pytest.raises(FacilitatorError, match="newer" if damage == "newer" else "left as it is"):
        MemoryFile.open(strict=True).tonight()


def test_with_nowhere_to_write_it_remembers_for_the_evening():
    file().mkdir()
    (memory := MemoryFile.open()).keep(game("Ann"))
    assert wins(memory) == {"Ann": 1}


def test_the_released_files_are_taken_in_whole_and_once(monkeypatch):
    samples = {"history.json": "history-49b1ee1.json", "evening.json": "evening-a38c1ec.json"}
    history, evening = (json.loads((HERE / sample).read_bytes()) for sample in samples.values())
    monkeypatch.setattr(time, "time", lambda: evening["at"] + 600)
    for _ in range(2):  # The second time is as after a kill, before the old files had been put aside.
        for name, sample in samples.items():
            shutil.copy(HERE / sample, paths.data_dir() / name)
        memory = MemoryFile.open()
    assert memory.seen() == {(d, text): n for d, cards in history["seen"].items() for text, n in cards.items()}
    tonight = MemoryFile.open().tonight()
    assert tonight.standings(("Zoë", "Ben", "Cy")) == tuple(Standing(name, 1, 2) for name in ("Zoë", "Ben", "Cy"))
    assert set(tonight.used) == set(evening["tonight"]["used"])
    assert tonight.earlier == [line for line in evening["tonight"]["earlier"] if line not in tonight.used]
    assert {path.name for path in paths.data_dir().iterdir()} == {"memory.db", "history.old.json", "evening.old.json"}
    monkeypatch.setattr(time, "time", lambda: evening["at"] + 7 * DAY)
    assert {each.days_ago for each in MemoryFile.open().tonight().league.results} == {7}
    file().unlink()
    assert wins() == {}


def test_the_first_sample_of_a_history_still_reads():
    shutil.copy(HERE.parent / "cards" / "samples" / "history-v1.json", paths.data_dir() / "history.json")
    assert MemoryFile.open().seen() == {("nouns", "apple"): 2, ("nouns", "crème brûlée"): 1}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("one", ["1", "1.0", '"1"'])
def test_an_old_file_that_an_editor_saved_still_counts(encoding, one):
    text = f'{{"version": {one},\r\n "seen": {{"nouns": {{"café": {one}}}}}}}'
    (paths.data_dir() / "history.json").write_text(text, encoding=encoding)
    assert MemoryFile.open().seen() == {("nouns", "café"): 1}


@pytest.mark.parametrize("name", ["history.json", "evening.json"])
@pytest.mark.parametrize("damage", [b"", b"\xff\0", b'{"version": 1, "se', b"[]", b'{"version": 2, "seen": {}}'])
def test_an_old_file_that_cannot_be_read_is_named_and_left(name, damage, capsys):
    (paths.data_dir() / name).write_bytes(damage)
    assert wins() == {}
    assert (paths.data_dir() / name).read_bytes() == damage
    assert name in capsys.readouterr().err


def test_an_old_file_stays_until_it_is_safely_in():
    shutil.copy(HERE / "evening-a38c1ec.json", paths.data_dir() / "evening.json")
    file().write_bytes(b"not a database, but long enough to be looked at as one" * 9)
    assert len(wins()) == 3
    assert (paths.data_dir() / "evening.json").exists()
