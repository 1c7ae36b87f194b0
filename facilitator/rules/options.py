"""A game's own command-line options, each of which fills a field of its plan."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TypeVar

from facilitator.plumbing.errors import BadInput

Number = TypeVar("Number", int, float)
# Windows' cmd passes single quotes on, and no shell takes the curly ones of a document.
_QUOTED = re.compile(r"^['‘“]([^,;]*[^'’”,;][,;].*)['’”]$")


@dataclass(frozen=True)
class Option:
    flag: str
    field: str
    metavar: str
    read: Callable[[str], object] | None
    """None for a switch, which turns its field off. The set-up takes it aloud too, as the command of its name."""
    help: str
    elsewhere: str = ""
    """The error where it is given for another game. With none, it is ignored there."""


def items(text: str) -> list[str]:
    """A list as people type one: "Ann,Ben,Cy", "Ann; Ben; Cy", "Ann, Ben and Cy"."""
    text = re.sub(r"(?<=\w\w)\.$", "", _QUOTED.sub(r"\1", text.strip()))  # The stop of "Ann B." stays.
    *parts, last = re.split(r"[,;，、；\t\n]\s*", text.rstrip(",;"))
    # Only the end of a list has its "and", so "Mum and Dad,Ben,Cy" has three in it.
    ending = re.split(r"(?i)(?:^|\s)(?:and|&|\+)\s+" + ("" if parts else r"|/"), last.strip())
    return [" ".join(part.split()) for part in (*parts, *(ending[1:] if ending[1:] and not ending[0] else ending))]


def _round_numbers(text: str) -> tuple[int, ...]:
    try:
        return tuple(int(number) for item in items(text) for number in item.split() or [""])
    except ValueError:
        raise BadInput(f"--rounds takes a number such as 5, or a list such as 1,3,5, not {text[:40]!r}") from None


SHORTER_GAME = Option("--rounds", "rounds", "N[,N...]", _round_numbers, "a shorter game: how many rounds, or which")
"""Each game that has it reads the numbers in its own way."""


def named_numbers(
    parts: Iterable[str], number: Callable[[str], Number], option: str, what: str
) -> list[tuple[str, Number | None]]:
    """So "Ann:31" and "Ann (31)" are Ann with 31, and "Ben" is Ben with nothing."""
    pairs: list[tuple[str, Number | None]] = []
    for part in parts:
        name, colon, value = re.sub(r"\(([\d.]+)\)$", r":\1", part).partition(":")
        try:
            pairs.append((name.strip(), number(value) if colon else None))
        except ValueError:
            raise BadInput(f"{option}: {value.strip()[:40]!r} is not {what}") from None
    return pairs
