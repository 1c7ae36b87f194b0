"""Words that take back an answer given before: "no, wait", "I meant"."""

import re
from collections.abc import Sequence
from enum import IntEnum

from facilitator.language.words import any_of, whole_words

_NOISES = "((oh|ah|um|er|sorry|wait|actually) )*"
_AFTER_NO = any_of("""
    X|N|no|wait|sorry|hang|hold|actually|not|just|a|an|the
    i|im|it|its|mine|mines|my|that|thats|he|she|we|lets|make|change
""")
_MEANT = "meant(?! to (?!say|be))"
_STRONG = whole_words(rf"""
    ^(?!oh no (i|mine)){_NOISES}(no|nope|nah)(?= {_AFTER_NO}\b)
    (i|we|he|she|N) (\w+ )?({_MEANT}|misspoke|misread|lied)|^i mean
    (no|sorry|but|whoa|hey|oi) i said|i told you
    chang\w+|switch|fix|move N|N (down |up |over )?to (a )?X
    correction|mistake|misheard|oops|whoops|my bad|tell a lie|looked again|second thoughts?
    (thats|was|got( \w+)?|heard( \w+)?) wrong|^wrong|wrong (card|one|token)
    you(ve)? (got|have|had|put|wrote) N
    (scrap|scratch) that
    should (be|have been)|shouldve been|(meant|supposed) to be
""")
_WEAK = whole_words(r"^(\w+ )?actually|make that|instead|i said")
_HALTING = whole_words("""
    wait|hang on|hold on|sorry|pardon|actually|make it
    (raise|up|bump|lower|drop|double|halve) (it|that|the (bet|wager|stakes?))
""")
_CORRECTS = any_of(rf"i ({_MEANT}|said)|change (it|that|the \w+) to|make (it|that)|(it|that) should (be|have been)")
_CORRECTING = re.compile(rf"(?:(?:no|sorry|oops|oh|wait|actually|hang on)\W+)*{_CORRECTS}\W+", re.IGNORECASE)


class Amends(IntEnum):
    """How plainly the words take back an answer given before."""

    NO = 0
    HALTING = 1
    """ "Hang on" may as well open a new answer."""
    PERHAPS = 2
    YES = 3


def amending(words: Sequence[str]) -> Amends:
    text = " ".join(words)
    levels = ((_STRONG, Amends.YES), (_WEAK, Amends.PERHAPS), (_HALTING, Amends.HALTING))
    return next((level for pattern, level in levels if pattern.search(text)), Amends.NO)


def split_correction(text: str) -> tuple[Amends, str]:
    """For an answer in any words: "sorry, I meant a spoon" is a spoon."""
    found = _CORRECTING.match(text)
    return (Amends.YES, text[found.end() :]) if found else (Amends.NO, text)
