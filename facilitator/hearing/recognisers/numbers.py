"""The amounts that sound alike. A wrong one costs a player money, so each has to beat its rivals clearly."""

from functools import lru_cache

from facilitator.language.amounts import amount_at, spoken
from facilitator.language.sounds import plain

CLEAR = 0.75
"""The share of the odds that an amount needs against its rivals to be taken without asking."""
_GROUPS = [*((10 + digit, 10 * digit) for digit in range(3, 10)), (15, 16, 50, 60)]
"""Only the top of the spectrum parts "f" from "s", and a headset leaves that out."""
RIVALS = {
    spoken(number): {spoken(other) for group in _GROUPS if number in group for other in group if other != number}
    for number in {number for group in _GROUPS for number in group}
}


@lru_cache(maxsize=4096)
def amount(text: str) -> int:
    """The amount from ten up that is all of this text, or else 0."""
    words = plain(text.replace("-", " ")).split()
    value, size = amount_at(words, 0) or (0, 0)
    return value if value >= 10 and size == len(words) and "," not in text else 0


def rival(heard: int, other: int) -> bool:
    """Whether `other` sounds like the amount that was heard, or holds it: 225 holds 25, and 25 holds 20."""
    holds = other != heard and f" {spoken(heard)} " in f" {spoken(other)} "
    return holds or spoken(other) in RIVALS.get(spoken(heard), ())


def mistakable(text: str, other: str) -> bool:
    return any(RIVALS.get(word, set()) & set(other.split()) for word in text.split())
