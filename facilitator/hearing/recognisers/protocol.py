"""What a speech recogniser is asked, and what it answers. Times are seconds into the clip."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from facilitator.hearing.audio import Samples
from facilitator.hearing.observations import Word

SHORT_S = 2.0
"""Speech up to this long may be one expected phrase."""
EVIDENT = 0.95
"""The confidence from which an answer needs no second opinion."""


@dataclass(frozen=True)
class Hints:
    """What a clip is likely to hold. With none of it, the clip is free speech."""

    answers: tuple[str, ...] = ()
    """Short phrases, one of which is probably the whole clip."""
    commands: tuple[str, ...] = ()
    """Phrases that may come anywhere, and must never be invented."""
    words: tuple[str, ...] = ()
    """Other words worth favouring."""
    known: tuple[Word, ...] = ()
    """The words that open the clip, recognised before. Only those that follow are wanted."""
    speech: tuple[float, float] | None = None
    """Where the wanted words lie, if known."""
    timed: bool = False
    """Each word's own time is needed. Otherwise an estimate will do."""
    nouns: tuple[str, ...] = ()
    """Those of `words` that get the benefit of the doubt."""
    alone: tuple[str, ...] = ()
    """Those of `words` that mean something when said alone."""
    glance: bool = False
    """The clip stops soon after some loud sound. Only an answer that is evident, over and quick to find is wanted."""


@dataclass(frozen=True)
class Transcript:
    words: tuple[Word, ...] = ()
    confidence: float = 0.0
    """On the scale of `SURE` and `PLAUSIBLE`."""

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)


class Recogniser(Protocol):
    def transcribe(self, samples: Samples, hints: Hints) -> Transcript:
        """Recognise a clip of up to 25 s. Nothing carries over from one clip to the next."""


def spread(texts: Sequence[str], start: float, end: float) -> tuple[Word, ...]:
    """Estimate word times by sharing a span out by length."""
    step = max(end - start, 0.0) / max(sum(len(text) + 1 for text in texts), 1)
    words = []
    for text in texts:
        words.append(Word(text, start, start := start + step * (len(text) + 1)))
    return tuple(words)
