"""The amounts that sound alike. A wrong one costs a player money, so each has to beat its rivals clearly."""

from facilitator.language.amounts import spoken

CLEAR = 0.75
"""The share of the odds that an amount needs against its rivals, in every look at it, to be taken without asking."""
_GROUPS = [*((10 + digit, 10 * digit) for digit in range(3, 10)), (15, 16, 50, 60)]
"""Only the top of the spectrum parts "f" from "s", and a headset leaves that out."""
RIVALS = {
    spoken(number): {spoken(other) for group in _GROUPS if number in group for other in group if other != number}
    for number in {number for group in _GROUPS for number in group}
}


def rival(heard: int, other: int) -> bool:
    """Whether `other` sounds like the amount that was heard, or holds it: 225 holds 25, and 25 holds 20."""
    holds = other != heard and f" {spoken(heard)} " in f" {spoken(other)} "
    return holds or spoken(other) in RIVALS.get(spoken(heard), ())


def mistakable(text: str, other: str) -> bool:
    return any(RIVALS.get(word, set()) & set(other.split()) for word in text.split())
