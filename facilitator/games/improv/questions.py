"""What the improv game asks."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import inf
from typing import Any

from facilitator.games.improv.rules.chips import CHIPS, chips_for
from facilitator.hearing.observations import Talk, Utterance
from facilitator.language.amounts import ORDINALS, place_in, spoken
from facilitator.language.grammar import Parsed, parse
from facilitator.language.nouns import spot
from facilitator.language.words import CARRIERS, Reading, any_of, lexicon, tokens
from facilitator.understanding import numbers
from facilitator.understanding.leaning import leanings
from facilitator.understanding.mentions import Frame, Mention
from facilitator.understanding.name_questions import WhoQuestion
from facilitator.understanding.names import NOBODY, named
from facilitator.understanding.phrases import read_phrase
from facilitator.understanding.questions import Question, SpottedQuestion, YesNoQuestion

YOU_PICK = ""

_CHIP_WORDS = CHIPS | {f"{colour}s": value for colour, value in CHIPS.items()}
_COMMON_WAGERS = (0, 10, 20, 25, 30, 40, 50, 60, 70, 75, 80, 90, 100, 150, 200, 250, 300, 400, 500)
_MINE = any_of("""
    (of )?(my|the) (money|chips|stack|cash|pile|lot)
    (of what |that )?(i|ive) (have|got|have got|own)( left)?
    (of )?(whats|what is) (left|in front of me)
""")
_EVERYTHING = any_of(f"""
    all ?in|(all|everything|every (last )?(penny|cent|dollar|chip)) {_MINE}|everything|all of it|it all
    the (whole )?lot|(whole|entire) (stack|pile|thing|shebang)|the (limit|farm|house|works)|for broke
    (max|maximum)( it out)?|whatever (ive got|i have|the (most|limit|max|maximum|\\w+est bet) is)( left)?
    (as (much|high) as|the most) (youll let me|(im|were) allowed|possible|is allowed|it goes|(i|we) can( go)?)
""")
_LESS = "(but|except|bar|apart from|minus|less)( for)?( my last| the last)?"
_LEAST = any_of("""
    min|minimum
    (smallest|lowest|least|as (little|low|cheap) as)
    &( bet| possible| allowed| youll allow| it goes| (i|we) can( get away with)?)+
""")
_NO_BET = any_of(r"""
    no (bet|wager|money)|not a (penny|cent|dime|thing|dollar)
    (not|wont( be)?|dont want to|rather not|not going to|not gonna)
    & (bet|betting|risk|risking|wager)( anything| a \w+| it)?
    (ill|i) (pass|fold|skip)|^(pass|skip)$
    sit(ting)? (\w+ ){0,2}out|(im|count me|leave me) out( of \w+( one)?)?$
    (keep|keeping|hold on to|hang on to) ((all )?my (money|chips|cash)|the lot|it all)
""")
_BY_SEATS = any_of("""
    ^(just |lets |we )?(skip|pass)( it| that| this)?$|clockwise|by seats?|round the table
    ^(we |i )?dont know$|same age|doesnt matter|rather not say
""")
_LEAVES_IT = any_of("""
    (you|youd|referee)( can| just| should| better)? (pick|choose|decide|come up with|think of)( (one|something|it))?
    &( for (us|me))?( then| please)?$
    ^(just )?(pick|choose|give us)( (one|something))?( for (us|me))?$
    ^you (do it|tell us)$|make (one|something) up|one of yours
    surprise (us|me)|(your|dealers|hosts) (pick|choice|call)|(up|leave it) to you
    (whatever|anything) you (like|want|think)
