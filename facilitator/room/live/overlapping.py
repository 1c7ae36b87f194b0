"""Hands on the tape from under one speech, marked with where in the speech it lies."""

from collections.abc import Sequence

from facilitator.room.protocol import Audio, Input, Overhear, Overlap, Splice, TalkedOver, seconds_in
from facilitator.speaking.speech import Cut, Under


class Overlapping:
    def __init__(self, overhear: Overhear | None) -> None:
        self.wanted = overhear is not None
        self._overhear = overhear or (lambda _: Cut.NOTHING)
        self._marked: Under | None = None
        self._begun = False
        self._into = 0.0

    def hear(self, tape: Sequence[Input], under: Under = Under.LEAD_UP, into: float = 0.0) -> Cut:
        """`tape` ends `into` seconds after the speech began."""
        self._into = max(0, into)
        for piece in tape:
            if isinstance(piece, Audio) and self._marked is not under:
                self._marked, self._begun = under, True
                self._overhear(Overlap(under, round(max(0, into - sum(map(seconds_in, tape))), 2)))
            elif isinstance(piece, Splice):
                self._marked = None
            if self._begun or isinstance(piece, Splice | TalkedOver):
                self._overhear(piece)
        return self._overhear(None)

    def finish(self, tape: Sequence[Input]) -> list[Input]:
        """What is left for after the speech."""
        if self._begun:
            self._overhear(Overlap(None, round(self._into, 2)))
        return list(tape)
