"""What the board shows now, and to whom. Shared by the loop's thread and the server's.

Only the latest of each topic is kept. A browser that is new or has fallen behind is sent those that it
lacks, so nothing queues up for it.
"""

import secrets
import threading
import time
from collections import Counter
from collections.abc import Callable
from queue import SimpleQueue
from typing import Any

from facilitator.room.protocol import Posted
from facilitator.views import events
from facilitator.views.board import taps
from facilitator.views.board.address import Address
from facilitator.views.board.captions import Captions
from facilitator.views.board.guests import Guests
from facilitator.views.board.sharing import qr_image
from facilitator.views.board.taps import Refused
from facilitator.views.events import Event, Prompt, Tableau

DOUBLE_TAP_SECONDS = 1.0


class BoardState:
    def __init__(self, inbox: SimpleQueue[Posted] | None, address: Address) -> None:
        self.guests = Guests(address)
        self.invitation: str | None = None
        """The address for phones."""
        self.listeners: list[Callable[[], None]] = []
        """Each is called, on any thread, when there is news."""
        self._inbox = inbox
        self._lock = threading.RLock()
        self._version = 0
        self._topics: dict[str, tuple[int, Any]] = {}
        self._tableau = Tableau()
        self._prompt: Prompt | None = None
        self._captions = Captions()
        self._last_tap = ("", 0.0)
        # Prompt ids start again with each run of the program, which a page left open can outlive.
        self._run = secrets.token_hex(4)

    @property
    def ended(self) -> bool:
        return "ended" in self._topics

    @property
    def watched(self) -> bool:
        """A browser is connected."""
        return bool(self.guests.pages)

    def invite(self, url: str) -> None:
        self.invitation, self.guests.welcome = url, True
        self._set(invitation={"url": url, "image": qr_image(url)})
        self.show(self._tableau, 0)

    def since(self, version: int, guest: str) -> tuple[int, dict[str, object]]:
        """The present version, and the topics that have changed after the given one, as this guest may see them."""
        with self._lock:
            topics = {name: value for name, (at, value) in self._topics.items() if at > version}
            for name in topics.keys() & {"said", "unread"}:
                topics[name] = [self.guests.caption(line, guest) for line in topics[name]]
            return self._version, topics | (self.guests.sight(self._tableau, guest) if "tableau" in topics else {})

    def attend(self, guest: str, pages: int) -> None:
        """Count a page that has opened or closed."""
        with self._lock:
            self.guests.pages = self.guests.pages + Counter({guest: pages})
            self._set(tableau=None)

    def seat(self, guest: str, player: str) -> None:
        with self._lock:
            self._pass_on(self.guests.pick(guest, player))

    def lay(self, guest: str, about: str, picks: tuple[str, ...]) -> None:
        with self._lock:
            self._pass_on(self.guests.lay(guest, about, picks))

    def tap(self, ticket: str, key: str, typed: str, guest: str) -> None:
        """Hand a tap to the loop as an answer to the prompt that the page was showing."""
        prompt, now, (player, kit) = self._prompt, time.monotonic(), self.guests.seat_of(guest)
        if self._inbox is None:
            raise Refused("This board is only for watching.")
        if (claim := self.guests.claim) and claim.guest == guest:
            raise Refused(f"Someone else must say whether this phone is {claim.seat.name}'s.")
        if prompt is None or ticket != f"{self._run}-{prompt.id}":
            raise Refused(taps.TOO_LATE)
        said = taps.meant(prompt, key, typed, player, kit.buttons)
        # Only for a while: if the host refuses an answer, the same prompt may stay open.
        if self._last_tap[0] == ticket and now - self._last_tap[1] < DOUBLE_TAP_SECONDS:
            raise Refused("Someone has just answered.")
        self._last_tap = ticket, now
        self._inbox.put(said)

    def show(self, event: Event, t: float) -> None:
        with self._lock:
            match event:
                case Tableau():
                    self._tableau = event
                    self.guests.seated(event.seats)
                    self._set(tableau=None)
                case events.PhoneRuling():
                    self.guests.rule(event)
                    self._set(tableau=None)
                case events.Clock():
                    self._set(clock=event)
                case events.Heard(text, finished):
                    self._set(heard={"text": self._captions.heard(text, finished=finished)})
                case events.Said(text):
                    self.guests.said(text)
                    self._captions.said(text, time.monotonic())
                    self._set(said=self._captions.latest, unread=self._captions.unread)
                case events.Level(decibels, speech):
                    # max() also turns the -inf of digital silence, and NaN, into something JSON can hold.
                    self._set(level={"decibels": round(min(0.0, max(-100.0, decibels))), "speech": bool(speech)})
                case events.Happening() if (report := event.report()).headline:
                    self._set(call=report)
                case Prompt():
                    if not self._prompt or event.id != self._prompt.id:
                        self._captions.moved_on()
                    self._prompt = event
                    shown = taps.for_a_page(event if self._inbox is not None else Prompt(event.id, event.text))
                    self._set(prompt=shown | {"id": f"{self._run}-{event.id}"}, unread=self._captions.unread)

    def _pass_on(self, posted: Posted | None) -> None:
        if posted and self._inbox is not None:
            self._inbox.put(posted)
        self._set(tableau=None)

    def _set(self, **topics: object) -> None:
        """The tableau has no value here, since it is made up for each guest as it is sent."""
        with self._lock:
            self._version += 1
            self._topics |= {name: (self._version, taps.for_a_page(value)) for name, value in topics.items()}
        for listener in self.listeners:
            listener()
