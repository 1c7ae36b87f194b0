"""Speech comes in pieces, cut at any breath. One that has settled nothing is heard again with the next."""

from dataclasses import replace

from facilitator.hearing.observations import Utterance
from facilitator.language.words import tokens
from facilitator.understanding.context import Context
from facilitator.understanding.intents import Intent, Request, Talk
from facilitator.understanding.questions import LONGEST_REPLY

RUN_ON_S = 0.7


class Pieces:
    def __init__(self) -> None:
        self._last: Utterance | None = None
        self._intent: Intent = Talk()
        self._obeyed: Request | None = None
        """The request that the piece in hand is the rest of."""

    def join(self, piece: Utterance, context: Context, *, aside: bool) -> tuple[Utterance, Context]:
        """All that belongs together so far. `aside` is whether a question has come up on the way."""
        last, intent, self._obeyed = self._last, self._intent, None
        if last is None:
            return piece, context
        # Under the host's voice a piece loses its question, though it is still the rest of the last.
        same = last.question == piece.question or (piece.question is None and not piece.exact)
        unsettled = same and (aside or (context.question and isinstance(intent, Talk)))
        if last.finished or not (unsettled or _cut_short(last, intent)):
            runs_on = isinstance(intent, Talk) and last.words and not piece.exact and piece.start - last.end < RUN_ON_S
            return piece, replace(context, before=last.words[-1].text) if runs_on else context
        self._obeyed = intent if isinstance(intent, Request) and not _cut_short(last, intent) else None
        words = (*last.words[intent.start :], *piece.words)
        return replace(piece, start=last.start, words=words[-LONGEST_REPLY - 1 :]), context

    def is_new(self, utterance: Utterance, intent: Intent) -> bool:
        """Whether it can be acted on: it is not waiting for its end, and has not been obeyed already."""
        self._last, self._intent, obeyed = utterance, intent, self._obeyed
        again = (
            obeyed
            and isinstance(intent, Request)
            and (intent.command, intent.player) == (obeyed.command, obeyed.player)
        )
        return not (again or _cut_short(utterance, intent))


def _cut_short(utterance: Utterance, intent: Intent) -> bool:
    """As a shout is before the name of whom it is from, and a new card before the last of its words."""
    unfinished = isinstance(intent, Request) and not utterance.finished and intent.command
    return bool(unfinished) and (unfinished == "add card" or tokens(utterance.text)[-1:] == ["from"])
