"""The table board: one page in a browser, fed by the event stream."""

from facilitator.views.board.sharing import qr

__all__ = ["qr"]
