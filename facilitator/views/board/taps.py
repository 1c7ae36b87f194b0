"""Which words a tap may say."""

from collections.abc import Iterable, Iterator

from facilitator.room.protocol import Typed
from facilitator.views.events import BLANK, Button, Prompt

LONGEST_ANSWER = 200


class Refused(Exception):
    """A tap was not passed on. The message is for whoever tapped."""


def spoken(prompt: Prompt, words: str, typed: str, player: str | None) -> Typed:
    """A button's words with `typed` in their blank, or a free answer. `player` is the owner of the phone."""
    button = next((button for button in buttons(prompt) if button.words == words), None)
    if button is None:
        if not prompt.free:
            raise Refused("That is not one of the choices.")
        return Typed(_line(words), question=prompt.id)
    if button.blank:
        typed = _line(typed)
        if button.numeric and not (typed.isascii() and typed.isdigit()):
            raise Refused("That takes a whole number.")
        words = words.replace(BLANK, typed)
    return Typed(words, player if button.signed else None, question=prompt.id)


def buttons(prompt: Prompt) -> Iterator[Button]:
    """All that say something, however deep in the menu."""
    return _saying((*prompt.answers, *prompt.commands, *prompt.calls, *prompt.menu))


def _saying(offered: Iterable[Button]) -> Iterator[Button]:
    for button in offered:
        if button.words:
            yield button
        yield from _saying(button.choices)


def _line(text: str) -> str:
    line = " ".join("".join(each if each.isprintable() else " " for each in text).split())
    if not 0 < len(line) <= LONGEST_ANSWER:
        raise Refused(f"An answer takes 1 to {LONGEST_ANSWER} characters.")
    return line
