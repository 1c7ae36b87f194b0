"""`facilitator league`, and the table's own cards from the command line."""

import csv
import json
import shutil
from pathlib import Path

import pytest

from facilitator.cli.main import run
from facilitator.plumbing import paths
from facilitator.plumbing.errors import BadInput
from facilitator.rules.regulars import OwnCard
from facilitator.store.memory import MemoryFile
from tests.regulars import game, set_clock

SAMPLES = Path(__file__).parents[1] / "store"


@pytest.fixture
def output(capsys):
    def output(*args):
        assert run(list(map(str, args))) == 0
        return capsys.readouterr().out

    return output


def rows(text):
    return [line.split() for line in text.splitlines()[1:]]


def listed(output, *args):
    return {
        card["number"]: card["text"] for card in map(json.loads, output("cards", "list", *args, "--json").splitlines())
    }


def keep(*things):
    for thing in things:
        MemoryFile.open().keep(thing)


def test_the_league_is_printed_best_first(output):
    assert output("league") == "No game has been finished yet.\n"
    players = ("Ann", "[b]Ben")
    keep(game("Ann", players=players, score=9), *[game("[b]Ben", players=players, kind="improv", score=700)] * 2)
    assert rows(output("league")) == [["[b]Ben", "2", "3", "2", "1", "700"], ["Ann", "1", "3", "0", "9", "1"]]


def test_an_export_holds_no_formula_and_replaces_no_file(output, tmp_path, monkeypatch):
    set_clock(monkeypatch, 0)
    keep(game("Zoë", players=("Zoë", "=SUM(A1)", "@a", "-b", "+c", 'd,"e"', "f;=1+g")))
    output("league", "export", path := tmp_path / "league.csv")
    header, *results = csv.reader(path.read_text(encoding="utf-8-sig").splitlines())
    assert dict(zip(header, results[0], strict=True)) == {
        "number": "1", "finished": "2027-01-08 20:00:00", "game": "grumpy", "player": "Zoë", "won": "1", "score": "5",
    }  # fmt: skip
    assert [row[3] for row in results[1:]] == ["'=SUM(A1)", "'@a", "'-b", "'+c", 'd,"e"', "f;'=1+g"]
    assert output("league", "export") == path.read_text(encoding="utf-8-sig")
    with pytest.raises(BadInput, match="exists"):
        run(["league", "export", str(path)])


def test_a_player_is_forgotten_under_every_name_and_leaves_no_trace_in_the_data_folder(output):
    shutil.copy(SAMPLES / "evening-a38c1ec.json", paths.data_dir() / "evening.json")
    keep(*[game("Zebedee", players=("Zebedee", "Ben"), Zebedee="Zoë")] * 60, {"Zoë": 2, "Ben": 1})
    keep(OwnCard("statements", "Zebedee's parking", 901), OwnCard("statements", "Fog", 902))
    MemoryFile.open().keep_seen([("statements", "Zebedee's parking")], 1)
    assert "Zebedee's parking" in output("league", "forget", "ZOE")
    [file] = paths.data_dir().iterdir()
    assert b"ebedee" not in file.read_bytes() and "Zoë".encode() not in file.read_bytes()
    memory = MemoryFile.open()
    assert (len(memory.tonight().league.of("Ben")), memory.settings("extra time")) == (62, {"Ben": 1})
    assert [card.text for card in memory.cards()] == ["Fog"]
    with pytest.raises(BadInput, match="not in the league, which has Ben, Cy"):
        run(["league", "forget", "Zebedee"])


def test_two_names_are_made_one_unless_they_have_played_each_other(output):
    keep(game("Jon", players=("Jon", "Ann")), game("John", players=("John", "Ann")))
    with pytest.raises(BadInput, match="not one person"):
        run(["league", "rename", "jon", "Ann"])
    output("league", "rename", "jon", "John")
    assert [row[:3] for row in rows(output("league"))] == [["John", "2", "2"], ["Ann", "0", "2"]]


def test_cards_are_added_retired_listed_and_put_back(output):
    bundled = listed(output, "statements")
    output("cards", "add", "statements", "Ben's", "parking")
    output("cards", "retire", "statements", 14)
    assert output("cards", "ours").splitlines() == [
        "statements, added as 901: Ben's parking",
        f"statements, retired: {bundled[14]}",
    ]
    assert listed(output, "statements").items() ^ bundled.items() == {(901, "Ben's parking"), (14, bundled[14])}
    assert 901 in listed(output, "statements", "--easy")
    output("cards", "remove", "statements", 901)
    output("cards", "restore", "statements", bundled[14].upper())
    assert (listed(output, "statements"), MemoryFile.open().cards()) == (bundled, ())


@pytest.mark.parametrize(
    "args", ["add nouns ...", f"add nouns {'x' * 201}", "retire nouns 999", "remove nouns 1", "restore nouns pizza"]
)
def test_a_change_that_makes_no_sense_is_refused(args):
    with pytest.raises(BadInput):
        run(["cards", *args.split()])
    assert MemoryFile.open().cards() == ()


def test_the_first_format_still_opens(output):
    shutil.copy(SAMPLES / "memory-v1.db", paths.data_dir() / "memory.db")
    assert rows(output("league")) == rows("\nAnn 3 5 0 6 650\nBen 1 5 0 7 500\nCy 1 5 1 7 500\nZoë 0 1 0 3")
    assert output("cards", "ours").splitlines() == [
        "statements, added as 901: Ben's parking",
        "statements, retired: Fun size candy bars",
        "nouns, added as 901: kumquat",
    ]
    memory = MemoryFile.open(strict=True)
    assert [memory.settings(name) for name in ("louder", "faster", "extra time")] == [{"": 1}, {"": -1}, {"Cy": 2}]
    assert (len(memory.seen()), len(memory.read("SELECT * FROM lines"))) == (46, 18)
