"""The Whisper recogniser."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from pathlib import Path

import numpy as np

from facilitator.hearing.audio import RATE, Samples
from facilitator.hearing.observations import DOUBTFUL, PLAUSIBLE, SURE, Word
from facilitator.hearing.recognisers.numbers import CLEAR
from facilitator.hearing.recognisers.protocol import SHORT_S, Hints, Transcript, spread
from facilitator.hearing.recognisers.whisper import answers
from facilitator.hearing.recognisers.whisper.head import OTHER, Head, brief
from facilitator.hearing.recognisers.whisper.loops import before_loop, with_sound
from facilitator.hearing.recognisers.whisper.network import Decoded, Encoded, WhisperModel, window_for
from facilitator.hearing.recognisers.whisper.nouns import lettered, mended, nearly_written
from facilitator.hearing.recognisers.whisper.phrases import (
    SECOND_THOUGHTS,
    Look,
    by_sound,
    calls,
    clarity,
    favoured,
    prompt_for,
    sentence,
    sound,
    spelling,
    wakes,
)
from facilitator.language.sounds import is_wake, likeness, plain

_FEW_WORDS = 3
_TOKENS_PER_S = 8
"""Nobody talks faster, so more is a loop."""
_UNPROMPTED = 0.05
"""A prompted word less likely than this without its prompt has to be heard again."""
_ALIKE, _ALIKE_NOUN = 0.5, 0.38
"""How like it the unprompted words must sound. A wrong noun does less harm than a wrong name or command."""
_AS_PROMPTED = 0.05
"""The odds left to a noun that was heard only with the prompt."""
_CALL_S, _PAUSED_S = 0.35, 0.18
"""The shortest sound that may be a call, and the quiet from which a word is over."""
_WAKES = ((0.4, 0.6), (PLAUSIBLE, 0.04))
"""How like the wake word a transcript sounds, and the probability at which the wake word then displaces it."""
_GRUNT_S, _GRUNT_CONFIDENCE = 0.5, 0.5
"""In a story, a lone sound under both of these is no word, and must not make it seem that a player has begun."""
_TRAILING = frozenset(("and", "then", "so", "but", "the", "a", "an", "i", "my", "um", "uh"))
"""A story that trails off on one of these must not be handed to Ann or Ben."""
_LETTERS_PER_S = 8
"""Fewer than this, and Whisper has probably stopped before the speaker did."""
_GOES_ON = -1.3
"""Mean log probability from which the words that it is then made to add are believed."""
_SCORE = ((-2.2, -1.3, -0.8, 0), (0, PLAUSIBLE, SURE, 1))
"""Mean log probability of the tokens, and the confidence that it gives."""
_FREE = ((0.0, 0.18, 0.42, 1.0), (0.0, PLAUSIBLE, SURE, 1.0))
"""The same for a short reply, by the probability of its words, eased for their number."""
_NOBODY, _NOBODY_SCORE = 0.6, -1.0
"""Where Whisper's probability that nobody spoke is above this and the score below this, the words are dropped."""


@dataclass(frozen=True)
class _Draft:
    words: list[list[int]]
    """Each word's tokens."""
    texts: list[str]
    confidence: float
    decoded: Decoded
    places: list[int]
    """Where each word begins among the decoded tokens."""


