"""Short replies: which expected phrase a clip is, if any, and how sure that is.

A small model takes a quick look, and is believed when it has no doubt. Next the larger one takes a brief look, and is
believed if it agrees. Otherwise each looks again and all four looks vote: they err differently, so together they are
right more often. An answer has to beat both the other answers and everything else that could have been said.
"""

import math
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from statistics import fmean, geometric_mean

import numpy as np

from facilitator.hearing.audio import RATE, Samples
from facilitator.hearing.observations import DOUBTFUL, PLAUSIBLE, SURE
from facilitator.hearing.recognisers.numbers import CLEAR, RIVALS, mistakable
from facilitator.hearing.recognisers.protocol import Hints
from facilitator.hearing.recognisers.whisper.network import WhisperModel, window_for
from facilitator.hearing.recognisers.whisper.phrases import Look, calls, is_number, prompt_for, spelling
from facilitator.hearing.recognisers.whisper.views import dried, telephone

_QUICK_WINDOW_S, _BRIEF_WINDOW_S = 4.0, 2.0
"""So little padding is fast and judges an opening word as well as any, but cannot be trusted to end a sentence."""
_NO_DOUBT, _LITTLE_DOUBT, _SECONDED = 0.7, 0.6, 0.05
"""The probabilities at which the quick look is believed, and the brief one; and what the quick look must then give to
that phrase, with no other ahead of it."""
_SENTENCE_S = 0.9
"""Longer speech that both models hear as several words needs no vote."""
_HOPELESS = 0.005
"""A probability that no further look will rescue."""
_LEANING = 0.75
"""How much of a model's leaning towards an answer, measured on hiss, is taken back out."""
_FORCED = 3
"""Phrases of several tokens that are scored in full, at a decoder pass each."""

_FULL_ALONE = 0.8
"""What is left of the full look's support, where the others heard some other word that is no answer."""
_OVERRUN = ((1.0, 2.0), (1.0, 0.7))
"""What is left of the confidence when the speech lasts this many times as long as the phrase could."""

_SCALE = (0.0, PLAUSIBLE, SURE, 1.0)
# What each measure has to reach for each step of that scale.
_LEAD = (-0.5, 0.1, 0.8, 4.0)
"""The log of the odds against the next best phrase."""
_SUPPORT = (0.0, 0.13, 0.21, 1.0)
"""The phrase's probability among all that could have been said."""
_FREE = (0.0, 0.18, 0.42, 1.0)
"""The probability of words that were not expected, eased for their number."""


