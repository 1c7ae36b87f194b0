"""Whether this computer keeps up with a story, and what is given up while it does not."""

from collections.abc import Callable
from enum import IntEnum

from facilitator.hearing.observations import Talk
from facilitator.lines.hearing import BEHIND

PIECE_S = {Talk.ANSWER: 7.0, Talk.FREE: 14.0, Talk.STORY: 2.4}
"""How much unbroken talk is gathered before a piece of it is recognised. A short piece costs as much as a long one."""
_SLOW_PIECE_S = 5.0
_OVERLOADED, _RECOVERED = 0.9, 0.5
"""Time spent on a piece, as a share of its length."""


class Shed(IntEnum):
    NOTHING = 0
    NOUNS = 1
    """No hints or word times, and longer pieces."""
    MIDDLES = 2
    """Only the ends of turns are heard, where the hand-offs are."""


class Load:
    def __init__(self, remark: Callable[[str], None]) -> None:
        self.shed = Shed.NOTHING
        self._remark: Callable[[str], None] | None = remark
        self._seconds = 0.0

    @property
    def piece(self) -> float:
        return _piece(self.shed)

    def weigh(self, seconds: float) -> None:
        """Take in how long a piece took. One slow piece changes nothing."""
        self._seconds += (min(seconds, 2 * self.piece) - self._seconds) / 5
        if self.shed < Shed.MIDDLES and self._seconds > _OVERLOADED * self.piece:
            self._give_up(Shed(self.shed + 1))
        elif self.shed and self._seconds < _RECOVERED * _piece(Shed(self.shed - 1)):
            self.shed = Shed(self.shed - 1)

    def overflow(self) -> None:
        """Talk had to be dropped unheard."""
        self._seconds = max(self._seconds, PIECE_S[Talk.STORY])
        self._give_up(max(self.shed, Shed.NOUNS))

    def _give_up(self, shed: Shed) -> None:
        self.shed = shed
        if self._remark:
            self._remark(BEHIND)
            self._remark = None


def _piece(shed: Shed) -> float:
    return _SLOW_PIECE_S if shed else PIECE_S[Talk.STORY]
