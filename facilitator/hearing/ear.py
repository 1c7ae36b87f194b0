"""The whole hearing chain, and the keeper of the tape's time."""

from collections.abc import Callable, Iterator
from functools import cached_property
from math import ceil

import numpy as np

from facilitator.hearing.activity import ActivityMeter
from facilitator.hearing.audio import FRAME, RATE, Channels, Samples
from facilitator.hearing.din import Din
from facilitator.hearing.listener.listener import Listener
from facilitator.hearing.observations import Activity, Expectation, Observation, Sound
from facilitator.hearing.recognisers import engines
from facilitator.hearing.voiceprints.bearings import BearingTracker
from facilitator.hearing.voiceprints.tracker import VoiceTracker

_STEP = RATE // 10
"""Samples in one step of tape that has no audio."""
_RECENT_S = 5.0
"""Words missed within this time may have been a hand-off or a command."""


def load_in_advance(engine: str) -> None:
    """An inline ear loads its recogniser at the first word, which an audience would hear as a stall."""
    engines.SHELF.get(engine)


class Ear:
    def __init__(
        self, engine: str, *, inline: bool, remark: Callable[[str], None], wake: Callable[[], None] = lambda: None
    ) -> None:
        """`wake` is called from the recogniser's thread when there is something to `poll`."""
        self.voices = False
        """Whether to take voiceprints."""
        self._engine = engine
        self._listener = Listener(engine, inline=inline, remark=remark, wake=wake)
        self._tracker, self._bearings = VoiceTracker(inline), BearingTracker()
        self.din = Din()
        self._heard = 0
        self._pending: Samples = np.zeros(0, np.float32)
        self._channels: Channels | None = None
        """The pending samples, from each microphone."""

    @property
    def now(self) -> float:
        return self._heard / RATE

    @property
    def given(self) -> float:
        """`now`, and the part of a frame that is waiting for its other samples."""
        return (self._heard + len(self._pending)) / RATE

    @property
    def flushing(self) -> bool:
        """Words from before the last flush are still to come."""
        return self._listener.flushing

    @property
    def heard_all(self) -> bool:
        """No recent talk was dropped, and none that a flush asked for is outstanding."""
        return not self.flushing and self.now - self._listener.missed > _RECENT_S

    def expect(self, expectation: Expectation) -> None:
        self._listener.expect(expectation)

    def hear(self, samples: Samples, channels: Channels | None = None) -> Iterator[list[Observation]]:
        """A frame at a time, so that the host can answer between any two."""
        self._channels = _joined(self._channels, len(self._pending), channels)
        self._pending = np.concatenate([self._pending, samples])
        while len(self._pending) >= FRAME:
            frame, self._pending = self._pending[:FRAME], self._pending[FRAME:]
            channels, self._channels = (None, None) if self._channels is None else np.split(self._channels, [FRAME])
            activity = self._meter.hear(frame, self.now)
            self.din.note(activity)
            self._heard += FRAME
            prints = self._tracker.hear(frame, activity) if self.voices else []
            bearings = self._bearings.hear(frame, activity, channels) if self.voices else []
            yield [*bearings, *prints, activity, *self._listener.hear(frame, activity)]

    def skip(self, seconds: float, sound: Sound) -> Iterator[Activity]:
        """Tape that passes with no audio behind it."""
        self._heard += len(self._pending)
        self._pending, self._channels = self._pending[:0], None
        end = self._heard + round(seconds * RATE)
        for _ in range(ceil((end - self._heard) / _STEP)):
            start, self._heard = self.now, min(end, self._heard + _STEP)
            yield Activity(start, self.now, sound)

    def poll(self) -> list[Observation]:
        return [*self._listener.poll()]

    def flush(self) -> list[Observation]:
        """Everything up to this instant. It never waits: live, the words follow while `flushing` holds."""
        return [*self._bearings.flush(), *(self._tracker.flush() if self.voices else []), *self._listener.flush()]

    def splice(self) -> list[Observation]:
        self._tracker.splice()
        self._bearings.splice()
        return [*self._listener.splice()]

    def close(self) -> None:
        self._listener.close()
        self._tracker.close()

    @cached_property
    def _meter(self) -> ActivityMeter:
        """Made at the first sound, so that a game in typed words needs no model."""
        engines.require_engine(self._engine)
        return ActivityMeter()


def _joined(earlier: Channels | None, length: int, later: Channels | None) -> Channels | None:
    """Where the microphones have changed, the `length` samples before the change show no direction."""
    if later is None:
        return None
    if earlier is None or earlier.shape[1] != later.shape[1]:
        earlier = np.zeros((length, later.shape[1]), np.float32)
    return np.concatenate([earlier, later])
