"""Short replies: which expected phrase a clip is, if any, and how sure that is.

The trained head looks first, and is believed when it has no doubt. Otherwise Whisper writes the clip out, and each
phrase is weighed by both: against the other phrases, and against everything else that could have been said.
"""

import math
from collections.abc import Callable, Sequence

import numpy as np

from facilitator.hearing.audio import Samples
from facilitator.hearing.observations import DOUBTFUL, PLAUSIBLE, SURE
from facilitator.hearing.recognisers.numbers import CLEAR, RIVALS, amount, mistakable
from facilitator.hearing.recognisers.protocol import Hints
from facilitator.hearing.recognisers.whisper.head import OTHER, SYNTHETIC, Head, brief
from facilitator.hearing.recognisers.whisper.network import Encoded, WhisperModel
from facilitator.hearing.recognisers.whisper.phrases import Look, calls, prompt_for, spelling
from facilitator.language.amounts import spoken

_EVIDENT = 0.95
"""The probability from which the head is believed without Whisper."""
_ELSE, _UNEXPECTED = 0.3, 0.1
"""A question makes its answers likelier than they were in training. What is left to `OTHER`, and to any other label."""
_STRAY = 0.1
"""Whisper spreads its doubt over countless spellings. This much of it counts against a phrase."""
_BLIND = 0.05
"""The head or Whisper may be quite wrong, so each is lent this much of the other's belief."""
_SHARED = 0.7
"""The two have one encoder and so err alike. Their joint odds are raised to this power, or they would be too sure."""
_FORCED = 3
"""The most phrases that are scored to their end, at a decoder pass each."""
_FREE = ((0.0, 0.18, 0.42, 1.0), (0.0, PLAUSIBLE, SURE, 1.0))
"""The probability of words that were not expected, eased for their number, and the confidence that it gives."""


class Answers:
    def __init__(self, model: WhisperModel, head: Head) -> None:
        self._model, self._head = model, head

    def hear(self, samples: Samples, hints: Hints, seconds: float, audio: Callable[[], Encoded]) -> tuple[str, float]:
        """The text of a clip that holds `seconds` of speech, and the confidence in it. `audio` encodes it in full."""
        odds = self._glance(samples, hints)
        phrase = max(odds, key=odds.__getitem__)
        if phrase != OTHER and odds[phrase] >= _EVIDENT and not amount(phrase):
            return phrase, odds[phrase]
        if hints.hasty:
            return "", 0.0

        most = round(seconds * 5) + 8
        look = Look(self._model, audio(), prompt_for(hints), most)
        known = (*look.amounts(), *hints.commands, *odds, *hints.answers)
        expected = {spelling(each): each for each in known if each != OTHER and spelling(each)}
        phrase, confidence = _weighed(odds, look, expected, hints)
        if phrase not in hints.answers and not amount(phrase) and confidence < SURE:
            confidence = 0.0  # A command that is only a guess would interrupt the table.
        # The prompt is apt to stop Whisper at an answer, so that has to account for the length of the speech.
        alone = odds.get(phrase, 0.0) > odds[OTHER] or seconds <= _longest(phrase)
        if alone and confidence >= SURE:
            return phrase, confidence
        if not alone or len(spelling(look.text)) > 1:
            prose = Look(self._model, audio(), prompt_for(hints, prose=True), most)
            if prose.whole and len(spelling(prose.text)) > 1 and spelling(prose.text) not in expected:
                return prose.text, _own(prose)
        if confidence >= PLAUSIBLE or spelling(look.text) == spelling(phrase):
            return phrase, confidence
        return look.text, 0.0 if spelling(look.text) in expected else _own(look)

    def call(self, samples: Samples, phrases: Sequence[str]) -> tuple[str, float] | None:
        """One of these phrases, if the head has no doubt that it is all of the clip. No answer is due to favour it."""
        odds = self._head.odds(brief(self._model, samples))
        return next(((each, odds[each]) for each in phrases if odds.get(each, 0.0) >= _EVIDENT), None)

    def _glance(self, samples: Samples, hints: Hints) -> dict[str, float]:
        """By the head alone, the probability of each expected phrase that it knows, and of `OTHER` for all the rest."""
        expected = {spelling(phrase): phrase for phrase in (*hints.commands, *hints.answers)}
        any_amount = any(map(amount, hints.answers))
        odds = {OTHER: 0.0}
        for label, chance in self._head.odds(brief(self._model, samples)).items():
            if label != OTHER and (spelling(label) in expected or (any_amount and amount(label))):
                odds[expected.get(spelling(label), label)] = chance
            else:
                odds[OTHER] += chance * (_ELSE if label == OTHER else _UNEXPECTED)
        total = sum(odds.values())
        return {phrase: chance / total for phrase, chance in odds.items()}


def _weighed(
    odds: dict[str, float], look: Look, expected: dict[tuple[str, ...], str], hints: Hints
) -> tuple[str, float]:
    """The likeliest phrase by the head's odds and Whisper's together, and its probability."""
    written, orders = expected.get(spelling(look.text)), set(hints.commands) - set(calls(hints.commands))
    # What the head has never heard a person say, it may well take for something else.
    by_head = {
        phrase: odds.get(phrase, 0.0) + odds[OTHER] * (phrase not in odds or phrase.lower() in SYNTHETIC)
        for phrase in expected.values()
        if phrase == written or phrase not in orders
    }

    def score(phrase: str, by_whisper: float) -> float:
        return (by_head[phrase] + _BLIND * by_whisper) * (by_whisper + _BLIND * odds.get(phrase, 0.0))

    hopes = {phrase: score(phrase, look.opening(phrase)) for phrase in by_head}
    ranked = sorted(hopes, key=lambda phrase: (phrase == written, hopes[phrase]), reverse=True)
    whole = {phrase: look.odds(phrase) for phrase in ranked[:_FORCED] if hopes[phrase] >= hopes[ranked[0]] / 20}
    scores = {phrase: score(phrase, chance) for phrase, chance in whole.items()}
    rest = max(0.0 if written else look.probability, _STRAY * max(1 - sum(whole.values()), _STRAY))
    total = sum(scores.values()) + (odds[OTHER] + _BLIND * rest) * rest
    chances = {each: own**_SHARED / (own**_SHARED + (total - own) ** _SHARED) for each, own in scores.items()}
    best = max(chances, key=chances.__getitem__)
    # Between "fifteen" and "fifty", the one to ask about is the one that would do as an answer.
    alike = [each for each in chances if each in hints.answers and mistakable(each, best)]
    if alike and best not in hints.answers and chances[alike[0]] >= PLAUSIBLE:
        best = alike[0]
    # A wrong amount costs money, so Whisper must have told it from its like, and been sure if the head cannot help.
    if amount(best) and best not in odds:
        return best, min(chances[best], _own(look))
    clear = look.opening(best) >= CLEAR * sum(map(look.opening, (best, *RIVALS.get(best, ()))))
    return best, chances[best] if clear else min(chances[best], DOUBTFUL)


def _longest(phrase: str) -> float:
    """The seconds that a phrase may take to say, with its echo."""
    return 0.55 + 0.06 * len(spoken(amount(phrase)) if amount(phrase) else phrase)


def _own(look: Look) -> float:
    """The confidence in words that were not expected."""
    eased = look.probability ** (1 / math.sqrt(max(len(spelling(look.text)), 1)))
    confidence = float(np.interp(eased, *_FREE)) * look.spoken * look.whole
    return confidence if look.clarity >= CLEAR else min(confidence, DOUBTFUL)
