"""The words that could be a vote: "B", "the second one", "the chewing"."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from facilitator.games.grumpy.rules import LETTERS
from facilitator.language import grammar
from facilitator.language.general import GENERAL
from facilitator.language.grammar import Parsed
from facilitator.language.nouns import spot, stem
from facilitator.language.sounds import likeness
from facilitator.language.words import CARRIERS, any_of, lexicon, name_at, tokens
from facilitator.understanding.leaning import Lean
from facilitator.understanding.mentions import Frame, Mention
from facilitator.understanding.names import SAME_SOUND
from facilitator.understanding.surroundings import CHOOSING


def _by_letter(*spellings: str) -> dict[str, str]:
    return {word: letter for letter, words in zip(LETTERS, spellings, strict=True) for word in words.split()}


_LETTERS = _by_letter("a alpha", "b bravo bs", "c charlie cs")
_SOUNDS = {"a": "ay", "b": "bee", "c": "see"}
_ORDINALS = _by_letter("first 1st top", "second 2nd middle", "third 3rd last bottom final")
_NUMBERS = _by_letter("one 1", "two 2", "three 3")
_LABELS = lexicon("number option letter card statement")
_THINGS = lexicon("one ones thing things card statement option business nonsense stuff")
_IN_ORDER = any_of(r"""
    the \w+ of (the three|them|those|the lot)
    the \w+ (one|thing) you (read|said)( out)?
    (the one|whichever( one)?|whatever|what) (that )?(was|came|you (read|said)( out)?) \w+
