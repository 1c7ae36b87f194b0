"""What Grumpy Old Men asks."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from facilitator.games.grumpy import votes
from facilitator.games.grumpy.rules import LETTERS, TOKENS
from facilitator.language.amounts import spoken
from facilitator.language.grammar import Parsed
from facilitator.language.words import Reading, any_of, lexicon
from facilitator.understanding import numbers
from facilitator.understanding.claims import Claims
from facilitator.understanding.leaning import leanings
from facilitator.understanding.mentions import Frame, Mention
from facilitator.understanding.outline import outline
from facilitator.understanding.owners import UNSAID
from facilitator.understanding.questions import SpottedQuestion

SKIP = "skip"
"""The answer for a token that nobody can show."""


@dataclass(frozen=True)
class VoteQuestion(SpottedQuestion):
    """Its answer is a letter for each of some players."""

    kind, amendable, together, frame = "vote", True, True, votes.FRAME
    trying = any_of(r"""
        .*\b(thats|is|gets) (mine|my (vote|pick|choice))
        ((i think|i suppose|i guess) )?(i|im|ill|ive|id)( have to| going to| gonna)?
        & (vote|voted|voting|pick|picked|choose|chose|say|(go|going|went) (with|for))
        &( for)? (the .+|[d-z]|all .*|both.*|none.*)
        the( \w+){1,3} (one|thing)|(the|whichever) one (with|about|where|that|had|has|was) .+
        [def]
    """)

    choices: tuple[str, ...] = LETTERS
    statements: tuple[str, ...] = ()

    def mentions(self, sentence: Parsed, speaker: str | None) -> Iterator[Mention]:
        cards = [*votes.letters(sentence, self.names), *votes.topics(sentence, self.statements)]
        yield from (*cards, *votes.by_place(sentence, cards, self.names))
        yield from leanings(sentence, self.names)

    def claims(self, text: str, speaker: str | None = None) -> Claims | None:
        claims = super().claims(text, speaker)
        if claims and not claims.values and len(left := set(LETTERS) - set(claims.denied)) == 1:
            return replace(claims, values={UNSAID: left.pop()})
        return claims

    def parse(self, text: str, speaker: str | None) -> Reading[Any] | None:
        if reading := super().parse(text, speaker):
            return reading
        # Someone who is waiting for the next round is told so by the rules.
        claims = self.claims(text, speaker)
        waiting = claims and claims.sure and claims.values and not set(claims.values) & set(self.earlier)
        return Reading(dict(claims.values)) if claims and waiting else None

    def plain(self, value: Mapping[str, str]) -> object:
        letters = set(value.values())
        return letters.pop() if len(letters) == 1 else value

    def answers(self) -> tuple[str, ...]:
        return *LETTERS, "alpha", "bravo", "charlie"

    def favoured(self) -> tuple[str, ...]:
        return *self.names, "everyone", *list(votes.telling_words(self.statements))[:12]

    def complete(self, words: Sequence[str], value: Mapping[str, str]) -> bool:
        return (list(value) == [self.player] and len(words) <= 3) or len(value) >= len(self.pending)


@dataclass(frozen=True)
class TokenQuestion(SpottedQuestion):
    kind, amendable = "token", True
    frame = Frame(
        words=lexicon(
            """ones token tokens bet bets betting points point pointer number value card lucky big wasted spent blew
            burned burnt risked staked wagered gambled saved showing shows reads behold under underneath"""
        ),
        verdicts=lexicon("mine"),
        choosing=lexicon("bet played used token"),
        foreign=lexicon("at in by until till before after past since about around hes shes im"),
        counts=True,
    )
    trying = r"(?:mine was|mines|mine is|it was|its) (?:a |my )?(?:high|low|big|small)(?:ish)?(?: one)?"

    choices: tuple[int | str, ...] = (*TOKENS, SKIP)

    def parse(self, text: str, speaker: str | None) -> Reading[Any] | None:
        skips = outline(text, self.names).find("skip( (it|her|him|them|hers|his|that|this|one|token|@|then|please))*$")
        return Reading(SKIP) if skips else super().parse(text, speaker)

    def mentions(self, sentence: Parsed, speaker: str | None) -> Iterator[Mention]:
        said = list(numbers.amounts(sentence, digits=True, names=self.names))
        # A number that is no token is worth refusing only where it is all that was said.
        for mention in (each for each in said if each.value in TOKENS or len(sentence.words) <= 4):
            # Only a token is "a four".
            yield replace(mention, marked=bool({"a", "my"} & set(sentence.words[: mention.start][-1:])))
        yield from numbers.idioms(sentence, {"nothing|zip|zilch|nada": 0}, everyday=len(sentence.words) > 4)
        yield from numbers.idioms(
            sentence, {f"{spoken(value)}e?s": value for value in TOKENS if value != 1} | {"goose egg": 0}, everyday=True
        )
        for steps, rank in enumerate(("", "second ", "third ")):
            high, low = "(highest|biggest|top|best|max|maximum)", "(lowest|smallest|worst)"
            ends = {f"{rank}{high}( one| token)?": TOKENS[-1 - steps], f"{rank}{low}( one| token)?": TOKENS[steps]}
            yield from numbers.idioms(sentence, ends)
        yield from leanings(sentence, self.names)
        yield from numbers.sums(sentence, said, self.names)

    def plain(self, value: Any) -> object:
        return value if isinstance(value, int) and value in TOKENS else None

    def answers(self) -> tuple[str, ...]:
        return *map(spoken, TOKENS), SKIP
