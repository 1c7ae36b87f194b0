"""Lists, counts and cards as they are put in a sentence."""

from collections.abc import Iterable

from facilitator.language.amounts import spoken


def listed(items: Iterable[str], joiner: str = "and") -> str:
    *most, last = [*items] or [""]
    return f"{', '.join(most)} {joiner} {last}" if most else last


def counted(count: int, thing: str) -> str:
    return f"{spoken(count)} {thing}{'' if count == 1 else 's'}"


def roughly(minutes: float) -> int:
    """No nearer than an estimate deserves."""
    return max(1, round(minutes)) if minutes < 12.5 else 5 * round(minutes / 5)


def sentence(text: str) -> str:
    """A card's text, closed so that it does not run into the next line."""
    return text if text.rstrip("\"'”’)")[-1:] in ".!?…" else f"{text}."
