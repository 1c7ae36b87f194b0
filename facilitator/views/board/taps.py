"""What a tap means. A page is sent a key for each button, and sends it back."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import fields, is_dataclass, replace
from typing import Any

import msgspec

from facilitator.room.protocol import Tapped, Typed
from facilitator.understanding.intents import Answer, Meant, Request, Sureness
from facilitator.views.events import Button, Prompt

LONGEST_ANSWER = 200
TOO_LATE = "Too late: the game has moved on."


class Refused(Exception):
    """A tap was not passed on. The message is for whoever tapped."""


def key(button: Button) -> str:
    """The same for the same meaning, however the menu has changed around it. Empty for one that only opens others."""
    return msgspec.json.encode(button.intent).decode() if button.intent else button.blank


def for_a_page(shown: Any) -> Any:
    """As JSON can hold it, with each button's key in place of its intent."""
    if isinstance(shown, tuple):
        return list(map(for_a_page, shown))
    if is_dataclass(shown):
        sent = {field.name: getattr(shown, field.name) for field in fields(shown) if field.name != "intent"}
        return for_a_page(sent | ({"key": key(shown)} if isinstance(shown, Button) else {}))
    return {name: for_a_page(value) for name, value in shown.items()} if isinstance(shown, Mapping) else shown


def meant(prompt: Prompt, tapped: str, typed: str, player: str | None, own: Iterable[Button] = ()) -> Tapped | Typed:
    """With no key, `typed` is a free answer. `player` is the phone's owner, and `own` the buttons of their kit."""
    # What is written on one of those is secret, so the table is not shown it.
    offered = (*buttons(prompt), *(replace(button, label="") for button in buttons(own)))
    button = next((button for button in offered if key(button) == tapped), None)
    if button is None and (tapped or not prompt.free):
        raise Refused("That is not one of the choices.")
    intent: Meant | None = button.intent if button else Answer(_name(typed)) if prompt.names else None
    if intent is None:
        return Typed(f"{button.before if button else ''} {_line(typed)}".strip(), question=prompt.id)
    if button and button.blank and isinstance(intent, Request):
        intent = intent.but(number=_number(typed)) if button.numeric else intent.but(name=_name(typed))
    speaker = player if button and button.signed else None
    label = _line(typed) if button is None else f"{button.label} {_line(typed)}" if button.blank else button.label
    return Tapped(intent.but(sureness=Sureness.TAPPED, woken=True, speaker=speaker), prompt.id, label)


def buttons(shown: Prompt | Iterable[Button]) -> Iterator[Button]:
    """All that mean something, however deep in the menu."""
    for button in (*shown.answers, *shown.commands, *shown.calls, *shown.menu) if isinstance(shown, Prompt) else shown:
        yield from [button] * bool(key(button))
        yield from buttons(button.choices)


def _number(text: str) -> int:
    """As people write money: "300", "$1,000", "300.00", "300 dollars"."""
    found = re.fullmatch(r"[$£€]? ?([0-9]{1,3}(?:[, ][0-9]{3})+|[0-9]+)(?:\.0{0,2})? ?(?:[$£€]|dollars?)?", _line(text))
    if not found:
        raise Refused("That takes a whole number, such as 300.")
    return int(re.sub("[, ]", "", found[1]))


def _name(text: str) -> str:
    name = _line(text)
    return name[0].upper() + name[1:] if name.islower() else name


def _line(text: str) -> str:
    line = " ".join("".join(each if each.isprintable() else " " for each in text).split())
    if not 0 < len(line) <= LONGEST_ANSWER:
        raise Refused(f"An answer takes 1 to {LONGEST_ANSWER} characters.")
    return line
