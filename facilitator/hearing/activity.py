"""What is the table's sound: talk, laughter, music or nothing? One verdict for each frame of the room.

Silero alone will not do: it half believes in dishes, songs and voices from the next room, and only half in laughter
or a child over music. So a small recurrent network reads Silero's state, and how the frame stands to the room.
`script/refereeing` trains it.
"""

from enum import IntEnum
from functools import cache
from math import log
from pathlib import Path
from typing import Any

import numpy as np

from facilitator import models
from facilitator.hearing.audio import FRAME_S, RATE, Samples
from facilitator.hearing.background import Background
from facilitator.hearing.observations import Activity, Sound

WEIGHTS = Path(__file__).with_name("sounds.npz")
BEGINS, GOES_ON = 0.7, 0.25
"""The chances from which a sound is the table's."""


class Kind(IntEnum):
    NOTHING = 0
    MUSIC = 1
    TALK = 2
    LAUGHTER = 3


@cache
def _network(path: Path) -> Any:
    """It keeps no state of its own, so every listener and every game can share it."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    return onnxruntime.InferenceSession(str(path), options)


class Silero:
    """The probability of speech in each successive frame."""

    def __init__(self) -> None:
        self._model = _network(models.ensure("silero") / "silero_vad.onnx")
        self.state = np.zeros((2, 1, 128), np.float32)
        self._context = np.zeros(64, np.float32)
        self._peak = 0.0

    def __call__(self, frame: Samples) -> float:
        # It goes deaf on a microphone that is turned far down. The peak falls by half a dB a second.
        self._peak = max(float(frame.std()), self._peak * 0.998)
        frame = frame * np.float32(min(max(0.03 / (self._peak + 1e-9), 1), 100))
        inputs = {"input": np.concatenate([self._context, frame])[None], "state": self.state, "sr": np.array(RATE)}
        probability, self.state = self._model.run(None, inputs)
        self._context = frame[-64:]
        return float(probability.item())


def clues(frame: Samples, silero: Silero, background: Background) -> Samples:
    """All that the network is told of a frame."""
    speech = silero(frame)
    odds = log((speech + 0.01) / (1.01 - speech))
    return np.concatenate([silero.state[0, 0], background.measure(frame, speech), [odds]], dtype=np.float32)


class ActivityMeter:
    def __init__(self) -> None:
        self._silero, self._background = Silero(), Background()
        with np.load(WEIGHTS) as stored:
            self._weights = {name: stored[name].astype(np.float32) for name in stored}
        self._memory = np.zeros(self._weights["kinds"].shape[1], np.float32)
        self._sound = Sound.QUIET

    @property
    def margin(self) -> float:
        return self._background.margin

    def hear(self, frame: Samples, start: float) -> Activity:
        # Digital zeros say nothing about the room's noise.
        if not frame.any():
            self._silero(frame)
            self._sound = Sound.QUIET
            return Activity(start, start + FRAME_S, Sound.QUIET, margin=self.margin)
        *_, talk, laughter = self._chances(clues(frame, self._silero, self._background)).tolist()
        # It takes more to change the verdict than to keep it, or a laugh would flicker into scraps.
        if talk + laughter < (BEGINS if self._sound is Sound.QUIET else GOES_ON):
            self._sound = Sound.QUIET
        elif self._sound is Sound.QUIET or max(talk, laughter) > 2 * min(talk, laughter):
            self._sound = Sound.LAUGHTER if laughter > 2 * talk else Sound.SPEECH
        level = 10 * float(np.log10(np.mean(frame**2) + 1e-10))
        return Activity(start, start + FRAME_S, self._sound, talk + laughter, level, self.margin)

    def _chances(self, heard: Samples) -> Samples:
        """Of each `Kind`, by one step of a gated recurrent unit."""
        new = self._layer("new", np.maximum(self._layer("narrow", heard), 0)).reshape(3, -1)
        old = self._layer("old", self._memory).reshape(3, -1)
        reset, keep = 0.5 + 0.5 * np.tanh(0.5 * (new[:2] + old[:2]))
        self._memory = keep * self._memory + (1 - keep) * np.tanh(new[2] + reset * old[2])
        odds = np.exp(self._layer("kinds", self._memory))
        return np.asarray(odds / odds.sum())

    def _layer(self, name: str, inputs: Samples) -> Samples:
        return np.asarray(self._weights[name] @ inputs + self._weights[f"{name} bias"])
