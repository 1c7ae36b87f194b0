"""What hearing reports, and what it is told to listen for. Times are seconds of tape."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from math import inf

import numpy as np
from numpy.typing import NDArray

BEYOND_DOUBT = 0.9
"""The confidence that is asked for where no answer is due."""
SURE = 0.75
"""From this confidence up, an answer is taken as heard."""
PLAUSIBLE = 0.35
"""From this confidence up to `SURE`, an answer is worth a yes/no question."""
DOUBTFUL = (PLAUSIBLE + SURE) / 2
"""The most that is left of a confidence when the answer must be asked about."""

DIN_DB = 8.0
"""With the players less than this above the background, hearing is no longer to be relied on."""


class Sound(Enum):
    SPEECH = auto()
    LAUGHTER = auto()
    QUIET = auto()
    """Nobody is talking, though dishes may clatter."""
    LOST = auto()
    """Time passed unheard. Never silence."""


@dataclass(frozen=True)
class Activity:
    """One frame of the room."""

    start: float
    end: float
    sound: Sound
    voice: float = 0.0
    """The chance that someone at the table is talking or laughing."""
    level: float = -100.0
    """dB below full scale."""
    margin: float = inf
    """dB by which the players have lately been louder than the background."""


@dataclass(frozen=True, eq=False)
class Voiceprint:
    """How the speech in a span sounded."""

    start: float
    end: float
    vector: NDArray[np.float32]


@dataclass(frozen=True, eq=False)
class Bearing:
    """Where a moment of speech came from. The vectors of several moments may be summed."""

    start: float
    end: float
    level: float
    """dB below full scale."""
    ripple: NDArray[np.float32]
    """What the room's echoes did to its spectrum."""
    direction: NDArray[np.float32] | None = None
    """The delays between the microphones, where there are several."""


@dataclass(frozen=True)
class Word:
    text: str
    """As the recogniser wrote it, with any capital and punctuation."""
    start: float
    end: float


@dataclass(frozen=True)
class Utterance:
    """Something said. In unbroken talk it is one piece of it; pieces never share a word."""

    start: float
    end: float
    words: tuple[Word, ...]
    confidence: float = 1.0
    question: int | None = None
    """`Expectation.question` at the moment it began."""
    finished: bool = True
    """A pause followed. False for a piece cut from talk that goes on."""
    exact: bool = False
    """Typed, tapped or cued: the words are certain and no audio stands behind them."""
    speaker: str | None = None
    """Only where it is certain, as when a cue names one."""

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)


class Talk(Enum):
    ANSWER = auto()
    """A short reply, probably one of `Expectation.answers`."""
    FREE = auto()
    """One utterance in any words: a prop, an accent, the players' names."""
    STORY = auto()
    """Talk without end, reported in pieces with each word's time."""


@dataclass(frozen=True)
class Expectation:
    talk: Talk
    question: int | None = None
    answers: tuple[str, ...] = ()
    """The legal short answers as they are spoken: "five", "bravo", "yes", "Ann"."""
    commands: tuple[str, ...] = ()
    """Whole phrases that may come at any time: "referee", "referee undo", "monkey wrench"."""
    words: tuple[str, ...] = ()
    """Other words worth favouring: names, nouns, words of the statements, parts of amounts."""
    complete: Callable[[str], bool] = lambda _: False
    """Whether this text is already a whole legal answer, so that no longer pause is needed."""
    nouns: tuple[str, ...] = ()
    """Those of `words` that get the benefit of the doubt, since missing one does more harm than inventing it."""
    alone: tuple[str, ...] = ()
    """Those of `words` that mean something when said alone, as a name or "pass" does in a story."""
    understood: Callable[[str], bool] = lambda _: False
    """Whether this text answers the question or gives a command, whole or not."""


Observation = Activity | Voiceprint | Bearing | Utterance
