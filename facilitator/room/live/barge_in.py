"""Is a player talking under the host's voice? The canceller ruins their words, so that is all it is asked."""

import threading
from collections import deque
from collections.abc import Callable
from enum import Enum
from typing import Any, Protocol

import numpy as np

from facilitator.audio import FRAME, FRAME_S, RATE, Samples
from facilitator.room.live.echo import Moment, find_delay
from facilitator.room.live.messages import BLOCK, BLOCK_S, BLOCKS_PER_S, Block

PROVEN_AFTER = BLOCKS_PER_S
"""Blocks of echo that the canceller must have removed since it was last upset."""
CANCELLED = 0.01
LEAD = 4
"""Blocks by which the canceller gets the played sound before its echo; it cannot search far by itself."""
WINDOW = round(1.0 / FRAME_S)
TALK = round(0.55 / FRAME_S)
"""Frames of speech within the window. A cough, a clink or an "mm-hm" is shorter."""
LATELY_S = 1.5


class Verdict(Protocol):
    @property
    def sound(self) -> Enum: ...

    @property
    def speech(self) -> float: ...


class Meter(Protocol):
    """What is needed of `hearing.activity.ActivityMeter`, which lies in the layer above."""

    def hear(self, frame: Samples, start: float) -> Verdict: ...


class BargeIn:
    def __init__(self, meter: Callable[[], Meter] | None) -> None:
        self.loaded = threading.Event()
        self._parts: tuple[Any, Meter] | None = None
        self._shift = self._proof = self._frames = 0
        self._delay: float | None = None
        self._played: deque[Samples] = deque([np.zeros(BLOCK, np.float32)] * 2 * BLOCKS_PER_S, 2 * BLOCKS_PER_S)
        self._cleaned: deque[Samples] = deque(maxlen=BLOCKS_PER_S)
        self._unexplained: deque[bool] = deque(maxlen=round(LATELY_S / BLOCK_S))
        self._speech: deque[bool] = deque(maxlen=round(LATELY_S / FRAME_S))
        self._laughter: deque[bool] = deque(maxlen=WINDOW)
        self._rest = np.zeros(0, np.float32)
        self._counted = 0
        threading.Thread(target=self._load, args=(meter,), name="echo canceller", daemon=True).start()

    @property
    def trusted(self) -> bool:
        return self._proof >= PROVEN_AFTER

    @property
    def talked_over(self) -> bool:
        """Someone spoke in the last moments."""
        if self.trusted:
            return sum(self._speech) >= 5 and sum(self._unexplained) >= 3
        return sum(self._unexplained) >= 15

    @property
    def talking(self) -> bool:
        return any(list(self._speech)[-12:])

    def begin(self) -> None:
        for memory in self._cleaned, self._unexplained, self._speech, self._laughter:
            memory.clear()
        self._counted = 0

    def hear(self, moment: Moment, block: Block, delay: float | None, *, interruptible: bool) -> bool:
        """Whether to stop talking. `delay` is the echo's, where one has been found."""
        self._unexplained.append(moment.player)
        self._played.append(block.played)
        if not self._parts:
            return False
        canceller, meter = self._parts
        if block.glitch or (delay is not None and self._delay is not None and abs(delay - self._delay) > 0.004):
            self._proof = 0
        self._delay = delay
        shift = max(0, round((delay or 0) / BLOCK_S) - LEAD)
        if abs(shift - self._shift) >= LEAD - 1:
            self._shift, self._proof = shift, 0
            canceller.reset()
        cleaned = canceller.process(moment.heard, self._played[-1 - self._shift])
        self._cleaned.append(cleaned)
        if moment.arriving and (not moment.audible or np.mean(cleaned**2) < CANCELLED * moment.power):
            self._proof += 1

        self._rest = np.concatenate([self._rest, cleaned])
        if len(self._rest) < FRAME:
            return False
        verdict = meter.hear(self._rest[:FRAME], self._frames * FRAME_S)
        self._rest = self._rest[FRAME:]
        self._frames += 1
        self._speech.append(verdict.sound.name == "SPEECH" and verdict.speech >= 0.5)
        self._laughter.append(verdict.sound.name == "LAUGHTER")
        self._counted = self._counted + 1 if interruptible and self.trusted else 0
        if not self._counted or sum(list(self._speech)[-min(WINDOW, self._counted) :]) < TALK or any(self._laughter):
            return False
        if self._leaks():
            self._proof = 0
        return self.trusted

    def _leaks(self) -> bool:
        """The supposed player is the host: what got through the canceller still matches what was played."""
        return find_delay(np.concatenate(self._cleaned), np.concatenate(self._played)) is not None

    def _load(self, meter: Callable[[], Meter] | None) -> None:
        try:
            if meter:
                from pywebrtc_audio import EchoCanceller

                self._parts = EchoCanceller(sample_rate=RATE), meter()
        except Exception:  # No wheel for this platform, or no model: the host and the table take turns.
            self._parts = None
        finally:
            self.loaded.set()
