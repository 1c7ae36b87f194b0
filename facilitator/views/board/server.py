"""The board as the loop sees it: a view with an address. Each of its addresses is served on a thread of its own."""

import socket
import threading
from pathlib import Path
from queue import SimpleQueue

from facilitator.room.protocol import Posted
from facilitator.views.board.address import Address
from facilitator.views.board.guests import Guests
from facilitator.views.board.sharing import lan_address
from facilitator.views.board.state import BoardState
from facilitator.views.events import Event

PORT = 8642
LOOPBACK = "127.0.0.1"


class Board:
    def __init__(
        self, inbox: SimpleQueue[Posted] | None, *, share: bool = False, port: int = PORT, note: Path | None = None
    ) -> None:
        """Taps and claims go to `inbox`; with None the board has no buttons. A busy `port`, or 0, means any free one.

        The file `note` lets the next run come back at this address, where the pages left open will find it.
        """
        self._address = Address(note, asked=port)
        self._guests = Guests(self._address.keep_picks)
        self._state = BoardState(inbox, self._guests)
        self._share = share
        self._threads: list[threading.Thread] = []
        self._invitation: str | None = None

    def start(self) -> str:
        """Listen, and return the page's address. A browser that comes before the server is up just waits."""
        address = lan_address() if self._share else None
        listener = self._address.listen("0.0.0.0" if address else LOOPBACK)
        return self._open(listener, address, self._address.secret if self._share else "")

    def share(self) -> str | None:
        """Let phones in, if they are not already, and return their address. None on a machine with no network."""
        if not self._invitation and (address := lan_address()) and (listener := self._address.listen_too(address)):
            self._open(listener, address, self._address.secret)
        return self._invitation

    def begin(self, game: str) -> None:
        """What is shown from now on is this game, which must have the same name whenever it is resumed."""
        self._guests.game = game
        if game and self._address.picks.game == game and self._address.picks.identities:
            self.share()

    @property
    def watched(self) -> bool:
        """A browser is connected."""
        return self._guests.watching

    @property
    def phones(self) -> tuple[str, ...]:
        return self._guests.phones

    def show(self, event: Event, t: float) -> None:
        self._state.follow(event)

    def close(self) -> None:
        """Send browsers the last events and stop, within a few seconds whatever they do."""
        if self._state.finished:
            self._address.forget()
        self._state.end()
        for thread in self._threads:
            thread.join(timeout=2)

    def _open(self, listener: socket.socket, address: str | None, secret: str) -> str:
        url = f"http://{address or LOOPBACK}:{listener.getsockname()[1]}/{secret and secret + '/'}"
        if address:
            self._invitation = url
            self._state.invite(url, self._address.picks)
        self._threads.append(threading.Thread(target=self._serve, args=(listener, secret), name="board", daemon=True))
        self._threads[-1].start()
        return url

    def _serve(self, listener: socket.socket, secret: str) -> None:
        with listener:
            # aiohttp takes a few tenths of a second to import, and the host's first word must not wait for it.
            from facilitator.views.board.site import serve

            serve(self._state, listener, secret)
