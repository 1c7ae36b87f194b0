"""Decks in JSON, as card packs are shared on the web and as `cards list --json` prints them."""

import json
import re
from collections.abc import Iterator
from typing import Any

from facilitator.cards import markup
from facilitator.cards.deck import Card, Deck
from facilitator.cards.entries import Flaw, RawCard, make_cards, quoted
from facilitator.plumbing.text import visible

_OPENING = re.compile(r'\s*+(?:\[\s*+[{"]|\{\s*+")')
_ADVICE = "save the cards alone, one a line"


def is_json(text: str) -> bool:
    return _OPENING.match(text) is not None


def read_pack(text: str, deck: Deck) -> tuple[Card, ...]:
    lines = list(filter(None, map(str.strip, text.split("\n"))))
    if all(line.startswith("{") and line.endswith("}") for line in lines):
        text = "[" + ",\n".join(lines) + "]"
    try:
        found = list(_lists("", json.loads(text)))
    except (ValueError, RecursionError) as error:
        raise Flaw(None, f"this looks like JSON but is not valid ({error}); {_ADVICE}") from None
    found = [(name, items) for name, items in found if deck.is_called(name)] or found
    if len(found) != 1:
        names = ", ".join(quoted(visible(name)) for name, _ in found[:5])
        holds = f"several lists ({names})" if found else 'no list of cards, as strings or with a "text" each'
        raise Flaw(None, f"this JSON holds {holds}; {_ADVICE}")
    try:
        return make_cards((_entry(place, item) for place, item in enumerate(found[0][1], 1)), deck)
    except Flaw as flaw:
        raise Flaw(None, f"item {flaw.line} of the list: {flaw}") from None


def _lists(name: str, value: object) -> Iterator[tuple[str, list[Any]]]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _lists(key, inner)
    elif isinstance(value, list) and value:
        if all(isinstance(item.get("text") if isinstance(item, dict) else item, str) for item in value):
            yield name, value
        else:
            for inner in value:
                yield from _lists(name, inner)


def _entry(place: int, item: str | dict[str, Any]) -> RawCard:
    fields = {"text": item} if isinstance(item, str) else item
    text, number, effect = (visible(str(fields.get(name) or "")) for name in ("text", "number", "effect"))
    return RawCard(place, markup.plain(text), number, effect)
