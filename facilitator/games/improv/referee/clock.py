"""A scene's clock. It keeps the stretches of tape in which it ran, so that it can be wound back."""

from math import ceil

from facilitator.games.improv.referee.calls import Call, Tick, TimeUp

AUDIBLE_S = 10
INSTANT = 1e-6
"""Times closer than this are the same; sums of frame lengths are not exact."""


class Countdown:
    def __init__(self, seconds: float, now: float) -> None:
        self._seconds = seconds
        self._runs = [(now, now)]
        self.running = True
        self.ran_out_at: float | None = None

    @property
    def left(self) -> float:
        return max(0.0, self._seconds - sum(end - start for start, end in self._runs))

    @property
    def started_at(self) -> float:
        """When it last began to run."""
        return self._runs[-1][0]

    def ran_at(self, time: float) -> bool:
        """Whether the game was on. Words may be timed a little ahead of the last frame."""
        if self.running and time >= self.started_at:
            return True
        return any(start - INSTANT <= time <= end + INSTANT for start, end in self._runs)

    def advance(self, now: float) -> list[Call]:
        start, end = self._runs[-1]
        if self.ran_out_at is not None or now <= end:
            return []
        before = self.left
        self._runs[-1] = (start, min(now, end + before))
        if self.left < INSTANT:
            self.ran_out_at = end + before
            return [TimeUp()]
        second = ceil(self.left - INSTANT)
        return [Tick(second)] if second <= AUDIBLE_S and second < ceil(before - INSTANT) else []

    def stop(self, at: float) -> None:
        if self.running and self.ran_out_at is None and at > self._runs[-1][1]:
            start, end = self._runs[-1]
            self._runs[-1] = (start, min(at, end + self.left))
        self._runs = [(start, min(end, at)) for start, end in self._runs if start <= at] or [(at, at)]
        if self.ran_out_at is not None and at < self.ran_out_at - INSTANT:
            self.ran_out_at = None
        self.running = False

    def start(self, now: float) -> None:
        self._runs.append((now, now))
        self.running = True

    def refill(self, now: float) -> None:
        self._runs = [(now, now)]
        self.ran_out_at = None
