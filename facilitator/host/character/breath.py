"""A breath is all that the host says before the table's next turn."""

import re
from collections.abc import Sequence
from functools import reduce

from facilitator.host.outputs import Output
from facilitator.speaking.speech import Effect, Line, Part

LONGEST_S = 14.5
LETTER_S, DIGIT_S, COMMA_S, GAP_S, EFFECT_S = 0.055, 0.3, 0.3, 0.38, 1.0
"""Fitted to both characters' voices."""
_CARD_BLANKS = ("text", "nouns")


def seconds(breath: Sequence[Output], part: Part) -> float:
    """About how long it takes to say, less the words of any card."""
    lines = [output for output in breath if isinstance(output, Line)]
    said = sum(_seconds(less_cards(line), part) for line in lines)
    return said + GAP_S * len(lines) + EFFECT_S * sum(isinstance(output, Effect) for output in breath)


def _seconds(text: str, part: Part) -> float:
    sentences = re.split(r"(?<=[.!?]) ", text)
    return GAP_S * (len(sentences) - 1) + sum(
        (DIGIT_S if letter.isdigit() else COMMA_S if letter in ",:" else LETTER_S) / part.pace_of(sentence)
        for sentence in sentences
        for letter in sentence
    )


def less_cards(line: Line) -> str:
    own = reduce(lambda text, blank: text.replace(str(line.details.get(blank, "")), ""), _CARD_BLANKS, line.text)
    return own.rstrip(": ")


def after_last(breath: Sequence[Output], *kinds: type) -> int:
    return max((place + 1 for place, output in enumerate(breath) if isinstance(output, kinds)), default=0)
