"""The board as the loop sees it: a view with an address. The web server runs on a thread of its own."""

import socket
import threading
from pathlib import Path
from queue import SimpleQueue
from typing import TYPE_CHECKING

from facilitator.room.protocol import Posted
from facilitator.views.board.address import Address
from facilitator.views.board.guests import Guests
from facilitator.views.board.sharing import lan_address
from facilitator.views.board.state import BoardState
from facilitator.views.events import Event

if TYPE_CHECKING:
    from facilitator.views.board.site import Site

PORT = 8642
LOOPBACK = "127.0.0.1"


class Board:
    def __init__(
        self, inbox: SimpleQueue[Posted] | None, *, share: bool = False, port: int = PORT, note: Path | None = None
    ) -> None:
        """Taps and claims go to `inbox`; with None the board has no buttons. A busy `port`, or 0, means any free one.

        The file `note` lets the next run come back at this address, where the pages left open will find it.
        """
        self._address = Address(note, asked=port, share=share)
        self._guests = Guests(self._address.keep_picks)
        self._state = BoardState(inbox, self._guests)
        self._share = share
        self._site: Site | None = None
        self._thread: threading.Thread | None = None
        self._closed = False
        self.shared = False
        """Once started: other devices can reach it. False despite `share` on a machine with no network."""

    def start(self) -> str:
        """Listen, and return the page's address. A browser that comes before the server is up just waits."""
        address = lan_address() if self._share else None
        self.shared = address is not None
        listener = self._address.listen("0.0.0.0" if self.shared else LOOPBACK)
        secret = self._address.secret
        if self.shared:
            self._guests.welcome(self._address.picks)
        url = f"http://{address or LOOPBACK}:{listener.getsockname()[1]}/{secret and secret + '/'}"
        self._thread = threading.Thread(target=self._serve, args=(listener, secret, url), name="board", daemon=True)
        self._thread.start()
        return url

    def begin(self, game: str) -> None:
        """What is shown from now on is this game, which must have the same name whenever it is resumed."""
        self._guests.game = game

    @property
    def watched(self) -> bool:
        """A browser is connected."""
        return self._site is not None and self._site.watched

    def show(self, event: Event, t: float) -> None:
        self._state.follow(event)
        if self._site:
            self._site.wake()

    def close(self) -> None:
        """Send browsers the last events and stop, within two seconds whatever they do."""
        if self._state.finished:
            self._address.forget()
        self._state.end()
        self._closed = True
        if self._site:
            self._site.stop()
        if self._thread:
            self._thread.join(timeout=2)

    def _serve(self, listener: socket.socket, secret: str, url: str) -> None:
        with listener:
            # aiohttp takes a few tenths of a second to import, and the host's first word must not wait for it.
            from facilitator.views.board.site import Site

            self._site = Site(self._state, secret, url if self.shared else None)
            if self._closed:
                self._site.stop()
            self._site.run(listener)
