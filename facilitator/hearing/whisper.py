"""The Whisper recogniser."""

from pathlib import Path

import numpy as np

from facilitator.audio import RATE, Samples
from facilitator.hearing.observations import PLAUSIBLE, SURE, Word
from facilitator.hearing.recogniser import Hints, Transcript, spread
from facilitator.hearing.whisper_model import WhisperModel


class Whisper:
    name = "whisper"

    def __init__(self, folder: Path) -> None:
        self._model = WhisperModel(folder)

    def transcribe(self, samples: Samples, hints: Hints) -> Transcript:
        model, seconds = self._model, len(samples) / RATE
        if seconds < 0.1:
            return Transcript()
        start, end = hints.speech or (0.0, seconds)
        audio = model.encode(samples, max(10, seconds + 3))
        wanted = dict.fromkeys([*hints.words[:30], *(c for c in hints.commands if " " not in c), *hints.answers[:30]])
        prompt = model.tokens(", ".join(wanted) + ".")[-100:] if wanted else ()
        prefix = model.tokens(" ".join(word.text for word in hints.known)) if hints.known else ()
        decoded = model.decode(audio, prompt, prefix, round((end - start) * 7) + 6)
        groups: list[list[int]] = []
        for token in decoded.tokens:
            if not groups or model.text([token]).startswith(" "):
                groups.append([])
            groups[-1].append(token)
        texts = [model.text(group).strip() for group in groups]
        words = spread(texts, start, end)
        if hints.timed and groups:
            times = model.align(audio, [*prefix, *decoded.tokens])[len(prefix) :]
            edges = [times[index] for index in np.cumsum([0, *map(len, groups)])]
            words = tuple(map(Word, texts, edges, edges[1:]))
        confidence = np.interp(decoded.score, (-2, -1.1, -0.7, 0), (0, PLAUSIBLE, SURE, 1))
        confidence *= np.interp(decoded.no_speech, (0.2, 0.6), (1, 0.2))
        return Transcript(tuple(word for word in words if any(map(str.isalnum, word.text))), float(confidence))
