"""Both games with the cards on the table, from synthetic speech through the real recogniser."""

import json
import re
import shutil
import subprocess
import sys

import numpy as np
import pytest
import soundfile

from facilitator.cards.reading import load_decks
from facilitator.games import catalogue
from facilitator.games.grumpy.decks import STATEMENTS
from facilitator.games.improv.decks import LEAD_INS, WRENCHES

pytestmark = pytest.mark.skipif(not shutil.which("flite"), reason="the players' voice needs flite")

STORY = (
    "Once upon a time a walrus found a trombone in the garden, and he played it all night long until the police came"
)


class Table:
    def __init__(self, folder, *options):
        self.folder, self.events = folder, []
        command = [sys.executable, "-m", "facilitator", "replay", "-", "--json", "--cards", "table", *options]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self._read()

    def say(self, kind, words, reply=None):
        """Speak to a question of this kind, or None for a scene. If the host misses it, a neighbour repeats it."""
        assert self.kind == kind
        question = self.question
        for voice in ("rms", "awb", "slt"):
            start = len(self.events)
            self._speak(words, voice)
            if self.kind == "confirm" and kind != "confirm":
                self.say("confirm", "Yes, that's right.")
            said = " ".join(event["text"] for event in self.events[start:] if event["event"] == "said")
            if reply in said if reply else kind is None or self.question != question:
                return
            assert self.question == question
        pytest.fail(f"nobody could make {words!r} understood")

    @property
    def kind(self):
        return self.question and self.question["kind"]

    def only(self, name, *fields):
        return [tuple(event[field] for field in fields) for event in self.events if event["event"] == name]

    def _speak(self, words, voice):
        awaited = ("asked", "ejected", "wrench", "finished") if self.kind is None else ("said",)
        start, clip = len(self.events), self.folder / "clip.wav"
        subprocess.run(["flite", "-voice", voice, "-t", words, "-o", clip], check=True)
        samples, rate = soundfile.read(clip)
        soundfile.write(clip, np.pad(samples, (rate // 4, 0)), rate)
        self._cue(f"hear {clip}")
        while not any(event["event"] in awaited for event in self.events[start:]):
            assert self.events[-1]["t"] - self.events[start]["t"] < 40
            self._cue("wait 0.5")

    def _cue(self, line):
        print(line, file=self.process.stdin, flush=True)
        self._read()

    def _read(self):
        for event in map(json.loads, self.process.stdout):
            self.events.append(event)
            if "text" in event:
                print(event["event"], event["text"])  # pytest shows the transcript of a failure.
            if event["event"] in ("idle", "finished"):
                self.question = event.get("question")
                return
        pytest.fail(f"replay ended with status {self.process.wait()}")


@pytest.fixture
def table(tmp_path):
    tables = []

    def start(*options):
        tables.append(Table(tmp_path, *options))
        return tables[-1]

    yield start
    for opened in tables:
        opened.process.kill()
        opened.process.communicate()


def text(deck, number):
    return next(card.text for card in load_decks(catalogue.decks(), None)[deck] if card.number == number)


@pytest.mark.slow(seconds=12)
def test_grumpy_old_men(table):
    game = table("--game", "grumpy", "--players", "Alice,Ben,Carol", "--rounds", "3")
    game.say("card", "Card one forty two.", text(STATEMENTS, 142))
    game.say("card", "Card nine hundred and fifty.", "no card 950")
    game.say("card", "Card one hundred and forty two.", "played already")
    game.say("card", "Number seven.", text(STATEMENTS, 7))
    game.say("card", "Card two hundred and five.", text(STATEMENTS, 205))
    game.say("ready", "We're ready.")
    for vote in ("The first one.", "The first one.", "The second one."):
        game.say("vote", vote)
    for numbers in (21, 43, 52), (63, 81, None):
        for number in numbers:
            if number:
                game.say("card", f"Card number {number}.", text(STATEMENTS, number))
            else:
                game.say("card", "It says, people who leave their shoes on the stairs.", "on the stairs")
        game.say("ready", "We're ready.")
        game.say("vote", "Everyone B.")

    # Alice and Ben backed all three winners, and Carol the last two.
    for value in ("seven", "six", "five", "four", "three", "two", "one", "zero"):
        game.say("token", f"It's a {value}.")
    assert game.only("finished", "winners", "scores") == [(["Alice"], {"Alice": 14, "Ben": 11, "Carol": 3})]


@pytest.mark.slow(seconds=25)
def test_improv(table):
    game = table("--game", "improv", "--players", "Alice:20,Ben:30,Carol:40", "--timer", "7")
    for _ in range(3):
        game.say("voice", "Skip me, please.")

    def scene(words, loser):
        game.say(None, words)
        if game.kind == "floor":  # It has learnt no voices. The table goes with its first suspect.
            game.say("floor", re.search("Alice|Ben|Carol", game.only("said", "text")[-1][0])[0] + ".")
        assert game.only("ejected", "player")[-1] == (loser,)

    game.say("ready", "We're ready.")
    game.say("card", "Card one forty two.", "no card 142")
    game.say("card", "Card forty two.", text(LEAD_INS, 42))
    scene(STORY, "Alice")
    game.say("card", "Card forty two.", "played already")
    game.say("card", "It says, there is a horse in the kitchen.", "in the kitchen")
    scene(STORY, "Ben")

    game.say("wager", "Make it fifty.")
    game.say("style", "Like a robot.")
    game.say("ready", "We're ready.")
    game.say("card", "Card number twelve.", text(LEAD_INS, 12))
    game.say(None, "Monkey wrench from Carol.")
    if game.kind == "thrower":
        game.say("thrower", "It was Carol.")
    game.say("card", "Card number five.")
    scene(STORY, "Alice")
    game.say("card", "Card number twenty one.")
    scene(STORY, "Ben")

    game.say("wager", "Make it fifty.")
    game.say("ready", "We're ready.")
    for number, loser in ((33, "Ben"), (34, "Alice")):
        game.say("card", f"Card number {number}.", text(LEAD_INS, number))
        scene(f"I saw a walrus, {loser}.", loser)

    game.say("wager", "Make it fifty.")
    game.say("ready", "We're ready.")
    for loser in ("Ben", "Alice"):
        game.say("prop", "A frying pan.")
        scene("It is a hat.", loser)

    for _ in range(3):
        game.say("wager", "Make it fifty.")
    game.say("ready", "We're ready.")
    for thumbs in ("Two thumbs up.", "Zero.", "Just one."):
        game.say(None, "Please buy my wonderful walrus trombone. I'm done.")
        game.say("thumbs", thumbs)

    assert game.only("wrench", "player", "text") == [("Carol", text(WRENCHES, 5))]
    by_timer, by_silence = [("Alice", "timer"), ("Ben", "timer")], [("Ben", "hesitation"), ("Alice", "hesitation")]
    assert game.only("ejected", "player", "reason") == by_timer * 2 + by_silence * 2
    assert game.only("finished", "winners", "scores") == [(["Carol"], {"Alice": 400, "Ben": 300, "Carol": 800})]
