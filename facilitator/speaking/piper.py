"""Piper, the usual voice. It runs in `piper_worker`, which loads while the game gets going."""

import itertools
import json
import subprocess
import sys
import threading
from concurrent.futures import Future
from contextlib import suppress
from typing import IO, cast

import numpy as np

from facilitator import models
from facilitator.hearing.audio import Clip
from facilitator.models.manifest import manifest
from facilitator.speaking.engine import finished
from facilitator.speaking.speech import PiperVoiceName

LOADING_S = 30.0
SENTENCE_S = 10.0
MODELS: dict[PiperVoiceName, str] = {"ljspeech": "piper", "john": "piper-john", "cori": "piper-cori"}


class Piper:
    def __init__(self, voice: PiperVoiceName) -> None:
        self.voice = voice
        model = models.ensure(MODELS[voice]) / manifest()[MODELS[voice]].holds[0]
        self.name = f"piper {model.name} {model.stat().st_size}"
        self.patience = LOADING_S
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "facilitator.speaking.piper_worker", model],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        self._requests = cast(IO[bytes], self.process.stdin)
        self._lock = threading.Lock()
        self._numbers = itertools.count()
        self._waiting: dict[int, Future[Clip]] = {}
        threading.Thread(target=self._collect, name="piper", daemon=True).start()

    def submit(self, sentence: str, rate: float, *, ahead: bool) -> Future[Clip]:
        future: Future[Clip] = Future()
        with self._lock:
            number = next(self._numbers)
            try:
                self._requests.write(json.dumps([number, sentence, rate, ahead]).encode() + b"\n")
                self._requests.flush()
            except (OSError, ValueError) as error:
                future.set_exception(error)
            else:
                self._waiting[number] = future
        return future

    def close(self) -> None:
        self.process.kill()

    def _collect(self) -> None:
        with cast(IO[bytes], self.process.stdout) as replies, suppress(OSError, ValueError):
            while header := replies.readline():
                number, rate, size = json.loads(header)
                if len(sound := replies.read(size)) < size:
                    break
                clip = finished(np.frombuffer(sound, np.float32), rate)
                self.patience = SENTENCE_S
                with self._lock:
                    future = self._waiting.pop(number)
                future.set_result(clip)
        self.close()
        with self._lock, suppress(OSError):
            self._requests.close()
        for future in self._waiting.values():
            future.set_exception(RuntimeError("Piper has stopped"))
        self.process.wait()
