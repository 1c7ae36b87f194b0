"""Given less padding than it was trained on, Whisper may say everything again in place of stopping."""

from collections.abc import Sequence
from itertools import groupby

from facilitator.hearing.observations import Word
from facilitator.language.sounds import plain

_LONG_LOOP = 6
"""Words. A shorter run may really have been said: "no, no, no"."""
_SHORTEST_S = 0.05


def before_loop(texts: Sequence[str], *, reply: bool = False, cut: bool = False) -> int:
    """How many of these words were really said. `cut` if Whisper had not finished.

    In a short `reply`, even one repeat after a stop is a loop, unless it ends part of the way: "A, B, A".
    So is one word three times over, with no stop.
    """
    words, size = [plain(text) for text in texts], len(texts)
    if cut and words:
        words[-1] = next(word for word in words if word.startswith(words[-1]))
    for first, period in ((at, length) for at in range(size) for length in range(1, size - at)):
        if words[first + period :] != words[first:-period]:
            continue
        stopped = not texts[period - 1][-1].isalnum() and (cut or size % period == 0)
        if reply and not first and (stopped or (period == 1 and size > 2)):
            return period
        if size - first >= max(_LONG_LOOP, period + 3, 2 * period if first else 0):
            return first + max(period, 3 // period * period)
    return size


def with_sound(words: Sequence[Word], since: float) -> tuple[Word, ...]:
    """Without the runs of words that have no sound of their own after this time.

    Alignment gives each moment to one word, so what is written twice has sound once, however it is spelled.
    A single word may only have been squeezed by its neighbours.
    """
    runs = [
        (silent, list(run))
        for silent, run in groupby(words, lambda word: word.end - max(word.start, since) < _SHORTEST_S)
    ]
    return tuple(word for silent, run in runs if not silent or len(run) == 1 for word in run)
