"""Whether the table is attending to the host or talking among itself, and what that makes of an utterance."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from facilitator.language.words import tokens
from facilitator.understanding.meaning import TALK, Meanings

THINKING = "thinking"
"""The label of "let me see" and "your turn, Ann", which answer nothing but keep to the question."""
REACTION = "reaction"
"""The label of "mhm" and "oh wow"."""
HALF_LIFE_S = 4.5
"""Of drift, in silence."""
BARE_WORDS, PHRASE_WORDS, SENTENCE_WORDS = 2, 3, 5


class Seen(Enum):
    """What the exact finders saw."""

    NOTHING = auto()
    DOUBTFUL = auto()
    """An answer that wants a yes, or an attempt at one."""
    SURE = auto()
    FREE = auto()
    """Words for a style or a prop, which any words could be."""


class Verdict(Enum):
    TAKE = auto()
    ASK = auto()
    """Confirm it. Where nothing was found, count a missed answer."""
    LET_BE = auto()


@dataclass(frozen=True)
class Remark:
    """An utterance, with the learned score of whom it is for. The encoder runs only if that is wanted."""

    text: str
    kinds: Collection[str]
    """Of the questions that it may answer or correct. One that was never trained on stands for all."""
    meanings: Meanings
    names: Collection[str] = ()
    exact: bool = True
    """Typed or cued, and so not misheard."""

    @cached_property
    def words(self) -> int:
        return len(tokens(self.text))

    @cached_property
    def _chances(self) -> dict[str, float]:
        return self.meanings.chances(self.text, self.names)

    @property
    def talk(self) -> float:
        """The chance that it has nothing to do with the question."""
        return max(0, 1 - self._fitting - self._chances[THINKING])

    @property
    def reaction(self) -> bool:
        """Whether it is only a reaction, or a play for time."""
        return self._chances[REACTION] + self._chances[THINKING] > 2 / 3

    @property
    def answer(self) -> float:
        """The chance that it is plainly an answer, as a bare "yeah" or "two" is not."""
        # Numbers answer several kinds of question, so fitting another kind counts only a little against it.
        return self._fitting / (self._fitting + self._idle + 0.1 * max(0, 1 - self._fitting - self._idle))

    @property
    def _idle(self) -> float:
        return sum(self._chances[label] for label in (TALK, REACTION, THINKING))

    @property
    def _fitting(self) -> float:
        return min(1, sum(self._chances.get(kind, 1 - self._idle) for kind in set(self.kinds)))


@dataclass(frozen=True)
class Attention:
    """It starts afresh whenever the host asks something or is called by name."""

    drift: float = 0
    """The chance that the table is talking among itself."""

    @property
    def drifted(self) -> bool:
        return self.drift > 0.5

    def after(self, remark: Remark) -> "Attention":
        """For one that was not taken. A word or two may be a misheard answer, so it says little."""
        weight = min(1, (remark.words - 1) / (SENTENCE_WORDS - 1))
        return Attention(self.drift + (1 - self.drift) * (weight * remark.talk if weight > 0 else 0))

    def after_silence(self, seconds: float) -> "Attention":
        return Attention(self.drift * 0.5 ** (seconds / HALF_LIFE_S))


_NEVER = 2
# The least `Remark.answer` to take it, and to ask about it.
_ATTENDING = {Seen.SURE: (0.005, 0.001), Seen.DOUBTFUL: (_NEVER, 0.01), Seen.FREE: (0.05, 0.025)}
_DRIFTED = {Seen.SURE: (0.3, 0.08), Seen.DOUBTFUL: (_NEVER, 0.4), Seen.FREE: (0.5, 0.3)}
_GARBLED = 0.6
"""A sentence this like an answer, with none in it, was probably misheard: "all the parts are down"."""
_BARE = 0.5, 0.3
"""Much of a conversation is a word or two long, and asking about each would be little better than taking it."""


def decide(attention: Attention, seen: Seen, remark: Remark) -> Verdict:
    """For words without the wake word, while a question is open."""
    bare = remark.words <= BARE_WORDS
    if seen is Seen.NOTHING:
        scrap = bare and not attention.drifted and not remark.reaction
        garbled = not (bare or remark.exact) and remark.answer >= _GARBLED
        return Verdict.ASK if scrap or garbled else Verdict.LET_BE
    if attention.drifted:
        take, ask = map(max, _DRIFTED[seen], _BARE if bare else (0, 0))
    elif seen is Seen.FREE and remark.words <= PHRASE_WORDS:
        return Verdict.LET_BE if remark.reaction else Verdict.TAKE
    elif seen is not Seen.FREE and remark.words <= SENTENCE_WORDS:
        return Verdict.TAKE if seen is Seen.SURE else Verdict.ASK
    else:
        take, ask = _ATTENDING[seen]
    return Verdict.TAKE if remark.answer >= take else Verdict.ASK if remark.answer >= ask else Verdict.LET_BE
