"""Answers that lean on an earlier one: "same as Ann", "what she said", "that one too"."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from facilitator.language.everyday import COMMON
from facilitator.language.general import GENERAL
from facilitator.language.grammar import FUNCTION_WORDS, Parsed
from facilitator.language.words import any_of, lexicon, name_at
from facilitator.understanding.mentions import Mention

_AS_DID = "(did|have|has|had|do|does|am|is|was|are)"
_SAME = any_of(rf"""
    follow suit|in the same boat
    (exactly )?(the )?same( (thing|one|again|here|amount|token|number|card|vote|bet))?( (as|that))?
    the (same )?way|identical to|no different (from|to|than)
    (im|am|is|were|are|in) ((?!all)\w+ )?with|(?<=\ws )with|(?<=all )with|^with
    (go|going|gone|went|side|siding|stick) with
    agrees?d?( with)?|copy(ing)?|copied|match(es|ing|ed)?|follow(ing)?|join(ing)?|back(ing)?|second|seconded
    ^as(?! (well|a|an|the|much|if|you|it|that|\w+ as)\b)|like|what(ever)?|ill (see|call)
    ditto|likewise|snap|sames(ies|y)|hear hear|concur|echo( that)?|identical(ly)?(?! to)
    me (too|as well|three)|and me
    so {_AS_DID} (i|mine)|(i|mine) {_AS_DID} (too|as well)$
""")
_THAT_TOO = any_of(r"""
    (that|it|this)( one)? (too|as well|also)|(thats|that was) (mine|my \w+) (too|as well)|mine (too|as well)
    thats what (i|ive) (got|have|had|picked|chose|put|said|went for)( too)?
    another (one )?(of those|for that( one)?)|(one more|plus one) for that
    we both \w+ (for )?that( one)?|(make that|that makes) (two|three) of us
""")
_NEEDS_OBJECT = re.compile(
    r"(?:with|way| to|from|than|back|like|copy|copied|ing|follow|join|what|whatever|second|see|as|that)$"
)
_OBJECTS = lexicon("him her them that he she his hers you before last previous shes hes")
_ECHOES = lexicon(
    "said says did had has got picked chose voted bet put went with for time round one on this s is having "
    "person player lead example amount wager number token vote"
)


@dataclass(frozen=True)
class Lean:
    """A value that is another's, or is worked out from it."""

    player: str | None = None
    """None for whoever answered last."""
    change: Callable[[Any], Any] = lambda value: value


def referent(sentence: Parsed, at: int, names: Sequence[str]) -> tuple[str | None, int] | None:
    """Whose answer the words from here point at ("what Ann had", "that"), and where they end."""
    words, limit = sentence.words, sentence.clause_at(max(at - 1, 0)).end
    at += at < limit and words[at] in ("of", "as", "than", "from", "on")
    at += at < limit and words[at] in ("what", "the", "whatever")
    if words[at : at + 1] in (("my",), ("our",)) and name_at(words[:limit], at + 2, names):
        at += 2  # "My sister Ann."
    # Only a player can follow "the same as", so a poor likeness will do.
    expected = words[at - 1 : at] == ("as",) and not (FUNCTION_WORDS | GENERAL | COMMON) & set(words[at : at + 1])
    name = name_at(words[:limit], at, names, loose=expected and len(words[at]) > 1) if at < limit else None
    if not name and (at >= limit or words[at] not in _OBJECTS | {"it"}):
        return None
    at += name[1] if name else 1
    while at < limit and words[at] in _ECHOES:
        at += 1
    return name[0] if name else None, at


def leanings(sentence: Parsed, names: Sequence[str]) -> Iterator[Mention]:
    for start, end, found in sentence.find(_SAME):
        # In "same as Ann" the name is the source, but in "Ann same, Ben C" it is the next voter.
        needs = _NEEDS_OBJECT.search(found[0])
        source = referent(sentence, end, names) if needs or found[0].startswith("match") else None
        if found[0].startswith("what") and not (source and sentence.words[source[1] - 1] in _ECHOES):
            continue
        if found[0] in ("like", "back", "backing") and not (source and source[0]):
            continue
        if source and sentence.words[end] != "it":
            yield Mention(start, source[1], Lean(source[0]), marked=bool(source[0]) and found[0] != "like")
        elif not needs and not (found[0].endswith("same") and "as" in sentence.words[end + 1 : end + 3]):
            yield Mention(start, end, Lean(), everyday=found[0].startswith(("agree", "match")))
    for start, end, _ in sentence.find(_THAT_TOO):
        # In "Cy's right, I went for that too", "that" is Cy's.
        sources = [name[0] for at in range(start) if (name := name_at(sentence.words, at, names))]
        yield Mention(start, end, Lean(sources[-1] if sources and sentence.clause_at(start).start else None))
