"""The system's own voice: SAPI on Windows, and through pyttsx3, espeak on Linux and NSSpeechSynthesizer on macOS."""

import os
import sys
import tempfile
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from facilitator.hearing.audio import Clip
from facilitator.plumbing.child import Child
from facilitator.speaking.engine import finished

SENTENCE_S = 15.0
_SCRATCH = "/dev/shm" if os.access("/dev/shm", os.W_OK) else None
"""pyttsx3 can only write to a file. One in memory works when the disk is full."""


class SystemVoice:
    """A process for each sentence, because an engine that is used twice loses files or goes silent."""

    def __init__(self) -> None:
        self.name = "system"
        self.patience = SENTENCE_S
        self._threads = ThreadPoolExecutor(thread_name_prefix="system voice")
        self._workers: set[Child] = set()

    def submit(self, sentence: str, rate: float, *, ahead: bool) -> Future[Clip]:
        return self._threads.submit(self._render, sentence, rate, ahead)

    def close(self) -> None:
        for worker in self._workers.copy():
            worker.close()

    def _render(self, sentence: str, speed: float, ahead: bool) -> Clip:
        import soundfile

        with tempfile.TemporaryDirectory(prefix="facilitator-", dir=_SCRATCH, ignore_cleanup_errors=True) as folder:
            # macOS writes AIFF whatever the name. soundfile goes by what is inside.
            file = Path(folder) / ("line.aiff" if sys.platform == "darwin" else "line.wav")
            with closing(Child("facilitator.speaking.system_worker")) as worker:
                self._workers.add(worker)
                worker.send((sentence, str(file), speed, ahead))
                status = worker.process.wait(self.patience)
            self._workers.remove(worker)
            if status:
                raise RuntimeError("the system voice failed")
            samples, rate = soundfile.read(file, dtype="float32", always_2d=True)
        if not len(samples):
            raise RuntimeError("the system voice wrote no sound")
        return finished(samples.mean(axis=1), rate)
