"""Is anyone at the table talking? One verdict for each frame of the room.

Silero alone will not do: it half believes in dishes, songs and voices from the next room, and only half in laughter
or a child over music. So its odds are raised for what stands out from the background and is voiced, and lowered for
what is much softer than the players.
"""

from collections import deque
from functools import cache
from math import log
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np

from facilitator import models
from facilitator.hearing.audio import FRAME_S, RATE, Samples
from facilitator.hearing.background import Background, Prominence
from facilitator.hearing.observations import Activity, Sound

# What is added to Silero's log-odds, and the most dB that count.
FOR_RECENT_ODDS = 0.38
FOR_A_DB_OF_RISE, MOST_RISE_DB = 0.25, 14.0
FOR_A_DB_OF_SHORTFALL, MOST_SHORTFALL_DB = -0.17, 18.0
FOR_PERIODICITY, USUAL_PERIODICITY = 3.2, 0.4
BEGINS, GOES_ON = 1.5, -0.6
"""The log-odds from which a sound is the table's."""

WORDS = 0.8
"""Silero's probability from which such a sound is speech, and no laugh."""
LAUGH_RISE_DB, LAUGH_SHORTFALL_DB, LAUGH_PERIODICITY = 12.0, 6.0, 0.55
"""What is this loud and voiced is a laugh, even if Silero has no belief in it."""
WORD_GAP_FRAMES = 8
"""For so long the last sound colours the next."""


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
        self._state = np.zeros((2, 1, 128), np.float32)
        self._context = np.zeros(64, np.float32)
        self._peak = 0.0

    def __call__(self, frame: Samples) -> float:
        # It goes deaf on a microphone that is turned far down. The peak falls by half a dB a second.
        self._peak = max(float(frame.std()), self._peak * 0.998)
        frame = frame * np.float32(min(max(0.03 / (self._peak + 1e-9), 1), 100))
        inputs = {"input": np.concatenate([self._context, frame])[None], "state": self._state, "sr": np.array(RATE)}
        probability, self._state = self._model.run(None, inputs)
        self._context = frame[-64:]
        return float(probability.item())


class ActivityMeter:
    def __init__(self) -> None:
        self._silero = Silero()
        self._background = Background()
        self._odds = deque([_log_odds(0.0)] * WORD_GAP_FRAMES, WORD_GAP_FRAMES)
        self._periodicity = deque([0.0] * 2, 2)
        self._since_speech = self._since_sound = WORD_GAP_FRAMES

    @property
    def margin(self) -> float:
        return self._background.margin

    def hear(self, frame: Samples, start: float) -> Activity:
        speech = self._silero(frame)
        self._since_speech += 1
        self._since_sound += 1
        # Digital zeros say nothing about the room's noise.
        sound = self._judge(speech, self._background.measure(frame, speech)) if frame.any() else Sound.QUIET
        level = 10 * float(np.log10(np.mean(frame**2) + 1e-10))
        return Activity(start, start + FRAME_S, sound, speech, level, self.margin)

    def _judge(self, speech: float, prominence: Prominence) -> Sound:
        self._odds.append(_log_odds(speech))
        self._periodicity.append(prominence.periodicity)
        periodicity = fmean(self._periodicity)
        odds = (
            self._odds[-1]
            + FOR_RECENT_ODDS * fmean(self._odds)
            + FOR_A_DB_OF_RISE * min(prominence.rise, MOST_RISE_DB)
            + FOR_A_DB_OF_SHORTFALL * min(prominence.shortfall, MOST_SHORTFALL_DB)
            + FOR_PERIODICITY * (periodicity - USUAL_PERIODICITY)
        )
        going = self._since_sound < WORD_GAP_FRAMES
        loud = prominence.rise >= LAUGH_RISE_DB and prominence.shortfall <= LAUGH_SHORTFALL_DB
        if odds < (GOES_ON if going else BEGINS) and not (loud and (going or periodicity >= LAUGH_PERIODICITY)):
            return Sound.QUIET
        self._since_sound = 0
        if speech < WORDS and self._since_speech >= WORD_GAP_FRAMES:
            return Sound.LAUGHTER
        self._since_speech = 0
        return Sound.SPEECH


def _log_odds(chance: float) -> float:
    return log((chance + 0.01) / (1.01 - chance))
