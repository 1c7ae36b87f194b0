"""The synthetic voices of the bundled recordings. No game has a player with its host's voice."""

import hashlib
import os
import subprocess
import tempfile
import wave
from functools import cache
from pathlib import Path

import numpy as np
import soundfile

from facilitator import models
from facilitator.hearing.audio import RATE, Samples
from facilitator.models.manifest import manifest
from facilitator.plumbing import paths
from facilitator.room.tape.files import read_audio

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # onnxruntime reads it on import.
from piper import PiperVoice, SynthesisConfig

PIPER = {"Maggie": "piper-cori", "Walter": "piper-john", "Linda": "piper"}
FLITE = {"Rosa": "slt", "Frank": "rms"}
LEVEL = 0.08


def voice(player: str, words: str) -> Samples:
    """The same sound every time, with no silence at either end."""
    key = hashlib.sha256(f"{(PIPER | FLITE)[player]} {words}".encode()).hexdigest()[:20]
    kept = paths.cache_dir() / "cast" / f"{key}.flac"
    if not kept.exists():
        kept.parent.mkdir(parents=True, exist_ok=True)
        soundfile.write(kept, _synthesise(player, words), RATE)
    return np.asarray(soundfile.read(kept, dtype="float32")[0])


def _synthesise(player: str, words: str) -> Samples:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "line.wav")
        if player in FLITE:
            subprocess.run(["flite", "-voice", FLITE[player], "-t", words, "-o", file], check=True)
        else:
            with wave.open(str(file), "wb") as out:
                _piper(PIPER[player]).synthesize_wav(words, out, SynthesisConfig(noise_scale=0, noise_w_scale=0))
        samples = np.concatenate(list(read_audio(file)))
    loud = np.flatnonzero(abs(samples) > 0.01 * abs(samples).max())
    samples = samples[loud[0] : loud[-1]]
    return np.asarray(samples * min(LEVEL / samples.std(), 0.9 / abs(samples).max()), np.float32)


@cache
def _piper(name: str) -> PiperVoice:
    return PiperVoice.load(models.ensure(name) / manifest()[name].holds[0])
