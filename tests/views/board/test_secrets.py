"""Whatever happens to the table, a guest's nouns reach no other page."""

import itertools
import json
import re
from collections import defaultdict
from queue import SimpleQueue
from random import Random

import pytest

from facilitator.rules.table import Joined, Renamed
from facilitator.views.board.address import Address
from facilitator.views.board.state import BoardState
from tests.table import PLAYERS, play, resume

NAMES = (*PLAYERS, "Ed", "Flo", "Gus", "Hal", "Ivy", "Kit", "Pam", "Ruth")


def nouns(sent):
    return set(re.findall(r"thing\w{3}", json.dumps(sent)))


class Party:
    """Everyone picks their name as soon as they are seated. Who is who is worked out here, from the saved moves."""

    def __init__(self, folder):
        codes = map("".join, itertools.product("bdfgklmnpt", "aeiou", "bdkp"))
        (folder / "nouns.txt").write_text("\n".join(f"thing{code}" for code in codes))
        self.save, self.address = folder / "game.jsonl", Address(None, 0)
        self.phones, self.holders = {}, defaultdict(set)
        self.open(play("improv", rounds=(1, 2), voices=False, screen=True, decks=str(folder), save=self.save))
        self.say()

    def open(self, table):
        self.table, self.board, self.shown = table, BoardState(SimpleQueue(), self.address), 0
        self.board.guests.game, self.board.guests.welcome = str(self.save), True

    def resume(self):
        self.table.journal.close()
        self.open(resume(self.save))
        self.say()

    @property
    def people(self):
        """By the name that each has now."""
        people = {name: name for name in PLAYERS}
        for fact in (fact for entry in self.table.host.ledger.entries for fact in entry.facts):
            if isinstance(fact, Joined):
                people[fact.player] = f"{fact.player} the latecomer"
            elif isinstance(fact, Renamed):
                people[fact.name] = people.pop(fact.player)
        return people

    def say(self, *requests):
        for request in requests:
            self.table.say(f"Referee, {request}")
            if self.table.asking == "confirm":
                self.table.say("yes")
        people, round = self.people, self.table.host.state.round
        for name, person in people.items():
            for noun in round.hand(name).dealt:
                self.holders[noun].add(person)

        # Every moment on the way, as a page that has just opened would see it.
        for event in self.table.events[self.shown :]:
            self.board.show(event, 0)
            for person, key in (*self.phones.items(), ("the TV", "")):
                for noun in nouns(self.board.since(0, key)):
                    assert person in self.holders[noun] or not self.holders[noun] <= self.phones.keys(), event
        self.shown = len(self.table.events)

        for name, person in people.items():
            if person not in self.phones:
                self.phones[person] = f"{len(self.phones):032x}"
                self.board.seat(self.phones[person], name)
        for person, key in self.phones.items():
            name = next((name for name in people if people[name] == person), None)
            sent = self.board.since(0, key)[1]
            hand = set(round.hand(name).dealt) if name in round.survivors else set()
            assert (sent["own"]["player"], nouns(sent["own"])) == (name, hand)
            assert nouns(sent["tableau"]) <= hand


@pytest.fixture
def party(tmp_path, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _: None)
    party = Party(tmp_path)
    party.table.settle()
    yield party
    party.table.journal.close()


def test_an_undo_over_a_rename_and_a_join(party):
    party.say("change Ann's name to Pam", "Ed is joining")
    assert party.table.host.state.players == ("Pam", "Ben", "Cy", "Di", "Ed")
    party.say("undo two")
    assert (party.table.host.state.players, party.table.host.floor) == (PLAYERS, "Ann")


def test_the_phone_of_an_undone_join_does_not_get_the_next_newcomer(party):
    for request in ("Ed is joining", "undo", "Flo is joining"):
        party.say(request)
    assert party.table.host.state.round.hand("Flo").dealt


@pytest.mark.parametrize("seed", range(10))
def test_any_run_of_changes(party, seed):
    rng = Random(seed)
    to_come = rng.sample(NAMES, len(NAMES))
    for _ in range(30):
        players = party.table.host.state.players
        player, free = rng.choice(players), [name for name in NAMES if name not in players]
        match rng.choice(["rename", "rename", "join", "join", "undo", "undo", "redo", "resume", "play", "play"]):
            case "rename":
                party.say(f"change {player}'s name to {rng.choice(free)}")
            case "join" if newcomer := next((name for name in to_come if name in free), None):
                to_come.remove(newcomer)
                party.say(f"{newcomer} is joining after {player}")
            case "undo":
                party.say(rng.choice(["undo", "undo two", "undo three"]))
            case "redo":
                party.say("redo")
            case "resume":
                party.resume()
            case _:
                party.table.settle()
                party.say(rng.choice([f"over to {player}", f"what are {player}'s nouns"]))
    assert len(party.phones) > len(PLAYERS)
