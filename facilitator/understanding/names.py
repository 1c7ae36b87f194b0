"""Players named in a reply, and the names of people not yet met."""

import re
from collections.abc import Iterator, Sequence

from facilitator.language.amounts import read_number
from facilitator.language.grammar import ADDRESSEE, ERRANDS, FUNCTION_WORDS, Clause, Parsed, is_question, opening, parse
from facilitator.language.sounds import hearable, likeness
from facilitator.language.words import (
    ASKING,
    CARRIERS,
    EXCLAMATIONS,
    FILLERS,
    RESERVED,
    Reading,
    any_of,
    lexicon,
    name_at,
    tokens,
)
from facilitator.rules.plan import LONGEST_NAME
from facilitator.understanding.claims import read_in_order
from facilitator.understanding.mentions import Frame, Mention

NOBODY = ""
SAME_NAME = 0.8
"""A name that sounds less alike than this is asked about, since it may eject someone."""
SAME_SOUND = 0.9

_NOBODY = r"no ?(?:one|body)s?|none(?: of (?:us|them))?|neither(?: of (?:us|them))?|never mind|false alarm"
_ME = any_of("""
    me|mine|myself|my (fault|turn|bad)|guilty
    (i am|i did|i was|i had it|i threw it)$|im(?= (the )?(young|baby))
""")
_WHO = Frame(
    words=lexicon("floor turn talking speaking threw thrown throwing wrench buzzer hesitated fault poor old caught"),
    verdicts=lexicon("talking speaking threw hesitated froze out floor fault turn"),
)
_ABOUT_THEM = lexicon("youngest baby younger next out threw talking it fault turn")
_NOT_NAMES = FILLERS | lexicon(
    "and then next finally its we were are is there theres have got me im i am my left to the players playing clockwise"
)


def _mentions(sentence: Parsed, names: Sequence[str], speaker: str | None) -> Iterator[Mention]:
    """Players by name, by seat or as "me", and `NOBODY`."""
    words = sentence.words
    yield from (Mention(start, end, NOBODY) for start, end, _ in sentence.find(_NOBODY))
    for start, end, _ in sentence.find(r"(?:seat|player|number)(?: number)? \w+"):
        if (seat := read_number(words[end - 1 : end])) and 1 <= seat.value <= len(names):
            yield Mention(start, end, names[seat.value - 1])
    if speaker in names:
        yield from (Mention(start, end, speaker) for start, end, _ in sentence.find(_ME))
    for at, word in enumerate(words):
        clause = sentence.clause_at(at)
        if name := name_at(words[: clause.end], at, names):
            if not spoken_to(sentence, at, at + name[1]):
                yield Mention(at, at + name[1], name[0])
        elif len(words) < 3 and word not in FUNCTION_WORDS and (name := name_at(words, at, names, loose=True)):
            yield Mention(at, at + name[1], name[0], sure=likeness(word, name[0]) >= SAME_NAME)


def named(text: str, names: Sequence[str], speaker: str | None, frame: Frame = _WHO) -> Reading[tuple[str, ...]] | None:
    """Those who stand once corrections are made, in the order said. `NOBODY` may be among them."""
    sentence = parse(text)
    return read_in_order(sentence, list(_mentions(sentence, names, speaker)), frame)


def spoken_to(sentence: Parsed, start: int, end: int) -> bool:
    """Whether these names stand alone, beside something that is put to them."""
    clause = sentence.clause_at(start)
    place = sentence.clauses.index(clause)
    earlier = [each for each in sentence.clauses[:place][-1:] if "you" in sentence.of(each)]
    beside = [*earlier, *sentence.clauses[place + 1 : place + 2]]
    return (start, end) == (clause.start, clause.end) and any(_put_to_a_guest(sentence, each) for each in beside)


def _put_to_a_guest(sentence: Parsed, clause: Clause) -> bool:
    """As in "Ben, pass the crisps"."""
    words = sentence.of(clause)
    if ADDRESSEE & set(words) or "those" in words:
        return not _ABOUT_THEM & set(words)
    return (is_question(words, clause.question_mark) and len(words) > 2) or (opening(words) or [""])[0] in ERRANDS


def usable(name: str) -> bool:
    """Whether a recogniser can write it, and it means nothing else in a game."""
    return len(name) <= LONGEST_NAME and name.isprintable() and hearable(name) and not sounds_like(name, RESERVED)


def sounds_like(name: str, others: Sequence[str]) -> str | None:
    return next((other for other in others if likeness(name, other) >= SAME_SOUND), None)


def new_names(text: str, *, several: bool) -> Reading[tuple[str, ...]] | None:
    parts = [part.split() for part in re.split(r"[,;.&]|\band\b|\bthen\b", text)]
    parts = [[word.strip("!?") for word in part if "".join(tokens(word)) not in _NOT_NAMES | {""}] for part in parts]
    names = [" ".join(part) for part in parts if part]
    # Without commas to go by, each word is a name.
    if several and len(names) < 3:
        names = [word for part in parts for word in part]
    plain = [word for name in names for word in tokens(name)]
    if not names or sum(word in CARRIERS | EXCLAMATIONS | ASKING for word in plain) * 3 > len(plain):
        return None
    if not several and (len(names) > 1 or len(plain) > 2):
        return None
    return Reading(tuple(name[0].upper() + name[1:] for name in names))
