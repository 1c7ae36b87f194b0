"""What the board shows now, and to whom. Shared by the loop's thread and the server's.

Only the latest of each topic is kept. A browser that is new or has fallen behind is sent those that it
lacks, so nothing queues up for it.
"""

import secrets
import threading
import time
from collections.abc import Callable
from dataclasses import asdict
from queue import SimpleQueue

from facilitator.room.protocol import Posted
from facilitator.views import events
from facilitator.views.board import taps
from facilitator.views.board.address import Picks
from facilitator.views.board.captions import Captions
from facilitator.views.board.guests import Guests
from facilitator.views.board.sharing import qr_image
from facilitator.views.board.taps import Refused
from facilitator.views.events import Event, Prompt, Tableau

DOUBLE_TAP_SECONDS = 1.0


class BoardState:
    def __init__(self, inbox: SimpleQueue[Posted] | None, guests: Guests) -> None:
        self._inbox, self._guests = inbox, guests
        self.listeners: list[Callable[[], None]] = []
        """Each is called, on any thread, when there is news."""
        self._lock = threading.RLock()
        self._version = 0
        self._topics: dict[str, tuple[int, object]] = {}
        self._tableau = Tableau()
        self._prompt: Prompt | None = None
        self._captions = Captions()
        self._last_tap: tuple[int, float] | None = None
        self._running_on = ""
        # Prompt ids start again with each run of the program, which a page left open can outlive.
        self._run = secrets.token_hex(4)

    @property
    def finished(self) -> bool:
        return bool(self._tableau.winners)

    @property
    def ended(self) -> bool:
        return "ended" in self._topics

    def follow(self, event: Event) -> None:
        with self._lock:
            self._follow(event)

    def invite(self, url: str, picks: Picks) -> None:
        with self._lock:
            self._guests.welcome(picks)
            self._set("invitation", {"url": url, "image": qr_image(url)})
            self._set("tableau")

    def end(self) -> None:
        self._prompt = None
        self._set("ended", True)

    def since(self, version: int, guest: str) -> tuple[int, dict[str, object]]:
        """The present version, and the topics that have changed after the given one, as this guest may see them."""
        with self._lock:
            topics = {name: value for name, (at, value) in self._topics.items() if at > version}
            if "tableau" in topics:
                topics["tableau"] = asdict(self._guests.sight(self._tableau, guest))
            for name, lines in topics.items():
                if name in ("said", "unread") and isinstance(lines, tuple):
                    topics[name] = [self._guests.caption(line, guest) for line in lines]
            if topics.keys() & {"own", "tableau"}:
                topics["own"] = self._guests.own(guest)
            return self._version, topics

    def attend(self, guest: str, pages: int) -> None:
        with self._lock:
            if self._guests.attend(guest, pages):
                self._set("own")

    def seat(self, guest: str, player: str) -> None:
        with self._lock:
            if (claim := self._guests.pick(guest, player)) and self._inbox is not None:
                self._inbox.put(claim)
            self._set("tableau")

    def lay(self, guest: str, about: str, picks: tuple[str, ...]) -> None:
        with self._lock:
            if self._inbox is not None:
                self._inbox.put(self._guests.lay(guest, about, picks))

    def tap(self, ticket: str, key: str, typed: str, guest: str) -> None:
        """Hand a tap to the loop as an answer to the prompt that the page was showing."""
        prompt, now = self._prompt, time.monotonic()
        if self._inbox is None:
            raise Refused("This board is only for watching.")
        if claimed := self._guests.claiming(guest):
            raise Refused(f"Someone else must say whether this phone is {claimed}'s.")
        if prompt is None or ticket != self._ticket(prompt):
            raise Refused("Too late: the game has moved on.")
        said = taps.meant(prompt, key, typed, self._guests.player(guest), self._guests.kit(guest).buttons)
        # Only for a while: if the host refuses an answer, the same prompt may stay open.
        if self._last_tap and self._last_tap[0] == prompt.id and now - self._last_tap[1] < DOUBLE_TAP_SECONDS:
            raise Refused("Someone has just answered.")
        self._last_tap = prompt.id, now
        self._inbox.put(said)

    def _follow(self, event: Event) -> None:
        match event:
            case Tableau():
                self._tableau = event
                self._guests.seated(event.seats)
                self._set("tableau")
            case events.PhoneRuling():
                self._guests.rule(event)
                self._set("tableau")
            case events.Clock():
                self._set("clock", asdict(event))
            case events.Heard(text, finished):
                self._captions.heard()
                self._set("heard", {"text": f"{self._running_on} {text}".strip()})
                self._running_on = "" if finished else text
            case events.Said(text):
                self._running_on = ""
                self._guests.said(text)
                self._captions.said(text, time.monotonic())
                self._set("said", self._captions.latest)
                self._set("unread", self._captions.unread)
            case events.Level(decibels, speech):
                # max() also turns the -inf of digital silence, and NaN, into something JSON can hold.
                self._set("level", {"decibels": round(min(0.0, max(-100.0, decibels))), "speech": bool(speech)})
            case events.Happening() if (report := event.report()).headline:
                self._set("call", asdict(report))
            case Prompt():
                if not self._prompt or event.id != self._prompt.id:
                    self._captions.moved_on()
                    self._set("unread", ())
                self._prompt = event
                shown = event if self._inbox is not None else Prompt(event.id, event.text)
                self._set("prompt", taps.for_a_page(shown) | {"id": self._ticket(event)})

    def _ticket(self, prompt: Prompt) -> str:
        return f"{self._run}-{prompt.id}"

    def _set(self, topic: str, value: object = None) -> None:
        """With no value, for a topic that is made up for each guest as it is sent."""
        with self._lock:
            self._version += 1
            self._topics[topic] = self._version, value
        for listener in self.listeners:
            listener()
