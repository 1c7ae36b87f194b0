"""The Vosk recogniser."""

import ctypes
import json
import re
import sys
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import numpy as np
import vosk

from facilitator.hearing.audio import RATE, Samples
from facilitator.hearing.observations import DOUBTFUL, PLAUSIBLE, SURE, Word
from facilitator.hearing.recognisers.numbers import mistakable
from facilitator.hearing.recognisers.protocol import SHORT_S, Hints, Transcript
from facilitator.language.sounds import likeness
from facilitator.plumbing.errors import FacilitatorError

_UNKNOWN = "[unk]"
_DECOYS = "the and but so what that this it is i you we they oh um uh huh well like just okay right think know ha"
"""Somewhere for chatter to go: a grammar must match something, and then claims to be certain."""
_SLACK_S = 0.05
"""How far the two decoders may differ over where a word lies."""
_SILENCE = 1e-4


class Vosk:
    """Hears every clip as free speech, and a short answer under a grammar as well.

    A grammar is right more often but cannot be trusted alone, so confidence comes from the two agreeing.
    """

    def __init__(self, folder: Path) -> None:
        vosk.SetLogLevel(-1)
        path = _openable(folder)
        try:
            # By path: asked for a language, Vosk downloads unchecked and exits the process when that fails.
            self._model = vosk.Model(path)
        except Exception as error:
            raise FacilitatorError(
                f"Vosk cannot read the model in {folder}. Delete it, or use --engine whisper."
            ) from error
        # One decoder a grammar: the macOS build cannot change grammars, and a used decoder is much faster.
        self._free = _Decoder(self._model, None)
        self._bound = lru_cache(maxsize=6)(partial(_Decoder, self._model))

    def transcribe(self, samples: Samples, hints: Hints) -> Transcript:
        if hints.glance or not len(samples) or np.abs(samples).max() < _SILENCE:  # Vosk would make silence "the".
            return Transcript()
        # The padding lets the decoder finish a word that ends with the clip.
        pcm = (np.clip(np.pad(samples, (0, RATE // 5)), -1, 1) * 32767).astype("<i2").tobytes()
        start, end = hints.speech or (0.0, len(samples) / RATE)
        free = self._free.decode(pcm, after=hints.known[-1].end if hints.known else 0.0)
        if hints.known or end - start > SHORT_S or not hints.answers:
            return free
        phrases = {_spelling(phrase): phrase for phrase in (*hints.commands, *hints.answers)}
        if any(f" {phrase} " in f" {free.text} " for phrase in phrases):
            return free  # With more around it, perhaps, which a grammar would lose.
        # Vosk drops words it does not know from a grammar, which would turn "Zbigniew two" into "two".
        sayable = [phrase for phrase in phrases if self._knows(phrase)]
        if not sayable:
            return free
        decoys = [word for word in (*_DECOYS.split(), _UNKNOWN) if word not in phrases and self._knows(word)]
        bound = self._bound(json.dumps([*sayable, *decoys], ensure_ascii=False)).decode(pcm)
        longer = len(free.words) > len(bound.words) and len(free.text) > 2 * len(bound.text)
        if bound.text not in sayable or longer or _around(free, bound):
            return free
        if mistakable(free.text, bound.text):
            return Transcript(free.words, min(free.confidence, DOUBTFUL))
        agreement = likeness(free.text, bound.text)
        # A name that the grammar lacks is forced onto another, and only free speech comes near it.
        if any(likeness(free.text, phrase) > agreement for phrase in phrases if phrase not in sayable):
            return free
        if agreement < 0.4 and free.confidence >= SURE:
            return free
        trust = np.interp(agreement, (0.0, 0.4, 0.8, 1.0), (PLAUSIBLE, 0.6, 0.85, 1.0))
        return Transcript(bound.words, bound.confidence * float(trust))

    def _knows(self, phrase: str) -> bool:
        return bool(phrase) and all(self._model.vosk_model_find_word(word) >= 0 for word in phrase.split())


class _Decoder:
    def __init__(self, model: Any, grammar: str | None) -> None:
        self._kaldi = vosk.KaldiRecognizer(model, RATE, *([grammar] if grammar else []))
        self._kaldi.SetWords(True)
        self._fed = 0

    def decode(self, pcm: bytes, after: float = 0.0) -> Transcript:
        origin = self._fed / 2 / RATE  # Its clock runs on from clip to clip.
        self._fed += len(pcm)
        results = []
        for at in range(0, len(pcm), RATE // 2):
            if self._kaldi.AcceptWaveform(pcm[at : at + RATE // 2]):
                results.append(self._kaldi.Result())
        results.append(self._kaldi.FinalResult())
        # Vosk writes numbers in the process's locale, which may have a decimal comma.
        parsed = (json.loads(re.sub(r"(?<=\d),(?=\d)", ".", result)) for result in results)
        entries = [entry for result in parsed for entry in result.get("result", [])]
        entries = [entry for entry in entries if (entry["start"] + entry["end"]) / 2 - origin > after]
        if [entry["word"] for entry in entries] in ([], ["the"]):
            return Transcript()
        words = tuple(Word(entry["word"], entry["start"] - origin, entry["end"] - origin) for entry in entries)
        return Transcript(words, float(np.mean([entry["conf"] for entry in entries])))


def _around(free: Transcript, bound: Transcript) -> bool:
    """Whether more was said than the grammar took: the "not" of "not five", or the rest of a sentence."""
    start, end = bound.words[0].start - _SLACK_S, bound.words[-1].end + _SLACK_S
    return any(not start <= (word.start + word.end) / 2 <= end for word in free.words)


def _openable(folder: Path) -> str:
    """On Windows, Vosk opens only paths in ASCII (vosk-api#1072), which a folder's old short name is."""
    path = str(folder)
    if sys.platform == "win32" and not path.isascii():
        short = ctypes.create_unicode_buffer(len(path) * 4)
        if not ctypes.windll.kernel32.GetShortPathNameW(path, short, len(short)) or not short.value.isascii():
            raise FacilitatorError(f"Vosk cannot open {folder}; set FACILITATOR_MODELS to a path without accents.")
        return short.value
    return path


def _spelling(phrase: str) -> str:
    return " ".join(re.findall(r"[\w']+", phrase.lower()))
