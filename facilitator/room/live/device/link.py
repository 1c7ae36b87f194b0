"""The game's end of one driver process."""

import threading
from collections.abc import Callable
from itertools import chain

from facilitator.plumbing.child import Child
from facilitator.room.live.device.messages import Block, Devices, Order, Wanted


class Link:
    def __init__(self, request: Wanted, deliver: Callable[["Link", Block], None]) -> None:
        self.opened = Devices()
        self.blocks = 0
        self.clock = 0.0
        """The mixer's."""
        self.sounded = False
        """The microphone has given something other than zeros."""
        self.ended = False
        self._deliver = deliver
        self._answered = threading.Event()
        self._driver = Child("facilitator.room.live.device.driver")
        self._driver.send(request)
        threading.Thread(target=self._read, name="sound card", daemon=True).start()

    def wait(self, patience: float) -> None:
        """Until `opened` is known. A driver that does not answer has no devices."""
        if not self._answered.wait(patience):
            self.close()

    def send(self, order: Order) -> None:
        if self.opened.speaker and not self.ended:
            self._driver.send(order)

    def close(self) -> None:
        self.ended = True
        self._driver.close()

    def _read(self) -> None:
        replies = self._driver.replies()
        self.opened = next(replies, self.opened)
        self._answered.set()
        for block in chain.from_iterable(replies):
            self.sounded = self.sounded or (block.heard is not None and bool(block.heard.any()))
            self._deliver(self, block)
            self.blocks, self.clock = self.blocks + 1, block.progress.at
        self.ended = True
