"""The board as the loop sees it: a view with an address. The web server runs on a thread of its own."""

import secrets
import socket
import threading
from queue import SimpleQueue
from typing import TYPE_CHECKING

from facilitator.errors import FacilitatorError
from facilitator.events import Event
from facilitator.room.protocol import Typed
from facilitator.views.board.sharing import lan_address
from facilitator.views.board.state import BoardState

if TYPE_CHECKING:
    from facilitator.views.board.site import Site

PORT = 8642
LOOPBACK = "127.0.0.1"


class Board:
    def __init__(self, inbox: SimpleQueue[Typed] | None, *, share: bool = False, port: int = PORT) -> None:
        """Taps go to `inbox`; with None the board has no buttons. A busy `port`, or 0, means any free one."""
        self._state = BoardState(inbox)
        self._share = share
        self._port = port
        self._site: Site | None = None
        self._thread: threading.Thread | None = None
        self._closed = False
        self.shared = False
        """Once started: other devices can reach it. False despite `share` on a machine with no network."""

    def start(self) -> str:
        """Listen, and return the page's address. A browser that comes before the server is up just waits."""
        address = lan_address() if self._share else None
        self.shared = address is not None
        listener = _listen("0.0.0.0" if self.shared else LOOPBACK, self._port)
        secret = secrets.token_urlsafe(12) if self._share else ""
        url = f"http://{address or LOOPBACK}:{listener.getsockname()[1]}/{secret and secret + '/'}"
        self._thread = threading.Thread(target=self._serve, args=(listener, secret, url), name="board", daemon=True)
        self._thread.start()
        return url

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
        self._state.end()
        self._closed = True
        if self._site and self._thread:
            self._site.stop()
            self._thread.join(timeout=2)

    def _serve(self, listener: socket.socket, secret: str, url: str) -> None:
        with listener:
            # aiohttp takes a few tenths of a second to import, and the host's first word must not wait for it.
            from facilitator.views.board.site import Site

            self._site = Site(self._state, secret, url if self.shared else None)
            if self._closed:
                self._site.stop()
            self._site.run(listener)


def _listen(address: str, port: int) -> socket.socket:
    try:
        return socket.create_server((address, port))
    except OSError as error:
        if port:
            return _listen(address, 0)
        raise FacilitatorError(f"The board cannot listen on {address}: {error.strerror}.") from error
