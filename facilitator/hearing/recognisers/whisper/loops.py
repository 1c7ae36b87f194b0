"""Given less padding than it was trained on, Whisper may say everything again in place of stopping."""

from collections.abc import Sequence

from facilitator.language.sounds import plain

_LONG_LOOP = 6
"""Words. A shorter run may really have been said: "no, no, no"."""
_WORDS_PER_S = 6


def before_loop(texts: Sequence[str], seconds: float, *, reply: bool = False, cut: bool = False) -> int:
    """How many of these words were really said, in this much speech. `cut` if Whisper had not finished.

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
            size = first + max(period, 3 // period * period)
            break
    # It may also end a sentence, and then run through all of it again with a word changed.
    if size > _WORDS_PER_S * seconds + 2 and texts[size - 1][-1] in ".!?":
        return texts.index(texts[size - 1]) + 1
    return size
