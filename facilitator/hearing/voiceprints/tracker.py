"""A running series of voiceprints, about four to a second of speech.

A window never reaches across a pause, where the speaker may have changed. From an onset the first window grows and
is reported as it does; then full windows slide along; and at the end the unfinished ones are reported too, so that
the first and last moments of a voice each have prints to themselves.
"""

from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from statistics import fmean

import numpy as np

from facilitator import models
from facilitator.hearing.audio import FRAME_S, Samples
from facilitator.hearing.mel import HOP, WINDOW
from facilitator.hearing.observations import Activity, Sound, Voiceprint
from facilitator.hearing.voiceprints.encoder import LAYERS, UNITS, Encoder

STEP = 8
"""Frames from one window's start to the next."""
WINDOWS = 5
"""Open at once, so a full one is 1.28 s long."""
PAUSE = 4
"""Frames without speech that end the windows."""
SHORTEST_S, SHORTEST_TAIL_S = 0.18, 0.4
LEVEL = 10 ** (-21 / 20)
"""The encoder is not level-blind. It told voices apart best here, 9 dB above the least it was trained on."""

_shared_encoder = cache(Encoder)


class VoiceTracker:
    """The work is done in the caller's thread, a few milliseconds at a time. Only loading is not, unless `inline`."""

    def __init__(self, inline: bool) -> None:
        self._inline = inline
        self._loading: Future[Encoder] | None = None
        self.splice()

    def splice(self) -> None:
        """The tape was cut: what comes next is not the same breath."""
        self._starts: list[float] = []
        self._states = np.zeros((0, LAYERS, 2, UNITS), np.float32)
        self._waiting = np.zeros(0, np.float32)
        self._powers: deque[float] = deque(maxlen=STEP * WINDOWS)
        self._reported: tuple[tuple[float, float], ...] = ()
        self._frames = self._quiet = 0
        self._end = 0.0

    def hear(self, frame: Samples, activity: Activity) -> list[Voiceprint]:
        # Tape that was never heard, as under the buzzer, is as good as a pause.
        unheard = activity.start - self._end >= (self._quiet + PAUSE) * FRAME_S
        return (self._end_windows() if unheard and self._starts else []) + self._take(frame, activity)

    def flush(self) -> list[Voiceprint]:
        """Prints up to this instant."""
        if not self._starts or not (encoder := self._encoder()):
            return []
        self._advance(encoder)
        prints = []
        for window, start in enumerate(self._starts):
            shortest = SHORTEST_TAIL_S if window else SHORTEST_S
            if self._end - start >= shortest and (start, self._end) not in self._reported:
                prints.append(self._print(encoder, window))
        return prints

    def close(self) -> None:
        self.splice()
        self._loading = None

    def _take(self, frame: Samples, activity: Activity) -> list[Voiceprint]:
        if activity.sound is not Sound.SPEECH or not frame.any():
            self._quiet += 1
            return self._end_windows() if self._quiet == PAUSE else []

        if self._frames % STEP == 0:
            self._starts.append(activity.start)
            self._states = np.concatenate([self._states, np.zeros((1, LAYERS, 2, UNITS), np.float32)])
        self._frames += 1
        self._quiet, self._end = 0, activity.end
        self._waiting = np.concatenate([self._waiting, frame])
        self._powers.append(float(frame.var()))
        encoder = self._encoder()
        if self._frames % STEP or not encoder:
            return []
        self._advance(encoder)
        prints = [self._print(encoder, 0)]
        del self._starts[: 1 - WINDOWS]
        self._states = self._states[1 - WINDOWS :]
        return prints

    def _end_windows(self) -> list[Voiceprint]:
        prints = self.flush()
        self.splice()
        return prints

    def _encoder(self) -> Encoder | None:
        if self._loading is None:
            pool = ThreadPoolExecutor(1, "voiceprints")
            self._loading = pool.submit(lambda: _shared_encoder(models.ensure("voiceprint") / "pretrained.pt"))
            pool.shutdown(wait=self._inline)
        if self._loading.done():
            return self._loading.result()
        if self._frames >= STEP:
            self.splice()
        return None

    def _advance(self, encoder: Encoder) -> None:
        if len(self._waiting) >= WINDOW:
            gain = np.float32(LEVEL / (fmean(self._powers) ** 0.5 + 1e-9))
            self._states = encoder.advance(self._states, self._waiting * gain)
            self._waiting = self._waiting[((len(self._waiting) - WINDOW) // HOP + 1) * HOP :]

    def _print(self, encoder: Encoder, window: int) -> Voiceprint:
        self._reported = (*self._reported[-WINDOWS:], (self._starts[window], self._end))
        return Voiceprint(self._starts[window], self._end, encoder.embed(self._states[window]))
