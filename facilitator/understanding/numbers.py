"""The amounts in an utterance, and those worked out from another: "double that", "ten more than Ann"."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence

from facilitator.language import grammar
from facilitator.language.amounts import amount_at, read_number
from facilitator.language.grammar import Parsed
from facilitator.language.words import lexicon, name_at
from facilitator.understanding.leaning import Lean, referent
from facilitator.understanding.mentions import Mention
from facilitator.understanding.surroundings import APPROVAL, CHOOSING

_SMALL = lexicon(
    "measly lousy mere lowly lonely solitary single little tiny puny paltry miserable pathetic humble number"
)
"""After any other adjective, "one" is a thing: "a good one"."""
_GOOD = APPROVAL | {"right", "alright"}
_FACTORS = {"double": 2, "doubling": 2, "twice": 2, "triple": 3, "treble": 3, "half": 0.5, "halve": 0.5}
_MORE = {
    **dict.fromkeys(("more", "higher", "better", "extra", "above", "over", "up"), 1),
    **dict.fromkeys(("less", "lower", "fewer", "below", "under", "down"), -1),
}
_RAISING = r"(?:raise|raises|raising|up|add|top)(?: (?!for|to)\w+)??(?: by| another)?"


def amounts(
    sentence: Parsed, chips: Mapping[str, int] = {}, *, digits: bool = False, names: Sequence[str] = ()
) -> Iterator[Mention]:
    """With `digits`, each is one word, so that "five three two" is three answers."""
    words = sentence.words
    if len(words) == 1 and (alone := read_number(words)):
        yield Mention(0, 1, alone.value)
        return
    at = 0
    while at < len(words):
        clause = sentence.clause_at(at)
        # A list of chips has commas in it; other amounts end at one.
        limit = len(words) if chips.keys() & set(sentence.of(clause)) else clause.end
        found = _longest_amount(words[at:limit], chips, digits)
        if found and ((at and name_at(words, at - 1, names)) or not _is_a_thing(sentence, at, found[1])):
            value, size = found
            couple = re.search(r"\ba couple( of)?$", " ".join(words[:at]))
            start = at - len(couple[0].split()) if couple else at
            yield Mention(
                start,
                at + size,
                value * (2 if couple else 1),
                marked=bool(chips.keys() & set(words[at : at + size])) and words[at] not in (*chips, "the", "a"),
            )
        elif _GOOD & set(words[at + 1 : clause.end][:2]) and (said := amount_at([words[at].removesuffix("s")], 0)):
            yield Mention(at, at + 1, said[0])  # "Twenty's plenty."
        at += found[1] if found else 1


def _longest_amount(words: Sequence[str], chips: Mapping[str, int], digits: bool) -> tuple[int, int] | None:
    words = [
        "a" if word == "the" and after in chips else word for word, after in zip(words, [*words[1:], ""], strict=True)
    ]
    if list(words[:2]) == ["a", "single"] and (one := _longest_amount(["a", *words[2:]], chips, digits)):
        return one[0], one[1] + 1
    for at in (1, 2):
        # "Three of the red ones" is three reds.
        if (
            list(words[at : at + 1]) == ["of"]
            and chips.keys() & set(words[at + 2 : at + 3])
            and (found := _longest_amount([*words[:at], *words[at + 2 :]], chips, digits))
            and found[1] > at
        ):
            return found[0], found[1] + 2
    sizes = range(1 if digits and not {"hundred", "thousand"} & set(words[1:2]) else min(len(words), 14), 0, -1)
    return next((found for size in sizes if (found := amount_at(words[:size], 0, chips))), None)


def _is_a_thing(sentence: Parsed, at: int, size: int) -> bool:
    words, clause = sentence.words, sentence.clause_at(at)
    before = words[at - 1] if at > clause.start else ""
    after = words[at + size] if at + size < clause.end else ""
    if "point" in (before, after if words[at + size + 1 : at + size + 2] else "") or before == "minus":
        return True
    names_a_round = before == "round" and size == 1 and not grammar.DETERMINERS & set(words[:at][-3:])
    if before in ("these", "those") or (names_a_round and not words[at].endswith(("0", "ty"))):
        return True
    if size > 1 or words[at] != "one" or not before:
        return False
    if before == "the":
        return bool(after) and after not in grammar.ASIDES | grammar.ADVERBS | {"for", "thumb", "up", "down"}
    if before in ("this", "that", "which", "some", "any", "every", "each", "another"):
        return True
    if before == "no":
        return at == 1
    known = before in grammar.FUNCTION_WORDS | CHOOSING | _SMALL or before.endswith("s") or read_number([before])
    return (
        not known
        and (at - 1 == clause.start or bool(grammar.DETERMINERS & set(words[max(at - 4, clause.start) : at])))
        and before not in ("bet", "wait")
    )


def idioms(
    sentence: Parsed, values: Mapping[str, int], *, sure: bool = True, everyday: bool = False
) -> Iterator[Mention]:
    """`values` is by pattern."""
    for pattern, value in values.items():
        yield from (Mention(start, end, value, sure, everyday) for start, end, _ in sentence.find(pattern))


def sums(sentence: Parsed, found: Sequence[Mention], names: Sequence[str]) -> Iterator[Mention]:
    """Multiples of an earlier answer, and steps up or down from it."""
    for start, end, match in sentence.find(f"({'|'.join(_FACTORS)})(?: as much)?"):
        source = referent(sentence, end, names)
        if source or (
            match[0] == "double"
            and sentence.words[start - 1 : start] != ("a",)
            and "or" not in sentence.words[end : end + 1]
        ):
            yield Mention(
                start, source[1] if source else end, Lean(source[0] if source else None, _times(_FACTORS[match[1]]))
            )
    for amount in found:
        # "Add a blue to what Ann put."
        to = sentence.words[amount.end : amount.end + 1] in (("to",), ("onto",))
        if to and "add" in sentence.words[: amount.start][-2:] and (onto := referent(sentence, amount.end + 1, names)):
            yield Mention(amount.start, onto[1], Lean(onto[0], _plus(amount.value)))
        # "Ann's bet plus fifty", "that and another ten".
        another = sentence.words[amount.start - 1 : amount.start] == ("another",)
        at = amount.start - 1 - another
        sign = {"plus": 1, "and": int(another), "minus": -1, "less": -1}.get(sentence.words[at] if at >= 0 else "")
        for start in range(sentence.clause_at(amount.start).start, at) if sign else ():
            source = (None, start + 1) if sentence.words[start] == "same" else referent(sentence, start, names)
            if sign and source and source[1] == at:
                yield Mention(start, amount.end, Lean(source[0], _plus(sign * amount.value)))
    raises = {
        end: start
        for start, end, _ in sentence.find(_RAISING + r"(?= (?:a |\w*\d|\w+t(?:y|een)|ten|one|two|three|five))")
    }
    for amount in found:
        following = sentence.words[amount.end : sentence.clause_at(amount.end - 1).end]
        if following[:2] == ("on", "top"):
            source = referent(sentence, amount.end + 2, names) or (None, amount.end + 2)
            yield Mention(amount.start, source[1], Lean(source[0], _plus(amount.value)))
        elif following[:1] == ("percent",) and sentence.words[amount.end + 1 : amount.end + 2] == ("of",):
            if source := referent(sentence, amount.end + 1, names):
                yield Mention(amount.start, source[1], Lean(source[0], _times(amount.value / 100)))
        elif following[:1] == ("times",) and (source := referent(sentence, amount.end + 1, names)):
            yield Mention(amount.start, source[1], Lean(source[0], _times(amount.value)))
        elif (
            following
            and following[0] in _MORE
            and (
                following[0] not in grammar.PREPOSITIONS
                or (following[1:] != ("it",) and referent(sentence, amount.end + 1, names))
            )
        ):
            source = referent(sentence, amount.end + 1, names)
            change = _plus(_MORE[following[0]] * amount.value)
            yield Mention(
                amount.start,
                source[1] if source else amount.end + 1,
                Lean(source[0] if source else None, change),
                sure=bool(source) or following[0] in ("higher", "lower", "better", "less"),
            )
        elif (
            amount.start in raises
            and sentence.words[amount.start - 1] not in ("to", "up", "" if "see" in sentence.words else "raise")
            and not (amount.end < len(sentence.words) and sentence.words[amount.end] in ("to", "onto"))
        ):
            yield Mention(raises[amount.start], amount.end, Lean(None, _plus(amount.value)))


def _times(factor: float) -> Callable[[int], int]:
    return lambda value: int(value * factor)


def _plus(step: int) -> Callable[[int], int]:
    return lambda value: value + step
