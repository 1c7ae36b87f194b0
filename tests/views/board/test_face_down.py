"""What lies face down on a phone reaches nobody else.

The same random game is played twice, with other secrets on one phone. Whatever anyone else is given must be the same
in both, until one of those secrets is turned over. So no list of places to look is needed.
"""

import json
from dataclasses import replace
from queue import SimpleQueue
from random import Random
from types import SimpleNamespace

import pytest

from facilitator.host.character.tonight import Tonight
from facilitator.views import events
from facilitator.views.board import state
from facilitator.views.board.address import Address
from facilitator.views.board.taps import Refused
from facilitator.views.terminal_text import TerminalText
from tests.table import play, resume

KEYS = {"Ann": "a" * 32, "Ben": "b" * 32, "Cy": "c" * 32}
"""Di has cardboard. It is Ann's secrets that differ."""
FRIEND = "f" * 32
REQUESTS = (
    *("undo", "undo", "undo two", "redo", "pause", "resume", "resume", "resume", "repeat", "score", "new card"),
    *("Ben is sitting out", "Ben is back", "Cy is pronounced Sigh", "what did Ann vote?", "what tokens has Ann used?"),
)


class Game:
    def __init__(self, game, save, seed, other):
        self.rng, self.save, self.other, self.address = Random(seed), save, other, Address(None, 0)
        self.from_round = self.rng.randrange(2, 8)
        """In Grumpy Old Men only her tokens differ before it. In improv, if it is odd, only her thumbs differ."""
        self.laid = {}
        options = {"practice": 5, "voices": False} if game == "improv" else {}
        self.open(play(game, players=("Di", *reversed(KEYS)), save=save, tonight=Tonight(), **options))
        for player, key in KEYS.items():
            self.board.seat(key, player)
        self.table.use_phones(*KEYS)

    def open(self, table):
        self.table, self.inbox, self.shown = table, SimpleQueue(), 0
        self.board, self.terminal = state.BoardState(self.inbox, self.address), TerminalText("utf-8", has_status=True)
        self.board.guests.game, self.board.guests.welcome = "this game", True
        list(self.given())

    def given(self):
        """To everyone but Ann, moment by moment."""
        for event in self.table.events[self.shown :]:
            self.board.show(event, 0)
            yield self.terminal.follow(event), self.terminal.status()
            yield event if not isinstance(event, events.Tableau) else replace(event, seats=())
            yield [json.dumps(self.board.since(0, key)) for key in (KEYS["Ben"], FRIEND, "")]
        self.shown = len(self.table.events)

    def lay(self, player):
        chance, slip = [self.rng.randrange(1000) for _ in range(3)], self.table.kit(player).slip
        if not slip:
            return
        rows = [[card.label for card in row] for row in slip.rows.values()]
        if self.other and player == "Ann":
            now = self.table.host.state
            same = now.number < self.from_round if len(rows) > 1 else self.from_round % 2 and not now.round.judging
            rows = [row if same and not place else [*row[1:], row[0]] for place, row in enumerate(rows)]
        picks = tuple(row[at % len(row)] for row, at in zip(rows, chance, strict=False)) if chance[2] > 100 else ()
        self.board.lay(KEYS[player], slip.about, picks)
        self.table.take(self.inbox.get_nowait())
        self.laid[f"{player} 1", slip.about] = picks

    def act(self):
        table, rng = self.table, self.rng
        if (slip := table.kit("Ann").slip) and not slip.picks:
            self.lay("Ann")
            return
        match rng.choice(["lay"] * 6 + ["answer"] * 4 + ["request", "request", "kill", "snoop"]):
            case "lay":
                self.lay(rng.choice(list(KEYS)))
            case "answer" if answers := table.last(events.Prompt).answers:
                table.tap(rng.choice(answers).label)
            case "request":
                table.say(f"Referee, {rng.choice(REQUESTS)}")
            case "kill":
                table.journal.close()
                self.open(resume(self.save))
                self.table.use_phones(*KEYS)
            case "snoop":
                self.board.seat(FRIEND, "Ann")
                table.take(self.inbox.get_nowait())
                with pytest.raises(Refused):
                    self.board.lay(FRIEND, "", ())
                table.say("no")
        assert self.table.host.state.laid == self.laid, "no undo or kill loses a secret"

    @property
    def turned_over(self):
        """A secret that differs has had its time."""
        now = self.table.host.state
        if now.plan.game == "improv":
            return ("Ann" in now.thumbs or now.round.takings) if self.from_round % 2 else "Ann" in now.round.stakes
        return now.tokens or any(player == "Ann" and round >= self.from_round for player, round in now.staked)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("game", ["grumpy", "improv"])
def test_nobody_else_can_tell_one_secret_from_another(game, seed, tmp_path, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _: None)
    monkeypatch.setattr(state, "time", SimpleNamespace(monotonic=lambda: 0))
    monkeypatch.setattr(state, "secrets", SimpleNamespace(token_hex=str))
    one, other = games = [Game(game, tmp_path / name, seed, other=name == "other") for name in ("one", "other")]
    differed = 0
    for _ in range(400):
        for each in games:
            each.act()
        if one.turned_over:
            break
        assert list(one.given()) == list(other.given())
        differed += one.laid != other.laid
    for each in games:
        each.table.journal.close()
    assert differed
