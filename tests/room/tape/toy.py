"""A toy game whose hearing goes wrong on demand, which real recognition cannot be made to do.

A word is a steady level held for 0.3 s. The loop around it makes the same calls on its room as the real one.
"""

from collections import deque
from dataclasses import dataclass, field

import numpy as np

from facilitator.hearing.audio import RATE
from facilitator.room.protocol import Audio, End, Fault, Remark, Splice, Typed
from facilitator.room.tape.rooms import Tape

WORDS = ["", "yes", "no", "nobody", "ready", "wrench", "undo", "Ann", "Ben", "Cy", *map(str, range(100))]
TIMER = 8


class RanOut(Exception):
    pass


def sound(*parts):
    """Words, and seconds of quiet."""
    return np.concatenate(
        [
            np.full(round(0.3 * RATE), WORDS.index(part) / 128) if isinstance(part, str) else np.zeros(int(part * RATE))
            for part in parts
        ]
    ).astype(np.float32)


class Table(Tape):
    """Live players, who give `truth` whenever they are asked and say yes to a confirmation."""

    def __init__(self):
        super().__init__(iter(()))
        self.truth = None
        self.story = np.zeros(0, np.float32)
        self.pending = deque()

    def opened(self, question):
        self.in_scene = question is None
        if question:
            self.reply = sound(0.6, "yes" if question["kind"] == "confirm" else self.truth)

    def listen(self):
        if self.pending:
            return self.pending.popleft()
        name = "story" if self.in_scene else "reply"
        samples = getattr(self, name)
        setattr(self, name, samples[320:])
        return Audio(np.pad(samples[:320], (0, 320 - len(samples[:320]))))


@dataclass
class Game:
    room: object
    lag: float = 0.2
    """From the end of a word to the host's reply."""
    trouble: dict = field(default_factory=dict)
    """By step: what goes wrong with its successive attempts."""
    table: Table | None = None
    results: list = field(default_factory=list)
    remarks: list = field(default_factory=list)
    t: float = 0

    def play(self, script):
        try:
            for step, (question, truth) in enumerate(script):
                troubles = list(self.trouble.get(step, ()))
                if "absent" not in troubles:
                    self.results.append(
                        self.ask(question, truth, troubles) if question else self.scene(truth, troubles)
                    )
        except RanOut:
            self.results.append("ran out")
        self.room.close()
        return self

    def ask(self, question, truth, troubles):
        while True:
            if self.table:
                self.table.truth = truth
            self.open(question)
            word, certain = self.hear(10)
            trouble = troubles.pop(0) if troubles and word and not certain else None
            if not word or trouble == "miss":
                continue
            word = "99" if trouble == "mishear" else word
            if trouble in ("doubt", "mishear") and self.ask({"kind": "confirm"}, "yes", []) != "yes":
                continue
            self.room.answered(question, word)
            return word

    def scene(self, story, troubles):
        """Who spoke last before the buzzer, and how many wrenches were thrown."""
        if self.table:
            self.table.story = sound(*story)
        left, holder, wrenches = TIMER, None, 0
        self.open(None)
        while left > 1e-6:
            self.room.alarm(left)
            began = self.t
            nudge = "nudge" in troubles and left > 7
            word, _ = self.hear(1.2 if nudge else left)
            left -= self.t - began
            if word == "wrench":
                wrenches += 1
                self.room.alarm(None)
                if "thrower" in troubles:
                    assert self.ask({"kind": "thrower"}, "Cy", []) == "Cy"
                self.room.answered({"kind": "thrower"}, "Cy")
                self.open(None)
            elif word:
                holder = word
            elif nudge:
                self.open(None)
        self.room.alarm(None)
        self.hear(self.lag)
        if "floor" in troubles:
            holder = self.ask({"kind": "floor"}, holder, [])
        self.room.answered({"kind": "floor"}, holder)
        return holder, wrenches

    def open(self, question):
        self.room.speak([], lambda line: None)
        self.room.opened(question)

    def hear(self, seconds):
        until, code, pause = self.t + seconds, 0, 0
        while self.t < until - 1e-6:
            match self.room.listen():
                case Audio(samples):
                    self.t += len(samples) / RATE
                    loud = np.flatnonzero(samples)
                    code = round(samples[loud[-1]] * 128) if len(loud) else code
                    pause = len(samples) - 1 - loud[-1] if len(loud) else pause + len(samples)
                    if code and pause >= self.lag * RATE:
                        return WORDS[code], False
                case Typed(text):
                    return text, True
                case Splice() | Fault():
                    code = 0
                case Remark(text):
                    self.remarks.append(text)
                case End():
                    raise RanOut
        return None, False
