"""Splitting speech into plain words, and the words that carry an answer without being one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from facilitator.language.sounds import find_name, plain

Value = TypeVar("Value", covariant=True)


@dataclass(frozen=True)
class Reading(Generic[Value]):
    """What some words come to."""

    value: Value
    sure: bool = True
    """False where the words themselves leave a doubt, however well they were heard."""


def whole_words(lines: str) -> re.Pattern[str]:
    return re.compile(rf"\b{any_of(lines)}\b")


def lexicon(words: str) -> frozenset[str]:
    return frozenset(words.split())


def any_of(lines: str) -> str:
    """One pattern from several, a line each. A line that starts with `&` goes on with the one before."""
    return "(?:" + "|".join(line.strip() for line in re.sub(r"\n\s*&", "", lines).strip().splitlines()) + ")"


FILLERS = lexicon("um umm uh uhh er erm ah ahh oh ooh hm hmm mm well so ok okay alright right please thanks then")
CRIES = lexicon(
    """ha haha hahaha hah heh hee ho wow whoa woo yay boo aw aww ugh argh ew eww oof phew huh eh meh duh hey oi yo ohh
    hmmm oops whoops yikes alas gosh god lord jeez geez blimey crikey damn dammit darn hell heck crap shit fuck lol
    omg yes yeah yep yup nah man dude mate dear"""
)
CORRECTIONS = lexicon("no nope nah wait sorry actually mean meant rather scratch oops correction instead")
CARRIERS = FILLERS | CORRECTIONS | lexicon(
    """a an the and i im ill id ive me my mine mines myself we well were weve us our he hes his him she shes her
    they their it its itll that thats this there theres is was are am be been being has have had got get gets do did
    does will would shall should must gotta gonna wanna want wants like going go goes went with for to on of in at
    as from by lets let make makes made making say says said think guess reckon suppose believe feel pick picks
    picked choose chooses chose take takes taking took put puts putting down give gave play plays played playing use
    used try just only definitely obviously absolutely totally clearly probably maybe perhaps really honestly sure
    course yes yeah yep yup now here again too also round time afraid sadly unfortunately looks seems about how fine
    answer choice change thank you who ahead all easily certainly today"""
)  # fmt: skip
ASKING = lexicon("are is who whos what whats where wheres why how when can could does did has have anyone")
RESERVED = ("pass", "next", "nobody", "everyone")
"""No player can go by these."""
_SEATS = tuple(zip("12345678", ("one", "two", "three", "four", "five", "six", "seven", "eight"), strict=True))
_SUBJECTS = lexicon("i we it he she they that you")
EXCLAMATIONS = FILLERS | CRIES | lexicon(
    "my no nice good great cool lovely funny true really what come on one cheers seriously exactly same thank you"
)  # fmt: skip
"""A short remark made only of these is no attempt at an answer."""


def respelt(text: str) -> str:
    """With words that are written two ways written one way."""
    return re.sub(r"(?i)\ball right\b", "alright", text)


def tokens(text: str) -> list[str]:
    """Lower case, without punctuation. "$2.50" is how a recogniser may write "two fifty"."""
    text = re.sub(r"(?<=\d)\.00\b|(?<=\d),(?=\d{3}\b)|(?<=\b\d)[.:](?=\d\d\b)", "", text)
    text = respelt(text)
    text = re.sub(r"(?<=\d)\.(?=\d)", " point ", text)
    text = re.sub(r"(?<!\S)-(?=\$?\d)", " minus ", text)
    return [word for part in re.split(r"[\s,;:./!?…—–-]+", text) for word in plain(part).split()]


def name_at(words: Sequence[str], at: int, names: Sequence[str], *, loose: bool = False) -> tuple[str, int] | None:
    """The player named from this word on, and how many words that took."""
    if 0 < at < len(words) and words[at] in CARRIERS and words[at - 1] in _SUBJECTS:
        return None  # "I will" is not about Will.
    spans = [words[at : at + size] for size in (4, 3, 2, 1) if at + size <= len(words)]
    for span in spans:
        for name in names:
            said, own = " ".join(span), " ".join(tokens(name))
            if said == own or (said == f"{own}s" and said not in CARRIERS):
                return name, len(span)
    if len(seat := words[at : at + 2]) == 2 and seat[0] == "seat":
        for name, numbers in zip(names, _SEATS, strict=False):
            if seat[1].removesuffix("s") in numbers:
                return name, 2
    for span in spans:
        # Or "and" would be Ann and "then" Ben.
        if (
            len(span) < 3
            and (len(words) == 1 or not CARRIERS & set(span))
            and (found := find_name(span, names, loose=loose))
        ):
            return found, len(span)
    return None
