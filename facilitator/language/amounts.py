"""Numbers as people say them: "five", "two fifty", "a hundred and ten", "two greens and a red"."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import pairwise

from unicode_rbnf import RbnfEngine

from facilitator.language.words import CARRIERS, CORRECTIONS, Reading, lexicon

_ENGLISH = RbnfEngine.for_language("en")
ORDINALS = ("first", "second", "third", "fourth", "fifth")


def place_in(words: Sequence[str]) -> int | None:
    """The index that "the second one" or "my last" points at."""
    places = {"last": -1, **{word: place for place, word in enumerate(ORDINALS)}}
    return next((places[word] for word in words if word in places), None)


@cache
def spoken(number: int) -> str:
    return _ENGLISH.format_number(number, ruleset_names=["spellout-cardinal"]).text.replace("-", " ")


_VALUES = {spoken(number): number for number in (*range(20), *range(20, 100, 10))}
_VALUES |= {"nought": 0, "naught": 0, "nil": 0}
NUMERAL = rf"(?:\d{{1,9}}|{'|'.join(_VALUES)})"
"""A pattern for a number of one word."""
_SCALES = {"hundred": 100, "thousand": 1000, "grand": 1000}
_POINTING = lexicon("this that which the no some any every each other another last next first second third")
"""After one of these, "one" is a thing and not a number."""


def read_number(
    words: Sequence[str],
    carriers: frozenset[str] = frozenset(),
    idioms: Mapping[str, int] | None = None,
    chips: Mapping[str, int] = {},
) -> Reading[int] | None:
    """The number that a reply settles on. Any word that is no carrier makes it chatter.

    `idioms` are phrases that stand for a number here, such as "all in", and `chips` are words for things with a value.
    """
    if len(words) > 3 and words[: len(words) // 2] == words[len(words) // 2 :]:
        words = words[: len(words) // 2]
    words = " ".join(words).replace("a couple of", "two").split()
    words = ["a" if word == "the" and after in chips else word for word, after in pairwise([*words, ""])]
    found: list[int] = []
    named: list[int] = []
    at, negated = 0, False
    while at < len(words):
        word = words[at]
        if idiom := _idiom_at(words, at, idioms or {}):
            values, size = [idiom[0]], idiom[1]
        else:
            size = _run_length(words, at, chips)
            values = _values(words[at : at + size], chips)
        if size and not values:
            return None
        if size:
            (named if idiom else found).extend(values[1:] if negated else values)
            negated = False
        elif word == "not":
            negated = True
        elif word not in CARRIERS and word not in carriers:
            return None
        elif word in CORRECTIONS or word == "make":
            # Only a later number corrects an earlier one, but "fifty, no, wait" settles on nothing.
            rest = (
                read_number(words[at + 1 :], carriers, idioms, chips) if len(words) < 40 and (found or named) else None
            )
            if (found or named) and (rest or word in ("no", "wait", "scratch")):
                return rest
        at += size or 1
    found = found or named
    return Reading(found[-1], sure=len(set(found)) == 1) if found else None


def amount_at(words: Sequence[str], at: int, chips: Mapping[str, int] = {}) -> tuple[int, int] | None:
    """The amount that starts at this word, and how many words it takes."""
    size = _run_length(words, at, chips)
    values = _values(words[at : at + size], chips) if size else []
    return (values[0], size) if len(values) == 1 else None


def _idiom_at(words: Sequence[str], at: int, idioms: Mapping[str, int]) -> tuple[int, int] | None:
    for size in range(min(4, len(words) - at), 0, -1):
        if (value := idioms.get(" ".join(words[at : at + size]))) is not None:
            return value, size
    return None


def _numeral(word: str) -> int | None:
    return int(word) if word.isascii() and word.isdigit() and len(word) < 10 else _VALUES.get(word)


def _run_length(words: Sequence[str], start: int, chips: Mapping[str, int]) -> int:
    """How many words from here on belong to one amount."""

    def counts(at: int) -> bool:
        if at >= len(words):
            return False
        word, before, after = words[at], words[at - 1] if at else "", "".join(words[at + 1 : at + 2])
        if (
            word == "one"
            and before in _POINTING
            and not (before in ("no", "that") and (after or (before == "no" and at > 1)))
        ):
            return False
        if word == "a":
            return after in _SCALES or after in chips
        if word in ("and", "plus"):
            return (
                at > start and (before in _SCALES or before in chips or before in ("chip", "chips")) and counts(at + 1)
            )
        if word in ("oh", "o"):
            return at > start and _numeral(after) in range(1, 10)
        if word in ("chip", "chips", "ones"):
            return before in chips
        return _numeral(word) is not None or word in _SCALES or word in chips

    end = start
    while counts(end):
        end += 1
    return end - start


def _values(run: Sequence[str], chips: Mapping[str, int]) -> list[int]:
    """One amount if the words make one, else the numbers in them one by one."""
    run = [word for word in run if word not in ("and", "plus", "chip", "chips", "ones")]
    if any(word in chips for word in run):
        return _in_chips(run, chips)
    if any(word in _SCALES for word in run):
        return _scaled(run)
    parts = _joined([_numeral(word) or 0 for word in run])
    match parts:
        case [hundreds, rest] if 1 <= hundreds < 20 and 10 <= rest < 100 and hundreds != rest:
            return [100 * hundreds + rest]
        case [hundreds, tens, units] if 1 <= hundreds < 10 and tens < 10 and units < 10:
            return [100 * hundreds + 10 * tens + units]
    return parts


def _joined(numbers: Sequence[int]) -> list[int]:
    """Twenty and five are twenty-five."""
    parts = list(numbers[:1])
    for before, number in pairwise(numbers):
        if before in range(20, 100, 10) and 1 <= number < 10:
            parts[-1] += number
        else:
            parts.append(number)
    return parts


def _scaled(run: Sequence[str]) -> list[int]:
    total, pending, last = 0, list[int](), 10**6
    for word in run:
        if word not in _SCALES:
            pending.append(1 if word == "a" else _numeral(word) or 0)
            continue
        count = _joined(pending) or [1]
        if len(count) > 1 or _SCALES[word] >= last:
            return []
        total, pending, last = total + count[0] * _SCALES[word], [], _SCALES[word]
    rest = _joined(pending) or [0]
    return [total + rest[0]] if len(rest) == 1 and rest[0] < last else []


def _in_chips(run: Sequence[str], chips: Mapping[str, int]) -> list[int]:
    total, pending = 0, list[str]()
    for word in run:
        if word not in chips:
            pending.append("one" if word == "a" else word)
            continue
        count = _values(pending, chips) if pending else [1]
        if len(count) != 1:
            return []
        total, pending = total + count[0] * chips[word], []
    # "Two blues, fifty" says it twice; "a green and ten" adds up.
    rest = _values(pending, chips) if pending else [0]
    return [total if rest[0] == total else total + rest[0]] if len(rest) == 1 else []
