"""One stretch of talk between pauses: its audio, and how much of it has been reported."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from math import inf

import numpy as np
from numpy.typing import NDArray

from facilitator.hearing.audio import FRAME_S, Samples
from facilitator.hearing.observations import Expectation, Word
from facilitator.language.sounds import is_wake, plain

TAIL_S = 0.25
"""How long a word may go on softly: so much audio is kept after it, and a clip with less may have cut it short."""
MARGIN_S = 0.2
"""The soft beginning of a word, or its echo. More would bring in the words around it."""
_LOUD_DB, _FAR_DB = 5.0, 8.0
"""Sound within the first of the peak is the loud part. No one sentence is the second below its loudest word."""
_AROUND_S = 0.7
"""More softer talk than this around a loud part may be someone else's."""
_CONTEXT_S = 1.0
"""Reported talk that is heard again, so that the recogniser goes on from it and no word is cut in two."""
_COMMAND_WORDS, _REQUEST_WORDS = 5, 11
"""How far back a wake word is waited on: for a listed command, and for one in other words, with names and amounts."""


@dataclass(eq=False)
class Stretch:
    expectation: Expectation
    origin: float
    """When the first frame held begins."""
    frames: list[Samples]
    levels: list[float]
    """Each frame's, in dB."""
    start: float
    """When the speech not yet reported begins."""
    voiced: float
    """When speech was last heard."""
    voice: float = 0.0
    """The highest chance that someone at the table was talking."""
    spoken: bool = False
    """Some of it was taken for talk, and not just for a trace of it."""
    peak: float = -inf
    """The level of its loudest speech."""
    glanced: float = -inf
    """Where the clip of the latest glance ended."""
    excerpted: float = -inf
    """Where the latest part that was heard by itself ended."""
    known: list[Word] = field(default_factory=list)
    """Reported words whose audio is still held."""
    tried: float = 0.0
    """Where the latest clip given to the recogniser ended."""
    continued: bool = False
    """An unfinished piece has been reported."""
    closed: bool = False
    sealed: bool = False
    """The tape breaks after it, so nothing can belong with it."""

    @property
    def end(self) -> float:
        return self.origin + len(self.frames) * FRAME_S

    @property
    def quiet(self) -> float:
        return self.end - self.voiced + 1e-6

    @property
    def length(self) -> float:
        return self.voiced - self.start

    def begin(self, start: float, lead: float) -> None:
        """Begin no earlier than this, with so much audio before it."""
        if start > self.start:
            self.start, self.peak = start, max(self.levels[self._frame(start) :])
            self._drop(start - lead)

    def clip(self, start: float, end: float) -> Samples:
        first = min(self._frame(start), len(self.frames) - 1)
        return np.concatenate(self.frames[first : max(first + 1, self._frame(end))])

    def loud_part(self, seconds: float) -> tuple[float, float]:
        """From the first to the last moment near the peak, in so many of the latest seconds."""
        first = self._frame(max(self.end - seconds, self.start - MARGIN_S))
        levels = np.array(self.levels[min(first, len(self.levels) - 1) :])
        return self._span(len(self.levels) - len(levels) + np.flatnonzero(levels > levels.max() - _LOUD_DB))

    def standout(self, seconds: float) -> tuple[float, float] | None:
        """The loud part with its softer syllables, if the talk around it seems to be someone else's."""
        start, end = self.loud_part(seconds)
        before, after = start - MARGIN_S - self.start, self.voiced - end - MARGIN_S
        if max(before, after / 2) < _AROUND_S:  # An answer is more often followed by its reasons than led by them.
            return None
        levels, loud = np.array(self.levels), slice(self._frame(start), self._frame(end))
        lead = levels[self._frame(max(self.start, start - seconds)) : self._frame(start - MARGIN_S)]
        top = np.percentile([*lead, *levels[self._frame(end + MARGIN_S) : self._frame(self.voiced)]], 90)
        if levels[loud].max() - top < (_LOUD_DB if min(before, 2 * after) >= _AROUND_S else _FAR_DB):
            return None
        above = np.flatnonzero(levels > top + 1)
        runs = np.split(above, np.flatnonzero(np.diff(above) * FRAME_S > MARGIN_S / 2) + 1)
        return self._span(np.concatenate([run for run in runs if run[0] < loud.stop and run[-1] >= loud.start]))

    def follow(self, earlier: "Stretch") -> None:
        """Become the rest of an earlier stretch, whose closing quiet overlaps this one's pre-roll."""
        shared = earlier._frame(self.origin)
        self.frames[:0], self.levels[:0] = earlier.frames[:shared], earlier.levels[:shared]
        self.origin, self.start, self.known = earlier.origin, earlier.start, earlier.known
        self.tried, self.continued = earlier.voiced, earlier.continued
        self.voice = max(self.voice, earlier.voice)
        self.peak = max(self.peak, earlier.peak)

    def on_tape(self, words: Sequence[Word], until: float) -> list[Word]:
        """Words timed within a clip, as times on the tape: in order, and within the unreported speech."""
        placed, at = [], min(self.start, until)
        for word in words:
            start = min(max(self.origin + word.start, at), until)
            at = min(max(self.origin + word.end, start), until)
            placed.append(Word(word.text, start, at))
        return placed

    def in_clip(self, words: Sequence[Word]) -> tuple[Word, ...]:
        return tuple(replace(word, start=word.start - self.origin, end=word.end - self.origin) for word in words)

    def report(self, words: Sequence[Word]) -> None:
        """Move on past these words."""
        self.continued = True
        self.start = words[-1].end
        self.known += words
        if older := [word for word in self.known if word.start <= self.start - _CONTEXT_S]:
            self.known = self.known[len(older) - 1 :]
            self._drop(self.known[0].start)

    def skip(self, until: float) -> None:
        """Give up the audio before this time."""
        if until > self.start:
            self.start, self.known = until, []
            self._drop(until)

    def _drop(self, until: float) -> None:
        count = min(max(0, int((until - self.origin) / FRAME_S)), len(self.frames) - 1)
        del self.frames[:count], self.levels[:count]
        self.origin += count * FRAME_S

    def _frame(self, time: float) -> int:
        return max(0, round((time - self.origin) / FRAME_S))

    def _span(self, frames: NDArray[np.intp]) -> tuple[float, float]:
        return self.origin + int(frames[0]) * FRAME_S, self.origin + int(frames[-1] + 1) * FRAME_S


