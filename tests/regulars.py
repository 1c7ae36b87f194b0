"""A table that comes back: the real loop and the real file, on a clock that tests can set."""

import time
from dataclasses import replace
from datetime import datetime

from facilitator.cli.session import hosting, lay_table, new_game, regulars_of, set_up_host
from facilitator.games.catalogue import make_plan
from facilitator.host.set_up import Memory
from facilitator.rules.regulars import Result
from facilitator.store.memory import MemoryFile
from facilitator.views import events
from tests.table import PLAYERS, Table

DAY = 86_400
FIRST_EVENING = datetime(2027, 1, 8, 20).timestamp()


def set_clock(monkeypatch, days):
    monkeypatch.setattr(time, "time", lambda: FIRST_EVENING + days * DAY)


def game(*winners, players=PLAYERS, kind="grumpy", score=5, id="", **formerly):
    return tuple(Result(id, kind, p, p in winners, score if p in winners else 1, formerly.get(p, "")) for p in players)


def seated(hosted, memory):
    table = Table(hosted, screen=True)
    table.loop.performer.remember = memory.keep
    return table


def sit(kind="grumpy", *, players=PLAYERS, plain=True, **options):
    """As a new run of the program would."""
    memory, plan = MemoryFile.open(), make_plan({"game": kind, "players": players, "voices": False, **options})
    return seated(hosting(replace(lay_table(new_game(plan), None, memory=memory), plain=plain)), memory)


def set_up(**given):
    memory = MemoryFile.open()
    return seated(set_up_host(given, Memory(), regulars_of(memory.tonight(), memory.cards())), memory)


def win(table, winner, score=5):
    """A game of one round. Returns the finale."""
    table.say("ready", "everyone A")
    while table.asking == "token":
        table.say(str(score if table.about[1] == winner else 1))
    return table.say("yes")


def on_show(table):
    return [card.text for card in table.last(events.Tableau).cards]


def said(table):
    return " ".join(event.text for event in table.all(events.Said))