class Whisper:
    def __init__(self, folder: Path) -> None:
        self._model = WhisperModel(folder)
        self._head = Head(folder.name)

    def transcribe(self, samples: Samples, hints: Hints) -> Transcript:
        seconds = len(samples) / RATE
        if seconds < 0.1 or not samples.any():
            return Transcript()
        start, end = hints.speech or (0.0, seconds)
        # A piece cut from running talk lacks the quiet after it.
        lone = bool(hints.answers) or (seconds - end >= _PAUSED_S and end - start >= _CALL_S)
        reply = hints.glance or (lone and not hints.known and end - start <= SHORT_S)
        odds: answers.Odds = {}
        if reply:
            # The head waits for a word to be over, and a tape may end with one.
            lacking = 0 if hints.glance else max(0, round((end + _PAUSED_S - seconds) * RATE))
            odds = answers.expected(self._head.odds(brief(self._model, np.pad(samples, (0, lacking)))), hints)
        if phrase := answers.evident(odds):
            return Transcript(spread(phrase.split(), start, end), odds[phrase])
        if hints.glance:
            return Transcript()
        audio = self._model.encode(samples, window_for(seconds))
        return self._reply(audio, odds, hints, start, end) if reply else self._written(audio, hints, start, end)

    def _reply(self, audio: Encoded, odds: answers.Odds, hints: Hints, start: float, end: float) -> Transcript:
        """An answer or a call that the head has doubts about."""
        chances = answers.weighed(odds, Look(self._model, audio, prompt_for(hints)), hints)
        phrase = max(chances, key=chances.__getitem__, default="")
        chance = chances.get(phrase, 0.0)
        if hints.answers and phrase in hints.commands and chance < SURE:
            chance = 0.0  # A command that is only a guess would interrupt the table.
        best = Transcript(spread(phrase.split(), start, end), chance)
        # The prompt is apt to stop Whisper at an answer, so that has to account for the length of the speech.
        if chance >= SURE and (odds.get(phrase, 0.0) > odds[OTHER] or end - start <= 0.55 + 0.06 * len(phrase)):
            return best
        written = self._written(audio, hints, start, end, short=True)
        if not hints.answers:
            return _woken(written, chances, hints, start, end) or written
        said = spelling(written.text)
        no_more = chance >= PLAUSIBLE and len(set(said)) <= len(spelling(phrase))
        if no_more or said in map(spelling, chances):
            return best
        return written if said else Transcript()

    def _written(self, audio: Encoded, hints: Hints, start: float, end: float, short: bool = False) -> Transcript:
        """`short` is for a word or two with a pause on either side."""
        prefix = self._model.tokens(" ".join(word.text for word in hints.known)) if hints.known else ()
        drafted = partial(self._draft, audio, prefix=prefix, seconds=end - start, reply=short)
        draft = drafted(prompt_for(hints, prose=True))
        if rest := _after_wake(draft.texts, hints.commands):
            # Only now are the commands themselves prompted, which in a story would invite them.
            again = drafted(" ".join(sentence(command) + "." for command in hints.commands))
            if _corrects(again.texts, draft.texts, rest, hints.commands):
                draft = again
        if letters := [answer for answer in hints.answers if len(answer) == 1]:
            odds_of = (nearly_written(self._model, draft.decoded, at, letters) for at in draft.places)
            draft = replace(draft, texts=list(map(lettered, draft.texts, odds_of)))
        prompted = _prompted(draft.texts, hints)
        if not (hints.timed or prefix or prompted):
            return Transcript(spread(draft.texts, start, end), draft.confidence)

        words, odds = self._timed(audio, prefix, draft) if draft.words else ((), [])
        kept: dict[str, float] = {}
        if doubted := [phrase for phrase, span in prompted if min(odds[span]) < _UNPROMPTED]:
            unprompted = drafted("")
            if not all(_sounds_in(phrase, unprompted.texts, hints) for phrase in doubted):
                # One invented word must not cost the real nouns beside it.
                kept = {phrase: _AS_PROMPTED for phrase, _ in prompted if phrase in hints.nouns}
                draft = unprompted
                words = self._timed(audio, prefix, draft)[0] if draft.words else ()
        grunt = not prefix and end - start < _GRUNT_S and draft.confidence < _GRUNT_CONFIDENCE
        if grunt and not _prompted(draft.texts, hints):
            return Transcript()
        words = self._with_nouns(words, draft, kept, hints)
        return Transcript(with_sound(words, start if prefix else 0.0), draft.confidence)

    def _with_nouns(
        self, words: Sequence[Word], draft: _Draft, kept: dict[str, float], hints: Hints
    ) -> tuple[Word, ...]:
        odds = (nearly_written(self._model, draft.decoded, at, hints.nouns) | kept for at in draft.places)
        fixed = (*hints.words, *calls(hints.commands))
        return tuple(replace(word, text=mended(word.text, each, fixed)) for word, each in zip(words, odds, strict=True))

    def _draft(self, audio: Encoded, prompt: str, prefix: Sequence[int], seconds: float, reply: bool) -> _Draft:
        most = round(seconds * _TOKENS_PER_S) + 6
        decoded = self._model.decode(audio, prompt, prefix, most)
        if _too_few(self._model.text(decoded.tokens[len(prefix) :]).split(), seconds):
            longer = self._model.decode(audio, prompt, decoded.tokens, most, insist=True)
            more = plain(self._model.text(longer.tokens[len(decoded.tokens) :]))
            if longer.score(len(decoded.tokens)) > _GOES_ON and more not in plain(self._model.text(decoded.tokens)):
                decoded = longer
        # The tail of a word already reported is dropped, but that of "16-ounce" is a word of its own.
        opening = (" ", "-", "oz", "lb")
        starts = [
            at
            for at, token in enumerate(decoded.tokens)
            if at >= len(prefix)
            and (not at or self._model.text([token]).startswith(opening if at == len(prefix) else " "))
        ]
        spans = {at: decoded.tokens[at:until] for at, until in pairwise([*starts, len(decoded.tokens)])}
        places = [at for at in starts if plain(self._model.text(spans[at]))]
        words = [spans[at] for at in places]
        texts = [self._model.text(word).lstrip(" -") for word in words]
        score, cut = decoded.score(len(prefix)), len(decoded.tokens) == len(decoded.steps)
        size = before_loop(texts, reply=reply, cut=cut and reply)
        size *= decoded.no_speech <= _NOBODY or score >= _NOBODY_SCORE
        confidence = float(np.interp(score, *_SCORE)) * decoded.spoken
        if reply and size <= _FEW_WORDS:  # A full stop that is certain must not make up for a word that is not.
            odds = [by_sound(self._model, decoded.steps[at])[sound(self._model, spans[at][0])] for at in places[:size]]
            confidence = float(np.interp(math.prod(odds) ** max(size, 1) ** -0.5, *_FREE)) * decoded.spoken
        if clarity(self._model, decoded) < CLEAR:
            confidence = min(confidence, DOUBTFUL)
        return _Draft(words[:size], texts[:size], confidence, decoded, places[:size])

    def _timed(self, audio: Encoded, prefix: Sequence[int], draft: _Draft) -> tuple[tuple[Word, ...], list[float]]:
        """The words with their times, and how likely each is with no prompt."""
        times, odds = self._model.align(audio, [*prefix, *(token for word in draft.words for token in word)])
        words, likely, at = [], [], len(prefix)
        for tokens, text in zip(draft.words, draft.texts, strict=True):
            # The pause after a word is aligned with its punctuation.
            spoken = max(len(tokens) - (not text[-1].isalnum()), 1)
            words.append(Word(text, times[at], times[at + spoken]))
            likely.append(min(odds[at : at + spoken]))
            at += len(tokens)
        return tuple(words), likely


