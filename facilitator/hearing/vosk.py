"""The Vosk recogniser."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import vosk

from facilitator.audio import RATE, Samples
from facilitator.errors import FacilitatorError
from facilitator.hearing.observations import PLAUSIBLE, SURE, Word
from facilitator.hearing.recogniser import Hints, Transcript
from facilitator.referee.sounds import likeness

_UNKNOWN = "[unk]"
_DECOYS = "the and but so what that this it is i you we they oh um uh huh well like just okay right think know ha"
"""Somewhere for chatter to go: a grammar must match something, and then claims to be certain."""
_SHORT_S = 2.0
_SILENCE = 1e-4


class Vosk:
    """Hears every clip as free speech, and a short answer under a grammar as well.

    A grammar is right more often but cannot be trusted alone, so confidence comes from the two agreeing.
    """

    name = "vosk"

    def __init__(self, folder: Path) -> None:
        vosk.SetLogLevel(-1)
        try:
            # By path: asked for a language, Vosk downloads unchecked and exits the process when that fails.
            self._model = vosk.Model(str(folder))
        except Exception as error:
            raise FacilitatorError(f"Vosk cannot read the model in {folder}.") from error

    def transcribe(self, samples: Samples, hints: Hints) -> Transcript:
        if not len(samples) or np.abs(samples).max() < _SILENCE:
            return Transcript()  # Vosk would make it "the".
        # The padding lets the decoder finish a word that ends with the clip.
        pcm = (np.clip(np.pad(samples, (0, RATE // 5)), -1, 1) * 32767).astype("<i2").tobytes()
        start, end = hints.speech or (0.0, len(samples) / RATE)
        free = self._decode(pcm, None, after=hints.known[-1].end if hints.known else 0.0)
        if hints.known or end - start > _SHORT_S or not hints.answers:
            return free
        phrases = {_spelling(phrase): phrase for phrase in (*hints.commands, *hints.answers)}
        if _spelling(free.text) in phrases:
            return free
        # Vosk drops words it does not know from a grammar, which would turn "Zbigniew two" into "two".
        sayable = [phrase for phrase in phrases if self._knows(phrase)]
        if not sayable:
            return free
        decoys = [word for word in (*_DECOYS.split(), _UNKNOWN) if word not in phrases and self._knows(word)]
        bound = self._decode(pcm, json.dumps([*sayable, *decoys], ensure_ascii=False))
        if bound.text not in sayable or len(free.words) > len(bound.words) + 1:
            return free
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

    def _new_decoder(self, grammar: str | None) -> Any:
        decoder = vosk.KaldiRecognizer(self._model, RATE, *([grammar] if grammar else []))
        decoder.SetWords(True)
        return decoder

    def _decode(self, pcm: bytes, grammar: str | None, after: float = 0.0) -> Transcript:
        decoder = self._new_decoder(grammar)
        found: list[dict[str, Any]] = []
        for at in range(0, len(pcm), RATE // 2):
            if decoder.AcceptWaveform(pcm[at : at + RATE // 2]):
                found += _entries(decoder.Result())
        found += _entries(decoder.FinalResult())
        found = [entry for entry in found if (entry["start"] + entry["end"]) / 2 > after]
        if not found or [entry["word"] for entry in found] == ["the"]:
            return Transcript()
        words = tuple(Word(entry["word"], entry["start"], entry["end"]) for entry in found)
        return Transcript(words, float(np.mean([entry["conf"] for entry in found])))


def _entries(result: str) -> Sequence[dict[str, Any]]:
    # Vosk writes numbers in the process's locale, which may use a decimal comma.
    entries: list[dict[str, Any]] = json.loads(re.sub(r"(?<=\d),(?=\d)", ".", result)).get("result", [])
    return entries


def _spelling(phrase: str) -> str:
    return " ".join(re.findall(r"[\w']+", phrase.lower()))