class Answers:
    def __init__(self, model: WhisperModel, quick: WhisperModel) -> None:
        self._model, self._quick = model, quick
        hiss = np.random.default_rng(0).normal(size=RATE * 3 // 4).astype(np.float32)
        encoded = lru_cache(maxsize=2)(lambda each: each.encode(hiss, 4.0))
        self._on_hiss = lru_cache(maxsize=64)(lambda each, prompt: Look(each, encoded(each), prompt, 1))
        for each in (model, quick):
            encoded(each)

    def hear(self, samples: Samples, hints: Hints, seconds: float) -> tuple[str, float]:
        """The text of a clip that holds `seconds` of speech, and the confidence in it."""
        prompt, most = prompt_for(hints), round(seconds * 5)
        expected = {spelling(phrase): phrase for phrase in (*hints.commands, *hints.answers) if spelling(phrase)}
        rivals = [phrase for phrase in dict.fromkeys((*hints.answers, *calls(hints.commands))) if spelling(phrase)]

        quick = Look(self._quick, self._quick.encode(telephone(samples), _QUICK_WINDOW_S), prompt, most + 3)
        if (phrase := _evident(quick, expected, seconds, _NO_DOUBT)) and not RIVALS.keys() & set(spelling(phrase)):
            return phrase, _scaled(quick.probability, _SUPPORT) * _speechlike(quick)
        full_audio = cache(lambda: self._model.encode(samples, window_for(len(samples) / RATE)))
        prose = cache(lambda: Look(self._model, full_audio(), prompt_for(hints, prose=True), most + 8))
        if seconds > _SENTENCE_S and _is_sentence(quick, expected) and _is_sentence(prose(), expected):
            return prose().text, _doubted(_own(prose()) * _speechlike(prose()), prose().text, (quick, prose()))

        brief = Look(self._model, self._model.encode(samples, _brief_window(samples)), prompt, most + 3)
        clear = min(quick.clarity, brief.clarity) >= CLEAR
        phrase = _evident(brief, expected, seconds, _LITTLE_DOUBT)
        if phrase and clear and quick.opening(phrase) >= max(_SECONDED, *map(quick.opening, rivals)):
            return phrase, _scaled(brief.probability, _SUPPORT) * _speechlike(brief)
        if hints.hasty:
            return "", 0.0

        full = Look(self._model, full_audio(), prompt, most + 6)
        looks = (quick, brief, full)
        rivals += [expected[key] for look in looks if (key := spelling(look.text)) in expected]
        dry = Look(self._quick, self._quick.encode(telephone(dried(samples)), _QUICK_WINDOW_S), prompt, 1)
        phrase, confidence = self._vote((quick, dry, brief, full), list(dict.fromkeys(rivals)), prompt)
        confidence *= float(np.interp(seconds / longest(phrase), *_OVERRUN))
        if phrase not in hints.answers and confidence < SURE:
            confidence = 0.0  # A command that is only a guess would interrupt the table.

        free = quick if _says_more(quick, full) and quick.probability > full.probability / 2 else full
        if _is_sentence(free, expected) and _is_sentence(prose(), expected):
            free = prose()
        size, own = len(spelling(free.text)), _own(free)
        if spelling(free.text) in expected:
            keep = confidence < PLAUSIBLE
            own = min(own, 0.9 * PLAUSIBLE)
        elif size > len(spelling(phrase)):
            around = set(spelling(phrase)) < set(spelling(free.text))
            keep = own >= PLAUSIBLE or seconds > longest(phrase) or confidence < PLAUSIBLE or around
        else:
            # An amount need not be among those expected, and an illegal number deserves its refusal.
            outvoted = confidence >= SURE and quick.odds_as_heard(phrase) > free.probability
            other = is_number(free.text) and free.probability > full.odds(phrase) and not outvoted
            keep = confidence < PLAUSIBLE or other
            if keep and spelling(quick.text) != spelling(full.text) and confidence >= PLAUSIBLE:
                own = min(own, DOUBTFUL)
        text, confidence = (free.text, own) if keep else (phrase, confidence)
        return text, _doubted(confidence * _speechlike(full), text, (*looks, free))

    def chance(self, phrase: str, samples: Samples, prompt: str) -> float:
        """The probability that a clip is this phrase alone, over up to three looks."""
        views = ((self._quick, telephone), (self._model, np.asarray), (self._model, dried))
        odds: list[float] = []
        for model, view in views:
            if len(odds) == 2 and max(odds) < _HOPELESS:
                break
            window = _QUICK_WINDOW_S if view is telephone else _brief_window(samples)
            odds.append(Look(model, model.encode(view(samples), window), prompt, 1).odds(phrase))
        return fmean(odds)

    def _vote(self, looks: tuple[Look, Look, Look, Look], phrases: Sequence[str], prompt: str) -> tuple[str, float]:
        quick, *_, full = looks
        hisses = [self._on_hiss(model, prompt) for model in (self._quick, self._quick, self._model, self._model)]
        odds = {
            phrase: geometric_mean(
                (look.opening(phrase) + 0.002) / (hiss.opening(phrase) + 0.01) ** _LEANING
                for look, hiss in zip(looks, hisses, strict=True)
            )
            for phrase in phrases
        }
        # So far only first tokens have been weighed, which cannot part "two fifty" from "two hundred".
        longer = sorted((phrase for phrase in phrases if full.size(phrase) > 1), key=odds.__getitem__, reverse=True)
        least = max(odds.values()) / 10
        for rank, phrase in enumerate(longer):
            if any(look.odds_as_heard(phrase) for look in (quick, full)) or (rank < _FORCED and odds[phrase] > least):
                as_quick = quick.odds_as_heard(phrase) / max(quick.opening(phrase), 1e-3)
                odds[phrase] *= min(1.0, max(full.odds(phrase) / max(full.opening(phrase), 1e-3), as_quick / 2, 0.01))
            else:
                odds[phrase] /= 10
        best, *others = sorted(phrases, key=odds.__getitem__, reverse=True)
        lead = math.log(odds[best] / odds[others[0]]) if others else math.inf
        # What is left of the opening's probability once the phrase has to end, with nothing more said.
        whole = (
            full.odds(best) / max(full.opening(best), 1e-3),
            quick.odds_as_heard(best) / max(quick.opening(best), 1e-3),
        )
        ending = min(1.0, max(whole))
        support = fmean([look.opening(best) for look in looks]) * ending
        support = max(support, _FULL_ALONE * full.odds(best))
        return best, min(_scaled(lead, _LEAD), _scaled(support, _SUPPORT))


def longest(phrase: str) -> float:
    """The seconds that a phrase may take to say, with its echo."""
    return 0.55 + 0.06 * len(phrase)


def _brief_window(samples: Samples) -> float:
    return max(_BRIEF_WINDOW_S, math.ceil(2 * len(samples) / RATE + 1) / 2)


def _evident(look: Look, expected: Mapping[tuple[str, ...], str], seconds: float, enough: float) -> str | None:
    phrase = expected.get(spelling(look.text))
    # Whisper is apt to stop after the first word, so that word has to account for the length of the speech.
    return phrase if phrase and look.odds_as_heard(phrase) >= enough and seconds <= longest(phrase) else None


def _is_sentence(look: Look, expected: Mapping[tuple[str, ...], str]) -> bool:
    return look.whole and len(spelling(look.text)) > 1 and spelling(look.text) not in expected


def _own(look: Look) -> float:
    """The confidence in words that were not expected."""
    return _scaled(look.probability ** (1 / math.sqrt(max(len(spelling(look.text)), 1))), _FREE) if look.whole else 0.0


def _doubted(confidence: float, text: str, looks: Sequence[Look]) -> float:
    """An amount is asked about if any look came near to one that sounds like it."""
    torn = any(mistakable(" ".join(spelling(text)), " ".join(spelling(look.text))) for look in looks)
    return min(confidence, DOUBTFUL) if torn or min(look.clarity for look in looks) < CLEAR else confidence


def _says_more(look: Look, other: Look) -> bool:
    return look.whole and len(spelling(look.text)) > len(spelling(other.text))


def _scaled(measure: float, steps: Sequence[float]) -> float:
    return float(np.interp(measure, steps, _SCALE))


def _speechlike(look: Look) -> float:
    return float(np.interp(look.no_speech, (0.45, 0.8), (1, 0.3)))
