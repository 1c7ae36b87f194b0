"""The board as the loop sees it: a view with an address. Each of its addresses is served on a thread of its own."""

import socket
import threading
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue

from facilitator.room.protocol import Posted
from facilitator.views.board.address import Address
from facilitator.views.board.sharing import lan_address
from facilitator.views.board.state import BoardState

PORT = 8642
LOOPBACK = "127.0.0.1"


class Board(BoardState):
    def __init__(
        self, inbox: SimpleQueue[Posted] | None, *, share: bool = False, port: int = PORT, note: Path | None = None
    ) -> None:
        """Taps and claims go to `inbox`; with None the board has no buttons. A busy `port`, or 0, means any free one.

        The file `note` lets the next run come back at this address, where the pages left open will find it.
        """
        self._address, self._share = Address(note, port), share
        self._threads: list[threading.Thread] = []
        super().__init__(inbox, self._address)

    def start(self) -> str:
        """Listen, and return the page's address. A browser that comes before the server is up just waits."""
        lan = lan_address() if self._share else None
        listener = self._address.listen("0.0.0.0" if lan else LOOPBACK)
        return self._open(listener, lan, self._address.note.secret if self._share else "")

    def share(self) -> str | None:
        """Let phones in, if they are not already, and return their address. None on a machine with no network."""
        for port in (self._address.note.port, 0):
            with suppress(OSError):
                if not self.invitation and (lan := lan_address()):
                    self._open(socket.create_server((lan, port)), lan, self._address.note.secret)
        return self.invitation

    def begin(self, game: str) -> None:
        """What is shown from now on is this game, which must have the same name whenever it is resumed."""
        self.guests.game = game
        if game and self._address.note.game == game and self._address.note.identities:
            self.share()

    def close(self) -> None:
        """Send browsers the last events and stop, within a few seconds whatever they do."""
        if self._tableau.winners:
            self._address.forget()
        self._prompt = None
        self._set(ended=True)
        for thread in self._threads:
            thread.join(timeout=2)

    def _open(self, listener: socket.socket, lan: str | None, secret: str) -> str:
        def run() -> None:
            # aiohttp takes a few tenths of a second to import, and the host's first word must not wait for it.
            from facilitator.views.board.site import serve

            with listener:
                serve(self, listener, secret)

        url = f"http://{lan or LOOPBACK}:{listener.getsockname()[1]}/{secret and secret + '/'}"
        if lan:
            self.invite(url)
        self._threads.append(threading.Thread(target=run, name="board", daemon=True))
        self._threads[-1].start()
        return url
