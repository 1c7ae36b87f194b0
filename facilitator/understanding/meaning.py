"""What words mean, by a linear layer over a sentence encoder. `script/train_meanings.py` trains the layers."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from facilitator.language.amounts import spoken
from facilitator.language.grammar import NEGATIONS
from facilitator.language.words import tokens
from facilitator.understanding.topics import ABOUT

Embed = Callable[[Sequence[str]], NDArray[np.float32]]

TALK = "talk"
"""The label of what is said to a friend."""
NONE = "none"
"""Begins the labels of requests that are denied, asked about, only resembled, or beyond the host."""
DENIED = f"{NONE} denied"
CHOICE = f"{NONE} but "
"""Begins the label of an answer to one of the set-up's questions."""
PLAYER = "sam"
"""Stands for any player's name. The encoder has to take it for one."""
WOKEN, UNPROMPTED = 0.35, 0.6
"""The least chance at which a pick is acted on, when the host is plainly addressed and when it is not."""
SURE = 0.8
TALK_AFTER_WAKING = 0.1
BUCKETS = 4096
MOST_WORDS = 40


def plain(text: str, names: Iterable[str] = ()) -> str:
    """The same words from any recogniser at any table: no case, punctuation, figures or players' names."""
    words = (spoken(int(word)) if word.isdecimal() and len(word) < 7 else word for word in tokens(text)[:MOST_WORDS])
    said = f" {'  '.join(' '.join(words).split())} "
    for name in filter(None, ("  ".join(tokens(name)) for name in names)):
        said = said.replace(f" {name} ", f" {PLAYER} ").replace(f" {name}s ", f" {PLAYER}s ")
    return " ".join(said.split())


def features(said: str, embed: Embed) -> NDArray[np.float32]:
    """The encoder knows the subject. Hashed words and pairs of words add what it blurs: "don't", "my", "how many"."""
    words = said.split()
    found = np.zeros(BUCKETS, np.float32)
    for term in (*words, *map(" ".join, pairwise(["<", *words, ">"]))):
        found[crc32(term.encode()) % BUCKETS] = 1
    signs = [not NEGATIONS.isdisjoint(words), 1]
    return np.concatenate([embed([said])[0], found * (0.5 / np.linalg.norm(found)), signs], dtype=np.float32)


class Pick(NamedTuple):
    label: str
    sure: bool
    """Without this, a command that changes the game wants a yes first."""


@dataclass(frozen=True, eq=False)
class Meanings:
    labels: tuple[str, ...]
    weights: NDArray[np.float32]
    """A row for each label."""
    words: frozenset[str]
    """Those of the commands' examples, which are therefore not names."""
    embed: Embed

    def chances(self, text: str, names: Iterable[str] = ()) -> dict[str, float]:
        scores = (self.weights @ features(plain(text, names), self.embed)).astype(float)
        odds = np.exp(scores - scores.max())
        return dict(zip(self.labels, (odds / odds.sum()).tolist(), strict=True))

    def pick(self, text: str, names: Iterable[str] = (), *, woken: bool) -> Pick | None:
        """The command or topic that is meant, if any is, or that one is `DENIED`."""
        chances = self.chances(text, names)
        talk = chances.pop(TALK)
        label = max(chances, key=chances.__getitem__)
        # The wake word rules out most of the chance that it was said to a friend.
        total = sum(chances.values()) + talk * (TALK_AFTER_WAKING if woken else 1)
        chance = chances[label] / total
        # A question that lies between two topics is no less a question for the host.
        addressed = woken or sum(each for name, each in chances.items() if name.startswith(ABOUT)) >= SURE * total
        if (label.startswith(NONE) and label != DENIED) or chance < (WOKEN if addressed else UNPROMPTED):
            return None
        return Pick(label, chance >= SURE)