""")
_DULL = (
    CARRIERS | grammar.FUNCTION_WORDS | CHOOSING | _LABELS | _THINGS
    | lexicon(
        """vote votes voted voting people else annoys annoying most worst hate board table everyone everybody rest
        others except apart besides someone somebody anyone something anything nothing always more many other same
        next back after before good look come need keep done left long turn first last second"""
    )
)  # fmt: skip
"""Words that turn up in any talk, and so tell no statement apart."""

FRAME = Frame(
    words=_LABELS | _THINGS | lexicon(
        """vote votes voted voting hate hates loathe detest despise backing back backed team winner worst most
        annoying people cards read token tokens zero one two three four five six seven 0 1 2 3 4 5 6 7 bet betting
        money heart gut nomination nominate honour honor prize"""
    ),
    choosing=lexicon("vote votes voted voting with backing"),
    verdicts=lexicon(
        """worst worse most annoys annoying irritates irritating infuriates infuriating drives wins winner gets hurts
        kills bugs winds maddening evil agony awful unforgivable criminal mine takes beats"""
    ),
)  # fmt: skip


def telling_words(statements: Sequence[str]) -> dict[str, str]:
    """The letter for each word that only one statement has."""
    words = [[word for word in tokens(text) if len(word) > 2 and word not in _DULL] for text in statements]
    return {
        word: LETTERS[place]
        for place, own in enumerate(words)
        for word in own
        if sum(word in other for other in words) == 1
    }


def letters(sentence: Parsed, names: Sequence[str]) -> Iterator[Mention]:
    words = sentence.words
    if len(words) == 1 and words[0] in _NUMBERS:
        yield Mention(0, 1, _NUMBERS[words[0]], sure=False)
    for at, word in enumerate(words):
        clause = sentence.clause_at(at)
        before, after = words[at - 1] if at > clause.start else "", words[at + 1] if at + 1 < clause.end else ""
        if word in _LETTERS:
            named = bool(at) and name_at(words, at - 1, names) is not None
            if word == "a" and _is_article(sentence, at, names, named):
                continue
            # With a Bea at the table, "same as B" may be her.
            for_a_name = before in grammar.PREPOSITIONS | {"like"} or grammar.ADDRESSEE & set(words)
            like_a_name = for_a_name and any(likeness(_SOUNDS.get(word, word), name) >= SAME_SOUND for name in names)
            sure = not like_a_name and (before not in _NUMBERS or word[-1] != "s")
            yield Mention(at, at + 1, _LETTERS[word], sure=sure, marked=word in ("b", "c") or not after)
        elif word in _ORDINALS and (
            len(words) == 1 or after in _THINGS or (before == "the" and after in ("", "again"))
        ):
            if before not in ("a", "that", "this", "my", "your"):
                yield Mention(at, at + 1 + (after in _THINGS), _ORDINALS[word], marked=after in _LABELS)
        elif words[at : at + 4] == ("one", "in", "the", "middle"):
            yield Mention(at, at + 4, LETTERS[1])
        elif word in _NUMBERS and before in _LABELS:
            yield Mention(at - 1, at + 1, _NUMBERS[word])


def beside(letter: str, step: int) -> str:
    return LETTERS[(LETTERS.index(letter) + step) % len(LETTERS)]


def by_place(sentence: Parsed, cards: Sequence[Mention], names: Sequence[str]) -> Iterator[Mention]:
    """As in "the one after the brick", "the last of the three" and "whichever you read first"."""
    for start, end, found in sentence.find("the one (after|before|below|above|under)(?: the)?"):
        step = -1 if found[1] in ("before", "above") else 1
        yield from (
            Mention(start, card.end, beside(card.value, step), marked=True) for card in cards if card.start == end
        )
        if name := name_at(sentence.words, end, names):
            yield Mention(start, end + name[1], Lean(name[0], partial(beside, step=step)), marked=True)
        elif sentence.words[end : end + 1] in (("it",), ("that",), ("hers",), ("his",)):
            said = [beside(card.value, step) for card in cards if card.end <= start]
            yield Mention(start, end + 1, said[-1] if said else Lean(None, partial(beside, step=step)), marked=True)
    for start, end, found in sentence.find(_IN_ORDER):
        if place := next((word for word in found[0].split() if word in _ORDINALS), None):
            yield Mention(start, end, _ORDINALS[place], marked=True)


def _is_article(sentence: Parsed, at: int, names: Sequence[str], named: bool) -> bool:
    words, clause = sentence.words, sentence.clause_at(at)
    if at + 1 == clause.end:
        return False
    after = words[at + 1]
    if after in _LETTERS:
        in_a_list = at + 2 < clause.end and words[at + 2] in (*_LETTERS, "and")
        before = words[at - 1] if at else ""
        ends_a_list = (before in _LETTERS and len(words) > 2) or (before == "and" and len(words) > 3)
        return not (named or in_a_list or ends_a_list)
    follows_a_letter = grammar.FUNCTION_WORDS - lexicon(
        "very really pretty rather fine right totally well go love look mate man friends baby"
    )
    tails = FRAME.verdicts - {"winner"} | lexicon("wait everyone everybody hands final except apart")
    return after not in follows_a_letter and after not in tails and not name_at(words, at + 1, names)


def topics(sentence: Parsed, statements: Sequence[str]) -> Iterator[Mention]:
    """Runs of a statement's own words, each with at least one that tells it from the others."""
    words, telling = sentence.words, telling_words(statements)
    told = [None if word in _DULL or word in _LETTERS else _told(word, telling) for word in words]
    for letter, text in zip(LETTERS, statements, strict=False):
        own = {stem(word) for word in tokens(text)} | {"the", "a", "an"}
        for clause in sentence.clauses:
            places = [at for at in range(clause.start, clause.end) if told[at] == letter]
            while places:
                start = end = places.pop(0)
                # An odd word may come between two of its own: "the queue that's always faster".
                while (
                    places
                    and sum(stem(word) not in own and word not in _LINKS for word in words[end + 1 : places[0]]) <= 1
                    and not _TURNING & set(words[end : places[0]]) - set(tokens(text))
                ):
                    end = places.pop(0)
                while (
                    start > clause.start
                    and stem(words[start - 1]) in own
                    and words[start - 1] not in grammar.FUNCTION_WORDS - {"who"}
                ):
                    start -= 1
                while (
                    end + 1 < clause.end
                    and words[end + 1] not in grammar.FUNCTION_WORDS
                    and (stem(words[end + 1]) in own or words[end + 1] in _THINGS)
                ):
                    end += 1
                lead = words[max(start - 5, clause.start) : start]
                pointed = words[end] in _THINGS or bool(re.search(r"\bone (?:with|about|where)\b", " ".join(lead)))
                yield Mention(start, end + 1, letter, everyday=not pointed, marked=pointed)


_LINKS = lexicon("that thats who whos which always with without on in of")
_TURNING = lexicon("no not but or and actually wait")


def _told(word: str, telling: dict[str, str]) -> str | None:
    """So that "slow walkers" tell "people who walk slowly"."""
    if word in GENERAL:
        return telling.get(word)  # "Move" is not "moving".
    alike = spot([word], list(telling)) or [
        own
        for own in telling
        if stem(own) == stem(word) or (min(len(own), len(word)) >= 4 and (own.startswith(word) or word.startswith(own)))
    ]
    return telling[alike[0]] if alike else None
