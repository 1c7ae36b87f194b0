"""The system's own voice: SAPI on Windows, and through pyttsx3, espeak on Linux and NSSpeechSynthesizer on macOS."""

import os
import subprocess
import sys
import tempfile
import threading
from concurrent.futures import Future
from pathlib import Path

from facilitator.hearing.audio import Clip
from facilitator.speaking.engine import finished

SENTENCE_S = 15.0
_SCRATCH = "/dev/shm" if os.access("/dev/shm", os.W_OK) else None
"""pyttsx3 can only write to a file. One in memory works when the disk is full."""


class SystemVoice:
    """A process for each sentence, because an engine that is used twice loses files or goes silent."""

    def __init__(self) -> None:
        self.name = "system"
        self.patience = SENTENCE_S
        self._lock = threading.Lock()
        self._running: set[subprocess.Popen[bytes]] = set()
        self._closed = False

    def submit(self, sentence: str, rate: float, *, ahead: bool) -> Future[Clip]:
        future: Future[Clip] = Future()

        def render() -> None:
            try:
                future.set_result(self._render(sentence, rate, ahead))
            except Exception as error:
                future.set_exception(error)

        threading.Thread(target=render, name="system voice", daemon=True).start()
        return future

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for process in self._running:
                process.kill()

    def _render(self, sentence: str, speed: float, ahead: bool) -> Clip:
        import soundfile

        with tempfile.TemporaryDirectory(prefix="facilitator-", dir=_SCRATCH, ignore_cleanup_errors=True) as folder:
            # macOS writes AIFF whatever the name. soundfile goes by what is inside.
            file = Path(folder) / ("line.aiff" if sys.platform == "darwin" else "line.wav")
            self._run([str(file), str(speed), str(self.patience), "ahead" if ahead else "now"], sentence)
            samples, rate = soundfile.read(file, dtype="float32", always_2d=True)
        if not len(samples):
            raise RuntimeError("the system voice wrote no sound")
        return finished(samples.mean(axis=1), rate)

    def _run(self, arguments: list[str], sentence: str) -> None:
        command = [sys.executable, "-P", "-m", "facilitator.speaking.system_worker", *arguments]
        with self._lock:
            if self._closed:
                raise RuntimeError("the system voice is closed")
            quiet = subprocess.DEVNULL
            process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet)
            self._running.add(process)
        try:
            process.communicate(sentence.encode(), timeout=self.patience)
        finally:
            process.kill()
            process.wait()
            with self._lock:
                self._running.discard(process)
        if process.returncode:
            raise RuntimeError("the system voice failed")
