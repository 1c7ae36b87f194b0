"""The stock loop that `benchmarks.reply` compares with: Silero with a 500 ms pause, faster-whisper's defaults on the
same model, and Piper on demand. It runs in its own process because faster-whisper needs an older `tokenizers`.

Each line of standard input is {"clip": a .npy file, "end": when its word ends, "reply": text}; the seconds from that
end to the reply's first sentence are printed.
"""

import json
import sys
import time

import numpy as np
from faster_whisper import WhisperModel
from piper import PiperVoice

from facilitator import models
from facilitator.hearing.activity import Silero
from facilitator.hearing.audio import FRAME, FRAME_S, Samples
from facilitator.hearing.recognisers.engines import WHISPER_MODEL

PAUSE_S = 0.5
SPEECH, SILENCE = 0.5, 0.35
"""Silero's own thresholds."""


def endpoint(samples: Samples) -> int | None:
    """The frame at which the pause after the speech is long enough."""
    silero, quiet = Silero(), None
    for frame in range(len(samples) // FRAME):
        speech = silero(samples[frame * FRAME : (frame + 1) * FRAME])
        if speech >= SPEECH:
            quiet = 0.0
        elif quiet is not None and (quiet or speech < SILENCE):
            quiet += FRAME_S
            if quiet >= PAUSE_S:
                return frame + 1
    return None


def main() -> None:
    whisper = WhisperModel(str(models.ensure(WHISPER_MODEL)))
    piper = PiperVoice.load(next(models.ensure("piper").glob("*.onnx")))
    for trial in map(json.loads, sys.stdin):
        samples = np.load(trial["clip"])
        if frames := endpoint(samples):
            began = time.perf_counter()
            list(whisper.transcribe(samples[: frames * FRAME])[0])
            next(iter(piper.synthesize(trial["reply"])))
            print(frames * FRAME_S - trial["end"] + time.perf_counter() - began, flush=True)


if __name__ == "__main__":
    main()
