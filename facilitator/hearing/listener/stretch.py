"""One stretch of talk between pauses: its audio, and how much of it has been reported."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from math import inf

import numpy as np

from facilitator.hearing.audio import FRAME_S, RATE, Samples
from facilitator.hearing.listener.foreground import Standout
from facilitator.hearing.observations import Expectation, Word
from facilitator.language.sounds import is_wake, plain

TAIL_S = 0.25
"""Audio kept after the last speech, for a soft final consonant."""
_MARGIN_S = 0.2
"""Audio kept on both sides of a burst. More would bring in the words around it."""
_FADE_S, _FADED = (-0.15, -0.07, 0.04, 0.12), 0.15
"""The fade in before its start and the fade out after its end, and the gain outside them."""
_CONTEXT_S = 1.6
"""Reported talk that is heard again, so that the recogniser goes on from it and no word is cut in two."""
_EDGE_S = 0.4
"""A word that ends this near the end of a clip may be only the start of a longer one."""
_COMMAND_WORDS, _REQUEST_WORDS = 5, 11
"""How far back a wake word is waited on: for a listed command, and for one in other words, with names and amounts."""


@dataclass(eq=False)
class Stretch:
    expectation: Expectation
    origin: float
    """When the first frame held begins."""
    frames: list[Samples]
    start: float
    """When the speech not yet reported begins."""
    voiced: float
    """When speech was last heard."""
    evidence: float = 0.0
    """The speech detector's probabilities, summed."""
    onset: float = 0.0
    """When the talker began."""
    detected: float = 0.0
    """The same, leaving out what only its loudness made a voice."""
    peak: float = -inf
    """The level of its loudest moment, in dB."""
    stirred: float = -inf
    """When speech of about that level was last heard, the talker's or not."""
    burst: Standout | None = None
    """A part that stands out, and may be an answer with someone else's talk around it."""
    spurned: Standout | None = None
    """One that proved to be no answer."""
    known: list[Word] = field(default_factory=list)
    """Reported words whose audio is still held."""
    tried: float = 0.0
    """Where the latest clip given to the recogniser ended."""
    guesses: int = 0
    """Times it was recognised before a pause was certain."""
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

    def clip(self) -> Samples:
        return np.concatenate(self.frames[: max(1, round((self.voiced + TAIL_S - self.origin) / FRAME_S))])

    def excerpt(self, burst: Standout) -> tuple[Samples, tuple[float, float]]:
        """Its audio, and where in that it lies."""
        first, last = (
            max(0, round((at - self.origin) / FRAME_S)) for at in (burst.start - _MARGIN_S, burst.end + _MARGIN_S)
        )
        origin = self.origin + first * FRAME_S
        samples, start, end = np.concatenate(self.frames[first:last]), burst.start - origin, burst.end - origin
        gain = np.interp(
            np.arange(len(samples)) / RATE, np.add(_FADE_S, (start, start, end, end)), (_FADED, 1, 1, _FADED)
        )
        return samples * gain.astype(np.float32), (start, end)

    def follow(self, earlier: "Stretch") -> None:
        """Become the rest of an earlier stretch, whose closing quiet overlaps this one's pre-roll."""
        self.frames[:0] = earlier.frames[: round((self.origin - earlier.origin) / FRAME_S)]
        self.origin, self.start, self.known = earlier.origin, earlier.start, earlier.known
        self.onset, self.tried, self.continued = earlier.onset, earlier.voiced, earlier.continued
        self.evidence += earlier.evidence
        self.detected += earlier.detected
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
        del self.frames[:count]
        self.origin += count * FRAME_S


def settled(words: Sequence[Word], edge: float, commands: Sequence[str]) -> list[Word]:
    """The words of a clip cut from running talk that can be reported now; the rest are heard again."""
    count = sum(word.end <= edge - _EDGE_S for word in words[:-1])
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
