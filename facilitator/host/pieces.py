"""Speech comes in pieces, cut at any breath. One that has settled nothing is heard again with the next."""

from dataclasses import replace

from facilitator.hearing.observations import Utterance
from facilitator.host.dialogue import OpenQuestion
from facilitator.host.questions import LONGEST_REPLY
from facilitator.language.words import tokens
from facilitator.understanding.interruptions import Hearer, Interruption, lead_up


class Pieces:
    def __init__(self) -> None:
        self._last: Utterance | None = None
        self._found: Interruption | None = None
        self.incomplete = False
        """It cannot be acted on yet, as "monkey wrench from" cannot."""

    def add(
        self, piece: Utterance, hearer: Hearer, asked: OpenQuestion | None
    ) -> tuple[Utterance, Interruption | None]:
        """All that belongs together so far, and any interruption in it that is new."""
        last, obeyed = self._last, None if self.incomplete else self._found
        found = hearer.find(piece, lead_up(last, piece))
        if last and not last.finished and not found and self._unsettled(last, piece, asked):
            words = (*last.words[obeyed.start if obeyed else 0 :], *piece.words)
            piece = replace(piece, start=last.start, words=words[-LONGEST_REPLY - 1 :])
            found = hearer.find(piece) if self._found else None
            if found and obeyed and (found.command, found.player) == (obeyed.command, obeyed.player):
                found = None
        self._last, self._found = piece, found
        self.incomplete = bool(found and tokens(found.rest) == ["from"] and not piece.finished)
        return piece, found

    def _unsettled(self, last: Utterance, piece: Utterance, asked: OpenQuestion | None) -> bool:
        """Whether the host still waits for what the last piece set out to say."""
        # Under the host's voice a piece loses its question, though it is still the rest of the last.
        same = last.question == piece.question or (piece.question is None and not piece.exact)
        return self.incomplete or bool(asked and same and (asked.aside or not self._found))