def _woken(written: Transcript, chances: answers.Odds, hints: Hints, start: float, end: float) -> Transcript | None:
    """Nobody is asked whether a call was meant, so only the wake word, which moves nothing, may be a guess."""
    if written.confidence < PLAUSIBLE or not _prompted(written.text.split(), hints):
        for wake in wakes(hints.commands):
            if chances.get(wake, 0.0) >= np.interp(likeness(written.text, wake), *_WAKES):
                return Transcript(spread(wake.split(), start, end), DOUBTFUL)
    return None


def _too_few(texts: Sequence[str], seconds: float) -> bool:
    return sum(len(plain(text)) for text in texts) < _LETTERS_PER_S * (seconds - 0.25)


def _after_wake(texts: Sequence[str], commands: Sequence[str]) -> list[str] | None:
    """The words after the wake word. None if there is none, or a command follows it already."""
    words = [plain(text) for text in texts]
    for wake in wakes(commands):
        size = len(wake.split())
        for at in range(len(words)):
            if is_wake(words[at : at + size], wake):
                rest = words[at + size :]
                said = " ".join([wake, *rest, ""])
                return None if any(said.startswith(f"{each} ") for each in commands if each != wake) else rest
    return None


def _corrects(texts: Sequence[str], before: Sequence[str], rest: Sequence[str], commands: Sequence[str]) -> bool:
    """Whether these words hold a command that sounds like `rest`, and lose nothing of those heard `before`."""
    said = f" {plain(' '.join(texts))} "
    orders = [
        each.removeprefix(call)
        for call in calls(commands)
        for each in commands
        if f" {each} " in said and each.startswith(call + " ")
    ]
    alike = any(likeness(" ".join(rest[:size]), order) >= 0.4 for order in orders for size in (1, 2, 3))
    return alike and len(texts) >= len(before) - 2


def _prompted(texts: Sequence[str], hints: Hints) -> list[tuple[str, slice]]:
    """Each phrase of the prompt that is among these words, and where."""
    words = [plain(re.sub(r"['’]s\b", "", text)).removesuffix("s") for text in texts]
    found = []
    for phrase in (*calls(hints.commands), *favoured(hints.words), *(SECOND_THOUGHTS if hints.answers else ())):
        parts = [part.removesuffix("s") for part in plain(phrase).split()]
        spans = (slice(at, at + len(parts)) for at in range(len(words)))
        found += [(phrase, span) for span in spans if parts and words[span] == parts]
    return found


def _sounds_in(phrase: str, texts: Sequence[str], hints: Hints) -> bool:
    least = _ALIKE_NOUN if phrase.islower() and len(phrase) > 4 and phrase not in hints.commands else _ALIKE
    sizes = range(1, len(phrase.split()) + 3)
    spans = (texts[at : at + size] for size in sizes for at in range(len(texts)))
    heard = (span for span in spans if plain(span[0]) not in _TRAILING and plain(span[-1]) not in _TRAILING)
    return any(likeness(" ".join(spelling(" ".join(span))), phrase) >= least for span in heard)
