"""A table for tests: the real loop, host, referee and journal, fed one cue at a time."""

from dataclasses import replace

from facilitator.cli.session import hosting, lay_table, new_game
from facilitator.games.catalogue import make_plan
from facilitator.games.improv.events import Buzzer, Ejected
from facilitator.hearing.observations import Sound, Utterance, Word
from facilitator.host.character.tonight import Tonight
from facilitator.host.inputs import Equipment
from facilitator.loop.loop import Hosting, Loop
from facilitator.room.protocol import Phones, Slipped, Typed
from facilitator.room.tape.rooms import Tape
from facilitator.store.journal import Journal
from facilitator.views import events
from facilitator.views.board import taps

PLAYERS = ("Ann", "Ben", "Cy", "Di")
AGES = {"Ann": 20, "Ben": 30, "Cy": 40, "Di": 50}
STORY = "and then it all went wrong"
ROUTINE = {"ready": "ready", "voice": "skip", "style": "like a pirate", "prop": "a spoon", "wager": "50"}


def cue(text):
    name, _, words = text.rpartition(": ")
    return Typed(words, name or None, 0.4 * len(words.split()))


class Table:
    def __init__(self, hosting, views=(), screen=False, microphone=None):
        self.events = []
        self.loop = Loop(Tape(iter(())), [self, *views], "whisper", live=False)
        self.loop.equipment = lambda: Equipment(screen, microphone)
        self.loop.begin(hosting if isinstance(hosting, Hosting) else Hosting(hosting))

    @property
    def host(self):
        return self.loop.host

    @property
    def clock(self):
        return self.loop.conversation.referee.clock()

    def show(self, event, t):
        self.events.append(event)

    def take(self, *inputs):
        """What was said in reply."""
        start = len(self.events)
        for each in inputs:
            self.loop.take(each)
        return " ".join(event.text for event in self.events[start:] if isinstance(event, events.Said))

    def say(self, *utterances):
        return self.take(*map(cue, utterances))

    def wait(self, seconds, sound=Sound.QUIET):
        """With no audio behind it, so no model is needed."""
        return self.observe(self.loop.ear.skip(seconds, sound))

    def observe(self, observations):
        """As if hearing had reported them."""
        start = len(self.events)
        for observation in observations:
            self.loop.conversation.observe(observation)
            self.loop.take(None)
        return " ".join(event.text for event in self.events[start:] if isinstance(event, events.Said))

    def hear(self, text, confidence=1.0, **more):
        """Words from the recogniser, after a breath."""
        self.wait(0.4 * more.get("finished", True))
        now, question = self.loop.ear.now, self.loop.conversation.expectation().question
        words = tuple(Word(word, now, now) for word in text.split())
        return self.observe([Utterance(now, now, words, confidence, **{"question": question, **more})])

    def tap(self, *labels, typed="", player=None):
        return self.take(taps.meant(self.last(events.Prompt), taps.key(self.button(*labels)), typed, player))

    def use_phones(self, *players):
        return self.take(Phones(players))

    def kit(self, player):
        return next(seat.kit for seat in self.last(events.Tableau).seats if seat.name == player)

    def lay(self, player, *picks):
        """On their phone. With no picks, it is taken back."""
        return self.take(Slipped(self.host.state.identity(player), self.kit(player).slip.about, tuple(map(str, picks))))

    def button(self, *labels):
        shown = self.last(events.Prompt)
        choices = (*shown.answers, *shown.commands, *shown.calls, *(b for part in shown.menu for b in part.choices))
        for label in labels:
            button = next((button for button in choices if button.label == label), None)
            choices = button.choices if button else ()
        return button

    def settle(self):
        while self.asking in ROUTINE:
            self.say(ROUTINE[self.asking])
        return self

    def talk_until_the_buzzer(self):
        buzzers = len(self.all(Buzzer))
        said = ""
        while len(self.all(Buzzer)) == buzzers or (self.host.floor and self.clock.left == 0):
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


def play(game, *, save=None, screen=False, views=(), players=PLAYERS, tonight=None, microphone=None, **options):
    """The host is plain, unless it is given an evening to remember."""
    plan = make_plan({"game": game, "players": players, "ages": AGES if players == PLAYERS else {}, **options})
    return _seated(new_game(plan), save and Journal.create(save, plan), screen, views, tonight, microphone)


def resume(save, microphone=None):
    journal, ledger = Journal.resume(save)
    return _seated(ledger, journal, False, microphone=microphone)


def _seated(ledger, journal, screen, views=(), tonight=None, microphone=None):
    laid = replace(lay_table(ledger, seed=0), journal=journal, tonight=tonight or Tonight(), plain=tonight is None)
    table = Table(hosting(laid), views, screen, microphone)
    table.journal, table.decks = journal, laid.decks
    return table
