"""A command or a question in the speaker's own words, known by its key words.

A gist has a line for each way of putting it. A line is groups of alternatives, and fits when one of each group is
said, in any order: `how_much|what red|blue|green` fits "remind me, red is how much?". A line that fits only other
forms of the words counts for as little as a last resort.

    @        any player
    LETTER   any card on the table that goes by a letter
    !a|b     neither may be said
    *        the rest may be about anything
    ~        a last resort
"""

import re
from collections.abc import Iterable, Sequence
from functools import cache

from facilitator.language import grammar
from facilitator.language.amounts import NUMERAL
from facilitator.language.general import GENERAL
from facilitator.language.nouns import stem
from facilitator.language.words import lexicon, whole_words
from facilitator.understanding.mentions import Mention, longest
from facilitator.understanding.surroundings import CHOOSING

_NEUTRAL = (
    grammar.FUNCTION_WORDS
    | CHOOSING
    | GENERAL
    | lexicon(
        """@ LETTER counting past listening meant each use talking called comes after before tell remind read
        need know mind quick quickly moment sec second minute bit game round left currently far one more time forgot
        forgotten remember missed catch hear excuse thank hang hold wait somebody someone anyone anybody everyone
        everybody people supposed allowed possible lost track whole last looking wise kind sort thing two three four
        five altogether total guys anymore exact written able little holding"""
    )
)
_PIECES = lexicon("LETTER bet wager stake pot token vote wrench noun prop buzzer")
_REQUEST = whole_words(r"""
    tell|remind|read|repeat|say|give|pardon|explain
    how (much|many)$|(is|was|worth) what$
    again|one more time|missed|forgot\w*|remember|catch|hear
""")
_TO_A_GUEST = whole_words(r"""
    why|dont tell me|who wants
    (did|do|are|have|would|will) you (\w+ )?(pick\w*|go|going|vote\w*|choose|think|reckon|bet\w*|play\w*|like|got$)
""")


def blanked(sentence: grammar.Parsed, cards: Iterable[Mention]) -> grammar.Parsed:
    """With LETTER for each card, unless its words may be about anything."""
    for card in reversed(longest([card for card in cards if not card.everyday])):
        sentence = sentence.spliced(card.start, card.end, "LETTER", card.value)
    return sentence


def fit(gist: str, words: Sequence[str], *, on_topic: bool) -> int:
    """How many words its best line accounts for."""
    return _fit(gist, words, on_topic) or min(1, _fit(gist, [*words, "|", *map(_uninflected, words)], on_topic))


def _fit(gist: str, words: Sequence[str], on_topic: bool) -> int:
    said, best = f" {' '.join(words)} ", 0
    for groups in _lines(gist):
        if on_topic or ("*",) in groups:
            sizes = [max((len(key.split()) for key in group if f" {key} " in said), default=0) for group in groups]
            wanted = [size for size, group in zip(sizes, groups, strict=True) if group[0] not in ("!", "*", "~")]
            if all(wanted) and sum(wanted) == sum(sizes):
                best = max(best, 1 if ("~",) in groups else sum(sizes) + len(wanted))
    return best


def strays(words: Sequence[str], gists: tuple[str, ...]) -> int:
    """How many words are about something that none of these is."""
    known = _vocabulary(gists)
    return sum(not (word in known or _uninflected(word) in known or re.fullmatch(NUMERAL, word)) for word in words)


def names_a_piece(words: Sequence[str]) -> bool:
    """Whether a card or one of the things that only a game has is in it, which makes up for one stray."""
    return not _PIECES.isdisjoint(map(_uninflected, words))


def _uninflected(word: str) -> str:
    return word if word in grammar.FUNCTION_WORDS or not word.islower() else stem(word)


def questions(sentence: grammar.Parsed) -> list[str]:
    """Its words less any clause that only gives a reason: "what was B, the dog was barking"."""
    clauses = [sentence.of(clause) for clause in sentence.clauses]
    asking = [clause for clause in clauses if grammar.is_question(clause) or _REQUEST.search(" ".join(clause))]
    said = " ".join(word for clause in asking or clauses for word in clause)
    return re.sub(r"(?<=again|.more) for \w+$", "", said).split()


def asks(sentence: grammar.Parsed) -> bool:
    """Whether it asks to be told something, and not of another guest."""
    text = " ".join(sentence.words)
    questions = (clause.question_mark or grammar.is_question(sentence.of(clause)) for clause in sentence.clauses)
    return bool(any(questions) or _REQUEST.search(text)) and not _TO_A_GUEST.search(text)


def place(gist: str, words: Sequence[str]) -> int:
    """Where the first key word of its best line stands."""
    said = f" {' '.join(words)} "
    fitting = (
        groups
        for groups in _lines(gist)
        if _fit(" ".join("|".join(g).replace("!|", "!").replace(" ", "_") for g in groups), words, True)
    )
    found = [said.find(f" {key} ") for groups in fitting for group in groups for key in group if f" {key} " in said]
    return said[: min(found, default=0)].count(" ")


@cache
def _lines(gist: str) -> list[list[tuple[str, ...]]]:
    return [
        [tuple(group.replace("!", "!|").replace("_", " ").split("|")) for group in line.split()]
        for line in gist.strip().splitlines()
    ]


@cache
def _vocabulary(gists: tuple[str, ...]) -> frozenset[str]:
    keys = (key for gist in gists for line in _lines(gist) for group in line if group[0] != "!" for key in group)
    return _NEUTRAL | lexicon(" ".join(keys))
