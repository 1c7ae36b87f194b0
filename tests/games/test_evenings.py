"""Random evenings in words, through the whole host: nothing gets stuck, and the save and the recording agree."""

from contextlib import closing
from dataclasses import replace
from random import Random

import msgspec
import pytest

from facilitator.cli.session import host_game, lay_table, new_game, recorded_table
from facilitator.games.catalogue import make_plan, question_kinds
from facilitator.host.inputs import Equipment
from facilitator.loop.loop import Loop
from facilitator.room.protocol import Typed
from facilitator.room.tape.recording.recorder import Recorder
from facilitator.room.tape.recording.session import Session, read_session
from facilitator.room.tape.rooms import Tape
from facilitator.room.tape.source import open_tape
from facilitator.rules.shape import Over
from facilitator.store.journal import Journal, peek
from tests.games.improv.test_improv import sensible
from tests.table import PLAYERS

NAMES = ("Ed", "Flo", "Gus", "Hal", "Ivy", "Kit", "Ann")
ROUNDS = {"grumpy": (4,), "improv": (1, 2, 4, 5)}


def request(rng, state):
    player, name = rng.choice(state.players), rng.choice(NAMES)
    requests = {
        f"{player} is leaving": 6,
        f"{rng.choice(state.away or [player])} is back": 6,
        f"{name} is joining after {player}": 2,
        f"call {player} {name}": 2,
        f"{player} has {rng.choice([0, 20, 800])} dollars": 2,
        f"{player} is out": 2,
        f"{player} voted {rng.choice('ABC')}": 2,
        "skip this round": 1,
        "last round": 0.3,
        "finish the game": 0.2,
        **dict.fromkeys(["I give up", "I'm off", "what are my nouns", "monkey wrench", "challenge", "pause"], 1),
        **dict.fromkeys(["undo", "redo", "undo two", "score", "repeat"], 1.5),
    }
    return rng.choices(list(requests), list(requests.values()))[0]


class Guests:
    """They type at whatever host the loop has, with changes for a while and then only sense."""

    def __init__(self, rng, decks):
        self.rng, self.decks = rng, decks

    def inputs(self):
        for turn in range(1500):
            self.host = host = self.loop.host
            if turn < 120 and self.rng.random() < 0.35:
                words = f"Referee, {request(self.rng, host.state)}"
            elif host.paused and not host.asked:
                words = "Referee, resume"
            elif host.question and host.question.kind == "confirm" and turn < 120:
                words = self.rng.choice(["yes", "no"])
            else:
                words = sensible(self, self.rng)
            yield Typed(words, None, 0.4 * len(words.split()))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("game", ROUNDS)
def test_an_evening_ends_and_its_save_and_recording_give_the_same_game(game, seed, tmp_path, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _: None)
    options = {"rounds": ROUNDS[game], "timer": 5, "cards": "table" if seed % 3 == 2 else "app"}
    table = lay_table(new_game(make_plan({"game": game, "players": PLAYERS, **options})), seed)
    guests = Guests(Random(seed), table.decks)
    session = Session(msgspec.to_builtins(table.plan), table.decks)
    with (
        closing(Journal.create(tmp_path / "game.jsonl", table.plan)) as journal,
        closing(Recorder(Tape(guests.inputs()), tmp_path / "tape", session)) as room,
        closing(Loop(room, [], "whisper", live=False)) as guests.loop,
    ):
        guests.loop.equipment = lambda: Equipment(bool(seed % 2), None)
        live = host_game(guests.loop, replace(table, journal=journal))
    assert isinstance(live.ledger.step, Over)
    assert peek(journal.path).states == live.ledger.states
    folder = str(tmp_path / "tape")
    with closing(open_tape(folder, question_kinds())) as room, closing(Loop(room, [], "whisper", live=False)) as loop:
        assert host_game(loop, recorded_table(read_session(folder), {})).state == live.state
