"""Whisper's network on CTranslate2: features, decoding and alignment, with no opinion on the words."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import ctranslate2
import numpy as np
import tokenizers
from numpy.typing import NDArray

from facilitator.hearing.audio import RATE, Samples
from facilitator.hearing.mel import WINDOW, mel_power

_BANDS = 80
_RIVAL = 0.002
"""The probability below which a token that was not chosen is forgotten."""
_LONGEST_PROMPT = 160
"""Tokens."""
_PEAK = 0.7
"""Every clip is scaled to this, since the features depend on the level."""
_STEP_S = 0.02
"""The encoder's resolution in time."""


@dataclass(frozen=True)
class Encoded:
    states: Any
    seconds: float
    """How much of the window is the clip rather than padding."""


@dataclass(frozen=True)
class Decoded:
    tokens: list[int]
    steps: list[dict[int, float]]
    """For each token, the probabilities of it and its likeliest rivals; then the same for the end, if it came."""
    no_speech: float

    @property
    def spoken(self) -> float:
        """What is left of a confidence, given Whisper's probability that nobody spoke."""
        return float(np.interp(self.no_speech, (0.4, 0.8), (1, 0.3)))

    def score(self, first: int) -> float:
        """Mean log probability of the tokens from this one on."""
        logs = [np.log(step[token] + 1e-9) for token, step in zip(self.tokens, self.steps, strict=False)][first:]
        return float(np.sum(logs)) / max(len(logs), 1)


def window_for(seconds: float) -> float:
    """Whisper was trained on 30 s windows. This is as little padding as it takes without starting to loop.

    It loops most readily on a word or two.
    """
    return seconds + 3 if seconds > 2 else 10.0


class WhisperModel:
    def __init__(self, folder: Path) -> None:
        self._network = ctranslate2.models.Whisper(str(folder), compute_type="int8", intra_threads=1)
        self._tokenizer = tokenizers.Tokenizer.from_file(str(folder / "tokenizer.json")).compile()
        task = ("en", "transcribe") if self._network.is_multilingual else ()
        self._start = [self._special(name) for name in ("startoftranscript", *task)]
        self.end = self._special("endoftext")
        # -1 is the model's own list of symbols. On short clips it also reaches for the first timestamp.
        self._unspoken = [-1, self._special("notimestamps"), self._special("notimestamps") + 1]
        [self.full_stop] = self._tokenizer.encode(".", add_special_tokens=False).ids
        self.tokens = lru_cache(maxsize=2048)(self._tokens)

    def _tokens(self, text: str) -> tuple[int, ...]:
        # A name or a card that spells a control token must stay text.
        return tuple(self._tokenizer.encode(" " + text.replace("<|", "<"), add_special_tokens=False).ids)

    def text(self, tokens: Sequence[int]) -> str:
        return str(self._tokenizer.decode([token for token in tokens if token < self.end]))

    def encode(self, samples: Samples, window_s: float) -> Encoded:
        samples = samples * np.float32(_PEAK / max(float(np.abs(samples).max()), 1e-4))
        features = _log_mel(samples, round(min(window_s, 30.0) / _STEP_S) * 2)
        return Encoded(self._network.encode(ctranslate2.StorageView.from_array(features)), len(samples) / RATE)

    def decode(self, audio: Encoded, prompt: str, prefix: Sequence[int], most: int, *, insist: bool = False) -> Decoded:
        """`prefix`, whatever was said, and then the likeliest tokens, at most `most` of them.

        `insist` rules out ending straight after the prefix.
        """
        start = [*self._opening(prompt), self._special("notimestamps")]
        most += len(prefix)
        [result] = self._network.generate(
            audio.states,
            [[*start, *prefix]],
            beam_size=1,
            # CTranslate2 generates min(max_length / 2, max_length - prompt) tokens.
            max_length=min(448, max(2 * most, len(start) + most)),
            suppress_blank=insist or not prefix,
            suppress_tokens=self._unspoken,
            return_logits_vocab=True,
            return_no_speech_prob=True,
        )
        tokens = result.sequences_ids[0]
        steps = [
            _rivals(np.asarray(logits), token)
            for logits, token in zip(result.logits[0], [*tokens, self.end], strict=False)
        ]
        return Decoded(tokens[:most], steps[: most + (len(tokens) <= most)], result.no_speech_prob)

    def align(self, audio: Encoded, tokens: Sequence[int]) -> tuple[list[float], list[float]]:
        """When each token starts and the last one ends; and each token's probability with no prompt."""
        [result] = self._network.align(audio.states, self._start, [list(tokens)], round(audio.seconds / _STEP_S) * 2)
        starts: dict[int, float] = {}
        for token, step in result.alignments:
            starts.setdefault(token, step * _STEP_S)
        return [starts.get(token, audio.seconds) for token in range(len(tokens) + 1)], result.text_token_probs

    def _opening(self, prompt: str) -> list[int]:
        if not prompt:
            return self._start
        return [self._special("startofprev"), *self.tokens(prompt)[-_LONGEST_PROMPT:], *self._start]

    def _special(self, name: str) -> int:
        token = self._tokenizer.token_to_id(f"<|{name}|>")
        if token is None:
            raise ValueError(f"the tokenizer is not Whisper's: it has no <|{name}|>")
        return token


def _rivals(logits: NDArray[np.float32], chosen: int) -> dict[int, float]:
    odds = np.exp(np.maximum(logits - logits.max(), -40))
    total = float(odds.sum())
    likely = np.flatnonzero(odds > _RIVAL * total).tolist()
    return {token: float(odds[token]) / total for token in (*likely, chosen)}


def _log_mel(samples: Samples, frames: int) -> NDArray[np.float32]:
    """(1, bands, frames). The padding is filled in rather than computed."""
    power = mel_power(np.pad(samples, (WINDOW // 2, WINDOW)), _BANDS)[:frames]
    mel = np.full((1, _BANDS, frames), -10.0, np.float32)
    mel[0, :, : len(power)] = np.log10(np.maximum(power.T, 1e-10))
    return np.asarray((np.maximum(mel, mel.max() - 8) + 4) / 4, np.float32)
