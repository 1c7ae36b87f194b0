"""A table for tests: the real loop, host, referee and journal, fed one cue at a time."""

from dataclasses import replace

import numpy as np

from facilitator.cli.session import host_for, lay_table, new_game
from facilitator.games.catalogue import make_plan
from facilitator.games.improv.events import Buzzer, Ejected
from facilitator.hearing.audio import RATE
from facilitator.host.character.tonight import Tonight
from facilitator.loop.loop import Loop
from facilitator.room.protocol import Audio, Typed
from facilitator.room.tape.rooms import Tape
from facilitator.store.journal import Journal
from facilitator.views import events

PLAYERS = ("Ann", "Ben", "Cy", "Di")
AGES = {"Ann": 20, "Ben": 30, "Cy": 40, "Di": 50}
STORY = "and then it all went wrong"
ROUTINE = {"ready": "ready", "voice": "skip", "style": "like a pirate", "prop": "a spoon", "wager": "50"}


class Table:
    def __init__(self, host, keeper=None, views=()):
        self.events = []
        self.host = host
        self.loop = Loop(Tape(iter(())), [self, *views], "whisper", live=False)
        self.loop.performer._rehearse = True  # As at a live table.
        self.loop.begin(host, keeper)

    def show(self, event, t):
        self.events.append(event)

    def take(self, *inputs):
        """What was said in reply."""
        start = len(self.events)
        for each in inputs:
            self.loop.take(each)
        return " ".join(event.text for event in self.events[start:] if isinstance(event, events.Said))

    def say(self, *utterances):
        cues = [text.rpartition(": ") for text in utterances]
        return self.take(*(Typed(words, name or None, 0.4 * len(words.split())) for name, _, words in cues))

    def wait(self, seconds):
        return self.take(*[Audio(np.zeros(RATE // 10, np.float32))] * round(seconds * 10))

    def settle(self):
        while self.asking in ROUTINE:
            self.say(ROUTINE[self.asking])
        return self

    def talk_until_the_buzzer(self):
        buzzers = len(self.all(Buzzer))
        said = ""
        while len(self.all(Buzzer)) == buzzers or (self.host.floor and self.host.clock().left == 0):
            said += self.say(f"{self.host.floor}: {STORY}")
        return said

    def all(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def last(self, kind):
        return self.all(kind)[-1]

    @property
    def asking(self):
        return self.host.question and self.host.question.kind

    @property
    def about(self):
        return self.asking, self.host.question and self.host.question.player

    @property
    def ejections(self):
        return [(event.player, event.reason) for event in self.all(Ejected)]


def play(game, *, save=None, screen=False, views=(), players=PLAYERS, tonight=None, **options):
    """The host is plain, unless it is given an evening to remember."""
    plan = make_plan({"game": game, "players": players, "ages": AGES if players == PLAYERS else {}, **options})
    return _seated(new_game(plan), save and Journal.create(save, plan), screen, views, tonight)


def resume(save):
    journal, ledger = Journal.resume(save)
    return _seated(ledger, journal, False)


def _seated(ledger, journal, screen, views=(), tonight=None):
    laid = replace(lay_table(ledger, seed=0), journal=journal, tonight=tonight or Tonight(), plain=tonight is None)
    table = Table(host_for(laid, lambda: screen), laid.keep, views)
    table.journal, table.decks = journal, laid.decks
    return table
