"""Piper, the usual voice. It runs in `piper_worker`, which loads while the game gets going."""

import itertools
import threading
from concurrent.futures import Future

from facilitator import models
from facilitator.hearing.audio import Clip
from facilitator.models.manifest import manifest
from facilitator.plumbing.child import Child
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
        self.worker = Child("facilitator.speaking.piper_worker")
        self.worker.send(model)
        self._numbers = itertools.count()
        self._waiting: dict[int, Future[Clip]] = {}
        self._lock = threading.Lock()
        self._stopped = False
        threading.Thread(target=self._collect, name="piper", daemon=True).start()

    def submit(self, sentence: str, rate: float, *, ahead: bool) -> Future[Clip]:
        future: Future[Clip] = Future()
        with self._lock:
            if self._stopped:
                future.set_exception(RuntimeError("Piper has stopped"))
            else:
                self._waiting[number := next(self._numbers)] = future
                self.worker.send((number, sentence, rate, ahead))
        return future

    def close(self) -> None:
        self.worker.close()

    def _collect(self) -> None:
        for number, clip in self.worker.replies():
            self.patience = SENTENCE_S
            self._waiting.pop(number).set_result(clip)
        self.close()
        with self._lock:
            self._stopped = True
        for future in self._waiting.values():
            future.set_exception(RuntimeError("Piper has stopped"))