""")


@dataclass(frozen=True)
class VoiceQuestion(Question):
    kind, talk, harmless, sample = "voice", Talk.FREE, True, True

    choices: tuple[str, ...] = ("skip", "skip everyone")

    def parse(self, text: str, speaker: str | None) -> Reading[str] | None:
        words, skip = tokens(text), lexicon("skip pass skipped")
        everyone = lexicon("all everyone everybody everything rest them these")
        if skip & set(words) and set(words) <= CARRIERS | everyone | skip | {"one"}:
            return Reading("skip everyone" if everyone & set(words) else "skip")
        declines = r"no,? thanks?(?: you)?|(?:id )?rather not|not me|(?:dont|do not) (?:bother|want to)"
        return Reading("skip") if re.fullmatch(declines, " ".join(words)) else None


@dataclass(frozen=True)
class YoungestQuestion(Question):
    """Its answer is any number of names, with none for "go by seats"."""

    kind, sounds_like, amendable = "youngest", "player", True
    frame = Frame(
        words=lexicon(
            "youngest younger baby kid next after little family group table born last followed days weeks months "
            "years two three four five six young privilege honour honor beats"
        ),
        verdicts=lexicon("youngest younger baby kid next"),
        foreign=lexicon("oldest eldest older with to"),
    )

    def parse(self, text: str, speaker: str | None) -> Reading[tuple[str, ...]] | None:
        sentence = parse(text)
        if any(sentence.find(_BY_SEATS)):
            return Reading(())
        found = named(text, self.names, speaker, self.frame)
        return Reading(tuple(dict.fromkeys(found.value)), found.sure) if found and NOBODY not in found.value else None

    def in_words(self, value: Sequence[str]) -> str:
        return ", ".join(value) or "skip"

    def answers(self) -> tuple[str, ...]:
        return *self.names, "skip"

    def complete(self, words: Sequence[str], value: object) -> bool:
        return False


@dataclass(frozen=True)
class FloorQuestion(WhoQuestion):
    kind = "floor"


@dataclass(frozen=True)
class ThrowerQuestion(WhoQuestion):
    kind = "thrower"


@dataclass(frozen=True)
class NounQuestion(Question):
    """Its answer holds one noun's place, since a button is seen by everyone, or nothing to back out."""

    kind = "noun"

    nouns: tuple[str, ...] = ()

    def parse(self, text: str, speaker: str | None) -> Reading[tuple[int, ...]] | None:
        words = tokens(text)
        if nouns := spot(words, self.nouns):
            return Reading((self.nouns.index(nouns[-1]),), sure=len(nouns) == 1)
        if (place := place_in(words)) is not None:
            return Reading((place,))
        return Reading(()) if named(text, (), None) else None

    def in_words(self, value: Sequence[int]) -> str:
        return f"the {ORDINALS[value[0]] if value[0] >= 0 else 'last'}" if value else "never mind"

    def answers(self) -> tuple[str, ...]:
        return *self.nouns, *super().answers()


@dataclass(frozen=True)
class PropQuestion(Question):
    kind, talk, any_words, typed, amendable = "prop", Talk.FREE, True, True, True

    choices: tuple[str, ...] = (YOU_PICK,)

    def parse(self, text: str, speaker: str | None) -> Reading[str] | None:
        if any(parse(text).find(_LEAVES_IT)):
            return Reading(YOU_PICK)
        return read_phrase(text, self.names)

    def in_words(self, value: str) -> str:
        return value or "you pick"


@dataclass(frozen=True)
class StyleQuestion(PropQuestion):
    kind = "style"


