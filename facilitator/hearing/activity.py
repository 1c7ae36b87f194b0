"""Is anyone talking? One verdict for each frame of the room."""

import numpy as np

from facilitator import models
from facilitator.audio import FRAME_S, RATE, Samples
from facilitator.hearing.observations import Activity, Sound


class Silero:
    """The probability of speech in each successive frame."""

    def __init__(self) -> None:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        self._model = onnxruntime.InferenceSession(str(models.ensure("silero") / "silero_vad.onnx"), options)
        self._state = np.zeros((2, 1, 128), np.float32)
        self._context = np.zeros(64, np.float32)

    def __call__(self, frame: Samples) -> float:
        inputs = {"input": np.concatenate([self._context, frame])[None], "state": self._state, "sr": np.array(RATE)}
        probability, self._state = self._model.run(None, inputs)
        self._context = frame[-64:].copy()
        return float(probability.item())


class ActivityMeter:
    def __init__(self) -> None:
        self._silero = Silero()

    def hear(self, frame: Samples, start: float) -> Activity:
        speech = self._silero(frame)
        level = 10 * float(np.log10(np.mean(frame**2) + 1e-10))
        return Activity(start, start + FRAME_S, Sound.SPEECH if speech >= 0.3 else Sound.QUIET, speech, level)
