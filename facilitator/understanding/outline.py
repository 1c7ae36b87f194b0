"""A request in any words, with the players' names blanked, so that it can be searched for what it asks."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from facilitator.language import grammar
from facilitator.language.grammar import Parsed
from facilitator.language.sounds import find_name, likeness
from facilitator.language.words import CORRECTIONS, lexicon, name_at
from facilitator.understanding.names import SAME_SOUND

PLAYER = "@"
LONGEST_REQUEST = 24
"""In words."""

_DOUBTS = lexicon("if when unless whether might maybe thought wish until suppose imagine")
_VERBS = lexicon("is has needs wants gives concedes left went just got")
_NOBODY = lexicon("he she it that this who what there here let one everyone someone name time game round")


@dataclass(frozen=True)
class Outline:
    sentence: Parsed
    """With `PLAYER` for each player's name, and that player as what it `meant`."""
    names: tuple[str, ...]
    sure: bool = True
    """False where a name is only a guess."""

    @property
    def words(self) -> tuple[str, ...]:
        return self.sentence.words

    @property
    def written(self) -> tuple[str, ...]:
        return self.sentence.written

    @property
    def starts(self) -> set[int]:
        """Where clauses begin."""
        return {clause.start for clause in self.sentence.clauses}

    @property
    def text(self) -> str:
        return " ".join(filter(None, self.written))

    @property
    def asks(self) -> bool:
        sentence = self.sentence
        return any(each.question_mark or grammar.is_question(self._plain(each)) for each in sentence.clauses)

    def find(self, pattern: str, *, asserted: bool = True) -> "Cue | None":
        """The first run of whole words that fits."""
        text = " ".join(self.words) if len(self.words) <= LONGEST_REQUEST else ""
        cues = map(Cue, re.finditer(rf"(?<!\S)(?:{pattern})(?!\S)", text))
        return next((cue for cue in cues if not asserted or self.asserts(cue.span().start)), None)

    def players(self, span: Iterable[int] | None = None) -> tuple[str, ...]:
        places = range(len(self.words)) if span is None else span
        return tuple(dict.fromkeys(self.sentence.meant[at] for at in places if self.words[at] == PLAYER))

    def clause(self, at: int) -> range:
        clause = self.sentence.clause_at(at)
        return range(clause.start, clause.end)

    def own(self, span: range) -> bool:
        """Whether the speaker talks of themself here. "I think Di has gone" does not."""
        said = [self.words[at] for at in span]
        return any(
            word in grammar.SELF and after not in ("think", "guess", "afraid", "reckon", "mean")
            for word, after in zip(said, [*said[1:], ""], strict=False)
        )

    def part(self, span: range) -> "Outline":
        before = self.sentence.spliced(span.stop, len(self.words))
        return replace(self, sentence=before.spliced(0, span.start))

    def orders(self, name: str) -> bool:
        """Whether a command is meant where its name is said, or if it is not, in any clause."""
        # "Ann didn't use her nouns" has the name only as a thing that is hers, and the "didn't" is the complaint.
        cue = self.find(f"(?<!his )(?<!her )(?<!the )(?<!their )(?<!no ){name.split()[0]}", asserted=False)
        return bool(self.find(cue.found[0])) if cue else any(map(self.asserts, self.starts))

    def asserts(self, at: int) -> bool:
        """Whether what begins at this word is meant, and not denied, supposed, asked about or then withdrawn.

        Every request is held to this, however it was found.
        """
        clause = self.sentence.clause_at(at)
        words = self._plain(clause)
        before = grammar.opening([word for word in words[: at - clause.start] if word not in CORRECTIONS - {"no"}])
        wonders = "should" in grammar.opening(words)[:1] or not grammar.proposes(words)
        asks = grammar.is_question(words, clause.question_mark) and wonders and words[0] != "look"
        # "No, undo" is an order, and "no need to undo" is not.
        none = "no" in before and not (before[0] == "no" and set(before) <= grammar.FUNCTION_WORDS | {"she"})
        denies = none or (grammar.NEGATIONS | {"nobody", "nobodys", "nothing"}) & set(before)
        return not (asks or denies or _DOUBTS & set(before) or self.withdrawn(clause.end))

    def withdrawn(self, end: int) -> bool:
        """Whether all that follows takes it back: "undo, actually, don't"."""
        rest = set(self.words[end:])
        return bool(rest & grammar.NEGATIONS) and rest <= CORRECTIONS | grammar.NEGATIONS | grammar.ASIDES | {"mind"}

    def _plain(self, clause: grammar.Clause) -> list[str]:
        """To the rules of grammar, a name is "she"."""
        return ["she" if word == PLAYER else word for word in self.sentence.of(clause)]


@dataclass(frozen=True)
class Cue:
    found: re.Match[str]

    def span(self, group: int | str = 0) -> range:
        """The places of its words, or of a group's."""
        text = self.found.string
        if not self.found[group]:
            return range(0)
        start = text[: self.found.start(group)].count(" ")
        return range(start, start + self.found[group].count(" ") + 1)


def guessing(said: Outline) -> Outline:
    """Where no player is named, the subject may be one misheard: "Die is leaving", "and is out"."""
    for at, word in enumerate(said.words if not said.players() else ()):
        possessive = said.written[at].lower().endswith(("'s", "’s"))
        subject = possessive or "".join(said.words[at + 1 : at + 2]) in _VERBS
        heard = word.removesuffix("s") if possessive else word
        if subject and heard not in _NOBODY and (name := find_name([heard], said.names, loose=True)):
            sentence = said.sentence.spliced(at, at + 1, PLAYER, name)
            return Outline(sentence, said.names, sure=likeness(heard, name) >= SAME_SOUND)
    return said


@lru_cache(maxsize=16)
def outline(said: str | Parsed, names: tuple[str, ...]) -> Outline:
    sentence, at = grammar.parse(said) if isinstance(said, str) else said, 0
    while at < min(len(sentence.words), LONGEST_REQUEST):
        if name := name_at(sentence.words, at, names) or _neighbour_at(sentence.words, at, names):
            sentence = sentence.spliced(at, at + name[1], PLAYER, name[0])
        at += 1
    return Outline(sentence, names)


def _neighbour_at(words: Sequence[str], at: int, names: Sequence[str]) -> tuple[str, int] | None:
    """Only a player can follow "sitting next to", so a poor likeness will do."""
    expected = re.search(r"(?:^| )(?:after|before|beside|between|next to)$", " ".join(words[:at]))
    name = expected and words[at] not in grammar.DETERMINERS and find_name([words[at]], names, loose=True)
    return (name, 1) if name else None
