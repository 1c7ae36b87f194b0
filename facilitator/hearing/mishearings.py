"""What recognisers write for words that they have misheard. They are mended here and nowhere else."""

import re
from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from facilitator.hearing.observations import DOUBTFUL, Utterance, Word
from facilitator.language.sounds import find_name


class Mishearing(NamedTuple):
    heard: str
    """A pattern. WAKE is the wake word and NAME any player, and a space may have punctuation before it."""
    meant: Mapping[str, str]
    """By pattern, what to put for the part of it in the group `it`."""
    kinds: tuple[str, ...] = ()
    """The kinds of question that it holds for, if not all."""
    sure: bool = True


_NUMBERS = {"too?": "two", "fore?": "four", "won": "one", "ate": "eight", "tree": "three"}
_LETTERS = {"aye?|eh": "A", "be[ea]?": "B", "se[ea]|si": "C"}
_COMMANDS = {"paws|plus": "pause", "thyme": "time", "(?:un|and) do": "undo", "re do": "redo"}
_COUNTED = ("token", "wager", "thumbs", "card")
MISHEARINGS = (
    Mishearing(r"\b(?:I|we|you|they)IT(?= )", {r"[. ]R\.?": " are"}),
    Mishearing("^(?:sorry )?IT$", _NUMBERS, _COUNTED),
    Mishearing(r"^\w+ (?:sorry|no|wait|actually) IT$", _NUMBERS, _COUNTED),
    Mishearing("(?:^|[.,] )IT (?:hundred|thousand)", _NUMBERS, sure=False),
    Mishearing("(?:it|bet|say|do|for|with) IT (?:hundred|thousand)", {"fore?": "four", "too": "two"}, sure=False),
    Mishearing(r"^IT (?:\w+ty|[1-9][05])\b", _NUMBERS, ("wager",), sure=False),
    Mishearing("(?:^|WAKE |NAME )IT$", _LETTERS, ("vote", "ready")),
    Mishearing("^IT for ", _LETTERS, ("vote",)),
    Mishearing(r"\b(?:option|letter|card|statement|vote|with) IT\b", _LETTERS, ("vote", "ready")),
    Mishearing(r"\b(?:was|is|what'?s|replace|never again) IT(?: again)?$", _LETTERS, ("vote", "ready")),
    Mishearing(r"\bIT\b", {"alfa": "alpha", "charley": "charlie", "a4": "A for", "b4": "B for", "c4": "C for"}),
    Mishearing("^IT ", {"minus": "mine is"}, ("vote",)),
    Mishearing(r"^IT\b", {"cart|cod": "card"}, ("card",)),
    Mishearing(r"\bIT\b", {"improve|impro": "improv"}, ("game", "confirm")),
    Mishearing(r"(?:^|\b(?:says?|is|it'?s|got|drew) )IT [aeiou]", {"in|and": "an"}, ("prop",)),
    Mishearing(r"\b(?:says?|is|it'?s|like|as) IT [aeiou]", {"and": "an"}, ("style",)),
    Mishearing(r"WAKE IT(?: \w+)?$", _COMMANDS),
    Mishearing(r"WAKE IT a card\b", {"at|ad|and|had": "add"}),
    Mishearing(r"^IT(?: \w+)?$", _COMMANDS, ("attention",)),
    Mishearing(r"\bIT\b", {"nowns": "nouns"}),
    Mishearing(r"\bIT\b", {r"m[ou]nke?y(?:'?s)?\W{0,2}(?:wr?ench|ranch|rinse|rent|range|french)": "monkey wrench"}),
)


def mended(utterance: Utterance, kinds: Collection[str], wake: str, names: Mapping[str, str]) -> Utterance:
    """`kinds` are the questions that it may answer, and `names` gives each player's as it sounds."""
    for name, sound in names.items():
        utterance = _spelt(utterance, name, sound) if sound != name else utterance
    for mishearing in MISHEARINGS:
        if mishearing.kinds and not set(mishearing.kinds) & set(kinds):
            continue
        for heard, meant in mishearing.meant.items():
            pattern = _pattern(mishearing.heard, heard, wake, tuple(names))
            for found in reversed(list(pattern.finditer(utterance.text))):
                # A player's name is a name first. Said alone, it could be either.
                named = find_name([found["it"]], list(names)) is not None
                if found["it"].lower() != meant and not (named and len(utterance.words) > 1):
                    utterance = _put(utterance, *found.span("it"), meant, sure=mishearing.sure and not named)
    return utterance


@lru_cache(maxsize=512)
def _pattern(around: str, heard: str, wake: str, names: tuple[str, ...]) -> re.Pattern[str]:
    pattern = around.replace(" ", "[,.!?]? ").replace("$", r"\W{0,3}$").replace("IT", f"(?P<it>{heard})")
    slots = {"WAKE": re.escape(wake), "NAME": rf"\b(?:{'|'.join(map(re.escape, names)) or '(?!)'})"}
    return re.compile(re.sub("WAKE|NAME", lambda slot: slots[slot[0]], pattern), re.IGNORECASE)


def _spelt(utterance: Utterance, name: str, sound: str) -> Utterance:
    """With the player's name for whatever sounds like it."""
    for pattern in (r"[^\W\d_]+ [^\W\d_]+", r"[^\W\d_]+"):
        matches = re.finditer(rf"\b(?=({pattern}))", utterance.text)
        spans = [found.span(1) for found in matches if find_name(found[1].split(), [sound.replace("-", "")])]
        for start, end in reversed(spans):
            utterance = _put(utterance, start, end, name, sure=True)
    return utterance


def _put(utterance: Utterance, start: int, end: int, text: str, *, sure: bool) -> Utterance:
    """This text in place of those characters, over the time of the words that they were in."""
    whole, words = utterance.text, utterance.words
    first, last = whole.count(" ", 0, start), whole.count(" ", 0, end)
    texts = (whole[:start].rpartition(" ")[2] + text + whole[end:].partition(" ")[0]).split()
    began, each = words[first].start, (words[last].end - words[first].start) / len(texts)
    new = (Word(text, began + at * each, began + (at + 1) * each) for at, text in enumerate(texts))
    confidence = utterance.confidence if sure else min(utterance.confidence, DOUBTFUL)
    return replace(utterance, words=(*words[:first], *new, *words[last + 1 :]), confidence=confidence)
