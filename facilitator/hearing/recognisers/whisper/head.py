"""A small trained network on Whisper's encoder, which tells the commonest answers apart in one pass.

`script/short_answers` trains it.
"""

import math
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from facilitator.hearing.audio import RATE, Samples
from facilitator.hearing.recognisers.whisper.network import Encoded, WhisperModel

OTHER, LETTER = "(other)", "(letter)"
"""The labels of anything that it does not know, and of the letters from D on."""
SYNTHETIC = ("alpha", "bravo", "charlie", "ready", "skip", "pass", "referee", "monkey wrench")
"""The labels that it learnt from synthetic voices alone."""
FOLDER = Path(__file__).with_name("heads")
SPAN = 5
"""Frames that a convolution sees."""
WINDOW_S = 1.9
"""How much of the end of a clip it hears."""


def brief(model: WhisperModel, samples: Samples) -> Encoded:
    """With so little padding the encoder is many times as fast, but the decoder cannot be trusted to end a sentence."""
    samples = samples[-round(WINDOW_S * RATE) :]
    return model.encode(samples, len(samples) / RATE + 0.1)


def frames(audio: Encoded) -> NDArray[np.float32]:
    """(time, width): what the encoder made of the clip, 40 ms at a time."""
    states = np.asarray(audio.states)[0, : 2 * math.ceil(audio.seconds / 0.04)]
    return np.asarray((states[::2] + states[1::2]) / 2)


class Head:
    def __init__(self, model_name: str) -> None:
        """Each Whisper model has its own."""
        file = FOLDER / f"{model_name}.npz"
        with np.load(file) as stored:
            self._labels: list[str] = stored["labels"].tolist()
            self._weights = {name: stored[name].astype(np.float32) for name in stored if name != "labels"}

    def odds(self, audio: Encoded) -> dict[str, float]:
        """The probability of each label."""
        states = np.maximum(self._layer("narrow", frames(audio)), 0)
        for name in ("near", "far"):
            around = sliding_window_view(np.pad(states, ((SPAN // 2,) * 2, (0, 0))), SPAN, axis=0)
            states = states + np.maximum(self._layer(name, around.reshape(len(states), -1)), 0)
        pooled = np.einsum("th,tw->hw", _softmax(self._layer("attend", states)), states)
        return dict(zip(self._labels, _softmax(self._layer("name", pooled.reshape(1, -1))[0]).tolist(), strict=True))

    def _layer(self, name: str, rows: NDArray[np.float32]) -> NDArray[np.float32]:
        # einsum, because a matrix product would wake BLAS threads that then spin.
        return np.asarray(np.einsum("ti,oi->to", rows, self._weights[f"{name}.weight"]) + self._weights[f"{name}.bias"])


def _softmax(scores: NDArray[np.float32]) -> NDArray[np.float32]:
    odds = np.exp(scores - scores.max(axis=0))
    return np.asarray(odds / odds.sum(axis=0))