def settled(words: Sequence[Word], edge: float, commands: Sequence[str]) -> list[Word]:
    """The words of a clip cut from running talk that can be reported now; the rest are heard again."""
    count = sum(word.end <= edge - TAIL_S for word in words[:-1])
    first = unfinished_command(words[:count], commands)
    return list(words[: count if first is None else first])


def unfinished_command(words: Sequence[Word], commands: Sequence[str]) -> int | None:
    """Where a command begins that these words may end in the middle of."""
    phrases = [plain(command).split() for command in commands]
    wakes = [phrase for phrase in phrases if any(other[:-1] == phrase for other in phrases)]
    texts = [plain(word.text) for word in words]
    for first in range(max(0, len(texts) - _REQUEST_WORDS), len(texts)):
        said = texts[first:]
        if any(len(said) < len(phrase) and said == phrase[: len(said)] for phrase in phrases):
            return first
        # Commands have more wordings than are listed, so a wake word holds back the rest of its sentence.
        ended = words[-1].text[-1] in ".!?" or said in phrases
        listed = any(said[: len(phrase)] == phrase for phrase in phrases if phrase not in wakes)
        ended |= listed and len(said) > _COMMAND_WORDS
        for wake in wakes:
            calls = [is_wake(said[at : at + len(wake)], " ".join(wake)) for at in range(0, len(said), len(wake))]
            if all(calls) or is_wake(said, " ".join(wake)) or (calls[0] and not ended):
                return first
    return None