@dataclass(frozen=True)
class WagerQuestion(SpottedQuestion):
    kind, public, typed, amendable = "wager", ("min", "max"), True, True
    frame = Frame(
        words=lexicon(
            """bet bets betting wager wagering wagers stake stakes staking raise risk risking gamble venture dollar
            dollars buck bucks quid pounds euros smackers smackeroos clams each apiece head person chips start open
            small big ones lucky pot safe cool even round nice throw push pushing shove slap splash bump lower drop
            spare afford money earned chip stack piece table line bank pitch low high simple price admission entry
            damage ante bidding"""
        ),
        verdicts=lexicon("says"),
        choosing=lexicon("bet betting wager wagering stake staking risk risking raise gamble"),
        foreign=lexicon("cost costs until till before after past since hes shes lost won owe owes"),
        held=False,
        counts=True,
    )
    trying = "(i|im|ill|lets) (bet|wager|betting|go) (a (lot|bit|little)|loads|lots|big|small|high|low|something.*)"

    min: int = 0
    max: int = 0

    def understand(self, utterance: Utterance) -> Reading[Any] | None:
        reading = super().understand(utterance)
        if reading and not utterance.exact and isinstance(reading.value, int) and reading.value in range(13, 20):
            # Chips cannot make a teen, and fifteen sounds much like fifty.
            tens = (reading.value - 10) * 10
            return Reading(tens, sure=False) if tens <= self.max else reading
        return reading

    def mentions(self, sentence: Parsed, speaker: str | None) -> Iterator[Mention]:
        said, most = list(numbers.amounts(sentence, _CHIP_WORDS)), self.max
        whole = list(numbers.idioms(sentence, {_EVERYTHING: most}, everyday=True))
        yield from self._remainders(sentence, said)
        yield from numbers.idioms(sentence, {"(?:twice|double) the min(?:imum)?": 2 * self.min})
        for share, parts in {"third": 3, "quarter": 4, "fifth": 5, "tenth": 10}.items():
            yield from numbers.idioms(
                sentence,
                {rf"(?:a|one) {share} {_MINE}": most // (10 * parts) * 10 if most % (5 * parts) else most // parts},
            )
        for start, end, _ in sentence.find(f"percent {_MINE}"):
            shares = (amount for amount in said if amount.end == start)
            yield from (Mention(share.start, end, most * share.value // 1000 * 10) for share in shares)
        yield from numbers.idioms(sentence, {"nothing|none|zilch|nada|zip": 0}, everyday=True)
        yield from (*said, *whole, *leanings(sentence, self.names), *numbers.sums(sentence, said, self.names))
        yield from numbers.idioms(
            sentence,
            {
                _LEAST: self.min,
                _NO_BET: 0,
                rf"(half|halves on)( {_MINE}| of {_EVERYTHING})?": most // 20 * 10,
                "a tenner": 10,
                "a (?:ton|hundo|benjamin|c note)": 100,
                "one (?:chip )?of each(?: colou?r| chip)?": sum(CHIPS.values()),
            },
        )
        for most_of in numbers.idioms(sentence, {f"{_EVERYTHING}|all": most}):
            for amount in said:
                if re.fullmatch(_LESS, " ".join(sentence.words[most_of.end : amount.start])):
                    yield Mention(most_of.start, amount.end, most - amount.value)

    def _remainders(self, sentence: Parsed, said: Sequence[Mention]) -> Iterator[Mention]:
        """As in "keep a hundred back and bet the rest"."""
        rests = [end for _, end, _ in sentence.find("the rest|everything else|whats left")]
        for start, end, _ in sentence.find(
            r"(?:keep|keeping|hold|holding|hang|leave|save|saving)(?: me| myself| back| on to| aside)*"
        ):
            for amount in said:
                if amount.start == end and rests and rests[-1] > amount.end:
                    yield Mention(start, rests[-1], self.max - amount.value, marked=True)

    def label(self, value: int) -> str:
        return f"${value}"

    def plain(self, value: Any) -> object:
        return value if isinstance(value, int) and value <= self.max and chips_for(value) is not None else None

    def answers(self) -> tuple[str, ...]:
        return *map(spoken, _COMMON_WAGERS), "all in"

    def favoured(self) -> tuple[str, ...]:
        return "hundred", "greens", "blues", "reds"

    def complete(self, words: Sequence[str], value: Any) -> bool:
        if not isinstance(value, int):
            return False
        # "Two" may become "two fifty", "a hundred" gain "and ten", and chips come in lists.
        return words[-1] in ("in", "dollars", "bucks", "each") or value == 10 or value % 10 == 5 < value


@dataclass(frozen=True)
class LastCallQuestion(YesNoQuestion):
    """Before a game ends on an ejection. Unless the table objects, the call stands."""

    lapse, patience = 20, inf

    agree: str = "stands|stand|it stands|it does|fair call|good call"
    decline: str = "overturn|overturned|overrule|bad call|it doesnt"
