"""What the board shows now, and which taps that allows. Shared by the loop's thread and the server's.

Only the latest of each topic is kept. A browser that is new or has fallen behind is sent those that it
lacks, so nothing queues up for it.
"""

import secrets
import threading
import time
from dataclasses import asdict
from queue import SimpleQueue

from facilitator import events
from facilitator.events import Event, Prompt
from facilitator.room.protocol import Typed

DOUBLE_TAP_SECONDS = 1.0
LONGEST_ANSWER = 200
CAPTION_LINES = 3


class Refused(Exception):
    """A tap was not passed on. The message is for whoever tapped."""


class BoardState:
    def __init__(self, inbox: SimpleQueue[Typed] | None) -> None:
        self._inbox = inbox
        self._lock = threading.Lock()
        self._version = 0
        self._topics: dict[str, tuple[int, object]] = {}
        self._prompt: Prompt | None = None
        self._speech: tuple[str, ...] = ()
        """The host's last lines since the prompt changed: "push in two greens" outlasts the question after it."""
        self._last_tap: tuple[int, float] | None = None
        self._running_on = ""
        # Prompt ids start again with each run of the program, which a page left open can outlive.
        self._run = secrets.token_hex(4)

    def follow(self, event: Event) -> None:
        match event:
            case events.Tableau() | events.Clock():
                self._set(type(event).__name__.lower(), asdict(event))
            case events.Heard(text, finished):
                self._set("heard", {"text": f"{self._running_on} {text}".strip()})
                self._running_on = "" if finished else text
            case events.Said(text):
                self._running_on = ""
                self._speech = (*self._speech, text)[-CAPTION_LINES:]
                self._set("said", self._speech)
            case events.Level(decibels, speech):
                # max() also turns the -inf of digital silence, and NaN, into something JSON can hold.
                self._set("level", {"decibels": round(min(0.0, max(-100.0, decibels))), "speech": bool(speech)})
            case events.Buzzer() | events.Ejected() | events.Wrench():
                self._set("call", {"kind": type(event).__name__.lower(), **asdict(event)})
            case Prompt():
                self._prompt, self._speech = event, ()
                shown = event if self._inbox is not None else Prompt(event.id, event.text)
                self._set("prompt", asdict(shown) | {"id": self._ticket(event)})

    def end(self) -> None:
        self._prompt = None
        self._set("ended", True)

    def since(self, version: int) -> tuple[int, dict[str, object]]:
        """The present version, and the topics that have changed after the given one."""
        with self._lock:
            return self._version, {name: value for name, (at, value) in self._topics.items() if at > version}

    def tap(self, ticket: str, words: str) -> None:
        """Hand these words to the loop as an answer to the prompt that the page was showing."""
        prompt, now = self._prompt, time.monotonic()
        if self._inbox is None:
            raise Refused("This board is only for watching.")
        if prompt is None or ticket != self._ticket(prompt):
            raise Refused("Too late: the game has moved on.")
        if words not in (button.words for button in prompt.answers + prompt.commands):
            words = " ".join("".join(each if each.isprintable() else " " for each in words).split())
            if not prompt.free:
                raise Refused("That is not one of the choices.")
            if not 0 < len(words) <= LONGEST_ANSWER:
                raise Refused(f"An answer takes 1 to {LONGEST_ANSWER} characters.")
        # Only for a while: if the host refuses an answer, the same prompt may stay open.
        if self._last_tap and self._last_tap[0] == prompt.id and now - self._last_tap[1] < DOUBLE_TAP_SECONDS:
            raise Refused("Someone has just answered.")
        self._last_tap = prompt.id, now
        self._inbox.put(Typed(words, question=prompt.id))

    def _ticket(self, prompt: Prompt) -> str:
        return f"{self._run}-{prompt.id}"

    def _set(self, topic: str, value: object) -> None:
        with self._lock:
            self._version += 1
            self._topics[topic] = self._version, value
