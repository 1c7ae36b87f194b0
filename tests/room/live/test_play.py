"""The whole program on the virtual sound card."""

import json
import queue
import signal
import subprocess
import sys
import threading
import time

import numpy as np
import pytest

from facilitator.hearing.audio import RATE
from tests.room.live.sounds import spoken
from tests.room.live.virtual_card import drivers, is_driver

PATIENCE_S = 120
ROUTINE = {"voice": "skip", "ready": "ready", "wager": "fifty"}
ANN = "My uncle kept a ladder in the bath and a trumpet in the oven, and every Sunday he carried them to the harbour"
BEN = (
    "Where the fishermen paid him in buttons to frighten the seagulls away from the new hat of the mayor, who had"
    " never liked music very much and said so to anybody who would listen to him all through that long hot summer"
)


class Program:
    def __init__(self, *arguments):
        self.process = subprocess.Popen(
            [sys.executable, "-m", "facilitator", *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        self.lines = []
        self._unread = queue.SimpleQueue()
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        for line in self.process.stdout:
            self._unread.put(line)
        self._unread.put(None)

    def line(self):
        self.lines.append(self._unread.get(timeout=PATIENCE_S))
        return self.lines[-1]

    def type(self, line):
        print(line, file=self.process.stdin, flush=True)

    def until(self, *wanted, hurry=False):
        """The next event of one of these names, or question of one of these kinds."""
        while line := self.line():
            event = json.loads(line)
            if event["event"] in wanted or event.get("kind") in wanted:
                return event
            if event["event"] == "asked" and event["kind"] in ROUTINE:
                self.type(ROUTINE[event["kind"]])
            elif event["event"] == "said" and hurry:
                self.type("")
        pytest.fail(f"the program ended: {self.process.stderr.read()}")

    def until_said(self, words):
        while words not in self.until("said")["text"]:
            pass

    def events(self, name):
        return [event for event in map(json.loads, self.lines) if event["event"] == name]


@pytest.fixture
def start(shared_speech):
    programs = []

    def make(*arguments):
        programs.append(Program(*arguments))
        return programs[-1]

    yield make
    for program in programs:
        program.process.kill()
        program.process.wait()
        print(*filter(None, program.lines), sep="")


def improv(round_number, timer):
    options = ["--players", "Ann:20,Ben:30,Cy:40", "--seed", "1", "--port", "0", "--json"]
    return ["play", "improv", "--round", str(round_number), "--timer", str(timer), *options]


def begin_scene(game):
    game.until("ready", hurry=True)
    game.type("ready")
    assert game.until("floor")["player"] == "Ann"


def test_a_hand_off_in_the_last_ticks_decides_the_buzzer(sound_card, start):
    talk = spoken(f"{ANN}. Pass.", "slt")
    # A starved machine loses sound, and the host then rightly asks. That proves nothing, so the scene is played again.
    for _ in range(4):
        card = sound_card()
        game = start(*improv(1, timer=round(len(spoken(ANN, "slt")) / RATE) + 5), "--hesitation", "30")
        begin_scene(game)
        card.say(talk)
        ruling = game.until("ejected", "asked")
        game.process.kill()
        if ruling["event"] == "ejected":
            break
    assert (ruling["event"], ruling.get("player"), ruling.get("reason")) == ("ejected", "Ben", "timer")
    assert [floor["player"] for floor in game.events("floor")] == ["Ann", "Ben"]
    assert len(game.events("buzzer")) == 1


def test_a_lost_microphone_pauses_a_stare_down_and_ejects_nobody(sound_card, start):
    card = sound_card()
    game = start(*improv(3, timer=60), "--hesitation", "5")
    begin_scene(game)
    card.unplug()
    game.until_said("lost the microphone")
    time.sleep(6)
    card.plug_in()
    card.say(np.tile(spoken(BEN), 5))
    game.until_said("hear you again")
    assert game.until("heard")["text"]
    assert not game.events("ejected") and not game.events("buzzer")


def test_a_microphone_muted_after_dropouts_ejects_nobody_live_or_in_its_recording(sound_card, start, tmp_path):
    card = sound_card()
    game = start(*improv(3, timer=8), "--record", tmp_path / "tape")
    game.until("ready", hurry=True)
    time.sleep(1.5)
    for muted in [True, False] * 4:
        card.mute(muted)
        time.sleep(0.6)
    game.type("ready")
    assert game.until("floor")["player"] == "Ann"
    card.mute(True)
    assert game.until("ejected", "buzzer")["event"] == "buzzer"
    assert game.until("ejected", "asked").get("kind") == "floor"
    game.until_said("cutting out")
    game.process.terminate()
    game.process.wait()

    replay = start("replay", tmp_path / "tape", "--json")
    events = [json.loads(line)["event"] for line in iter(replay.line, None)]
    assert "buzzer" in events and "ejected" not in events


@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_a_signal_ends_it_even_with_the_sound_server_frozen(sound_card, start, tmp_path, stop):
    card = sound_card()
    game = start("play", "grumpy", "--players", "Ann,Ben,Cy", "--port", "0", "--json", "--save", tmp_path / "game")
    game.until("said")
    holders = drivers(game.process.pid)
    assert holders
    card.freeze()
    game.process.send_signal(number := getattr(signal, stop))
    assert game.process.wait(PATIENCE_S) == (-number if stop == "SIGKILL" else 1)
    assert "Traceback" not in game.process.stderr.read()
    assert (tmp_path / "game").read_text().endswith("\n")
    deadline = time.monotonic() + PATIENCE_S
    while any(map(is_driver, holders)):
        assert time.monotonic() < deadline, "the sound card is still held"
        time.sleep(0.05)


def sound_check(start, card=None):
    check, talking = start("check"), []
    while line := check.line():
        if card and "say monkey wrench" in line.lower():
            # Said again and again, since a printed line does not show when the host has finished it.
            talking.append(card.say(np.tile(np.pad(spoken("monkey wrench"), (2 * RATE, 0)), 3)))
        while talking and "keep quiet" in line:
            talking.pop().kill()
    return check.process.wait(PATIENCE_S), "".join(check.lines[:-1])


def test_the_sound_check_passes_a_good_room(sound_card, start):
    status, report = sound_check(start, sound_card())
    assert status == 0
    topics = ("Models", "Speaker", "Noise", "Echo", "Level", "Background", "Test words", "Signal")
    assert all(f"ok      {topic}" in report for topic in topics)


def test_the_sound_check_says_how_to_mend_a_muted_microphone(sound_card, start):
    sound_card().mute(True)
    status, report = sound_check(start)
    assert status == 1 and "PROBLEM Microphone" in report and "muted" in report


def test_the_sound_check_says_when_there_are_no_devices(sound_card, start):
    sound_card().unplug()
    status, report = sound_check(start)
    assert status == 1 and "PROBLEM Microphone" in report and "PROBLEM Speaker" in report
