"""Rendered sentences, kept in memory and on disk. The least recently used go first, and no failure matters."""

import hashlib
import io
import os
import threading
import wave
from collections import OrderedDict
from contextlib import suppress
from pathlib import Path

import numpy as np

from facilitator.hearing.audio import Clip
from facilitator.plumbing import disk

MEMORY_BYTES = 32_000_000
"""About six minutes of speech."""
DISK_BYTES = 200_000_000
"""About 75 minutes."""
_VERSION = 1
"""Raise this when the same key would sound different."""


class SpeechCache:
    def __init__(self, folder: Path, memory_bytes: int = MEMORY_BYTES, disk_bytes: int = DISK_BYTES) -> None:
        self._folder, self._memory_bytes, self._disk_bytes = folder, memory_bytes, disk_bytes
        self._lock = threading.Lock()
        self._clips: OrderedDict[str, Clip] = OrderedDict()
        self._held = 0
        self._written_since_pruning = disk_bytes

    def get(self, key: str) -> Clip | None:
        with self._lock:
            if key in self._clips:
                self._clips.move_to_end(key)
                return self._clips[key]
        if clip := self._read(self._file(key)):
            self._hold(key, clip)
        return clip

    def put(self, key: str, clip: Clip) -> None:
        self._hold(key, clip)
        with suppress(OSError):
            self._write(self._file(key), clip)

    def prune(self) -> None:
        """Bring the disk back within its bound. This reads the whole folder, so it is for when nobody waits."""
        slack = self._disk_bytes // 10
        if self._written_since_pruning < slack:
            return
        self._written_since_pruning = 0
        with suppress(OSError):
            files = sorted(((file.stat(), file) for file in self._folder.iterdir()), key=lambda pair: -pair[0].st_mtime)
            room = self._disk_bytes - slack
            for stat, file in files:
                room -= stat.st_size
                if room < 0:
                    file.unlink(missing_ok=True)

    def _file(self, key: str) -> Path:
        return self._folder / f"{hashlib.sha256(f'{_VERSION} {key}'.encode()).hexdigest()[:32]}.wav"

    def _hold(self, key: str, clip: Clip) -> None:
        clip.samples.setflags(write=False)  # It is handed out again and again.
        with self._lock:
            if key not in self._clips:
                self._clips[key] = clip
                self._held += clip.samples.nbytes
            while self._held > self._memory_bytes:
                self._held -= self._clips.popitem(last=False)[1].samples.nbytes

    def _read(self, file: Path) -> Clip | None:
        try:
            with wave.open(str(file)) as reader:
                count, rate = reader.getnframes(), reader.getframerate()
                samples = np.frombuffer(reader.readframes(count), np.int16)
        except (OSError, EOFError, ValueError, RuntimeError, wave.Error):
            return None
        if not rate or not count or len(samples) != count:
            return None
        with suppress(OSError):
            os.utime(file)
        return Clip((samples / 32768).astype(np.float32), rate)

    def _write(self, file: Path, clip: Clip) -> None:
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with wave.open(content := io.BytesIO(), "wb") as writer:
            writer.setparams((1, 2, clip.rate, len(clip.samples), "NONE", ""))
            writer.writeframes((clip.samples * 32768).astype(np.int16).tobytes())
        disk.write_whole(file, content.getvalue())
        self._written_since_pruning += 2 * len(clip.samples)
