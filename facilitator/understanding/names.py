"""Players named in a reply, and the names of people not yet met."""

import re
from collections.abc import Iterator, Sequence

from facilitator.language.amounts import amount_at, read_number
from facilitator.language.everyday import COMMON
from facilitator.language.general import GENERAL
from facilitator.language.grammar import ADDRESSEE, ERRANDS, FUNCTION_WORDS, Clause, Parsed, is_question, opening, parse
from facilitator.language.sounds import hearable, likeness
from facilitator.language.words import (
    ASKING,
    CARRIERS,
    CORRECTIONS,
    CRIES,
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
NO_NAMES = (CARRIERS | ASKING) - {"will"} | lexicon(
    """friend friends mate brother sister cousin neighbour neighbor flatmate roommate wife husband partner son daughter
    colleague new player players game table called named name names sitting sit sits seated seat someone somebody
    guest person people everyone everybody nobody out up back off over not no but or if so there shell hell theyre
    theyll would can could please next last first more another extra late very finally end into some this one left
    right wrong spelt fun same after before place spot down done winner dollars gone clockwise playing"""
)
_EVERYDAY = NO_NAMES | COMMON | GENERAL
_NAMES_IN_COMMON = lexicon("will may mum mom dad pat mat ray rose joy hope penny angel king lane sunny")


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


def could_be_name(word: str) -> bool:
    common = word in _EVERYDAY or (len(word) > 5 and word.removesuffix("ed") in COMMON) or amount_at([word], 0)
    return (word in _NAMES_IN_COMMON or not common) and len(word) > 1


def new_names(text: str, *, several: bool) -> Reading[tuple[str, ...]] | None:
    """The words that could be names, whatever is said around them: "I'm Ann, that's Ben, and Di's on the end"."""
    parts = [part.split() for part in re.split(r"[,;.&]|\b(?:and|then)\b", text) if tokens(part)]
    capitals = any(word[0].isupper() and word[0] != "I" for part in parts for word in part[1:]) or any(
        part[0][0].isupper() for part in parts[1:]
    )
    runs: list[list[str]] = []
    for part in parts:
        first = tokens(" ".join(part))[0]
        runs = runs[:-1] if first in CORRECTIONS else runs  # "Bill, sorry, Ben."
        runs += _name_runs(part, capitals=capitals) if first != "not" else []
    # Without commas to go by, each word is a name.
    names = [word for run in runs for word in run] if several and len(runs) < 3 else list(map(" ".join, runs))
    if not names or (not several and (names[1:] or len(runs[0]) > 2)):
        return None
    return Reading(tuple(name[0].upper() + name[1:] for name in names))


def _name_runs(part: Sequence[str], *, capitals: bool) -> list[list[str]]:
    """`capitals` is whether the text marks its names with them."""
    plain = ["".join(tokens(word)) for word in part]
    skipped = len(plain) - len(opening(plain))
    runs: list[list[str]] = [[]]
    for at, word in enumerate(part if not is_question(plain) or len(part) == 1 else ()):
        name = re.sub(r"['’]s$", "", word.strip("!?")) if plain[at] not in FUNCTION_WORDS else word.strip("!?")
        folded = "".join(tokens(name))
        small = folded in (FUNCTION_WORDS | NO_NAMES | CRIES) - _NAMES_IN_COMMON or read_number([folded])
        marked = len(part) == 1 or (at > 0 and name[:1].isupper())
        unmarked = capitals and name[:1].islower() and len(part) > 1
        if folded and not (small or unmarked or (at < skipped and len(part) > 1)) and (marked or could_be_name(folded)):
            runs[-1].append(name)
        else:
            runs.append([])
    return [run for run in runs if run]
