"""What the room sounded like while the clock ran: its talk, laughter, silences and gaps."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from math import inf

import numpy as np

from facilitator.games.improv.referee.floor.evidence import SLICE_S, Slice
from facilitator.hearing.observations import BEYOND_DOUBT, Activity, Sound

BLIP_S = 0.12
"""A shorter sound is a knock or a click, whatever it was taken for. A shorter quiet is the gap inside a word."""
BREATH_S = 0.3
"""Quiet for this long, a speaker has stopped, if only to draw breath."""
DEAF_S = 0.5
"""Lost for this long, audio could have held a hand-off."""
MARGINS_DB, FADES_S = (14.0, 30.0), (0.3, 0.0)
"""How long a word or a laugh goes on dying away unheard, by how far the players are above the background."""


@dataclass
class Run:
    sound: Sound
    start: float
    end: float
    fade: float = 0.0
    voice: float = 0.0
    """The seconds of it that can be expected to have been someone's voice."""
    surest: float = 0.0
    """Its highest chance. Talk that stays in doubt may have been a singer, so it does not end a silence."""

    @property
    def silent(self) -> bool:
        return self.sound is Sound.QUIET or (self.sound is not Sound.LOST and self.end - self.start < BLIP_S)


class Soundtrack:
    def __init__(self) -> None:
        self._runs: list[Run] = []
        self._next_slice = 0.0
        self._talk_ended: float | None = None
        self._lost = 0.0
        self.margin = inf

    def add(self, activity: Activity, *, trusted: bool) -> Slice | None:
        """Note a frame, and return the slice of talk that begins with it, if one does."""
        run = self._runs[-1] if self._runs else None
        if run is None or run.sound is not activity.sound or activity.start > run.end + 0.01:
            self._runs.append(run := Run(activity.sound, activity.start, activity.end))
        run.end = activity.end
        if run.sound is not Sound.QUIET:
            run.fade = float(np.interp(activity.margin, MARGINS_DB, FADES_S))
        run.voice += activity.voice * (activity.end - activity.start)
        run.surest = max(run.surest, activity.voice or 1.0)  # A cue is never in doubt.
        self.margin = activity.margin
        if run.sound is Sound.LOST:
            self._lost += activity.end - activity.start
        if run.sound is not Sound.SPEECH or run.silent:
            return None

        pause = 0.0 if self._talk_ended is None else run.start - self._talk_ended
        onset = self._talk_ended is None or pause >= BLIP_S
        self._talk_ended = run.end
        if not onset and activity.start < self._next_slice:
            return None
        talk = Slice(run.start if onset else activity.start, onset, max(pause, 0.0), self._lost >= DEAF_S, trusted)
        self._next_slice, self._lost = talk.at + SLICE_S, 0.0
        return talk

    def cut(self, at: float) -> None:
        """Forget all from `at` on. Talk that follows the break begins afresh."""
        self._runs = [replace(run, end=min(run.end, at)) for run in self._runs if run.start < at]
        self._talk_ended = None

    def seconds(self, sound: Sound, start: float, end: float) -> float:
        return sum(min(run.end, end) - max(run.start, start) for run in self._back(start, end) if run.sound is sound)

    def lost_between(self, start: float, end: float) -> bool:
        return self.seconds(Sound.LOST, start, end) > 0.01

    def murmur(self, start: float, end: float) -> float:
        """How much of the quiet may have been a very soft voice."""
        quiet = (run for run in self._back(start, end) if run.sound is Sound.QUIET and run.voice)
        return sum(run.voice * (min(run.end, end) - max(run.start, start)) / (run.end - run.start) for run in quiet)

    def last_sound(self, start: float, end: float, not_theirs: Callable[[float, float], bool]) -> float:
        """When the silence that reaches to `end` began; `start` at the earliest."""
        for run in self._back(start, end):
            if not run.silent and not (
                run.sound is Sound.SPEECH and (run.surest < BEYOND_DOUBT or not_theirs(run.start, run.end))
            ):
                return min(run.end + run.fade, end)
        return start

    def talk(self, start: float, end: float) -> list[tuple[float, float]]:
        return [(run.start, run.end) for run in self._back(start, end) if run.sound is Sound.SPEECH and not run.silent]

    def quiet_now(self) -> bool:
        return bool(self._runs) and self._runs[-1].sound is Sound.QUIET

    def pauses(self, start: float, end: float) -> list[tuple[float, float]]:
        """The start and length so far of each break in the talk that begins in this span."""
        found = []
        resumed = self._runs[-1].end if self._runs else start
        for run in self._back(start, inf):
            if run.sound is Sound.SPEECH and not run.silent:
                if resumed - run.end >= BLIP_S and run.end <= end:
                    found.append((run.end, resumed - run.end))
                resumed = run.start
        return found[::-1]

    def longest_silence(self, start: float, end: float) -> float:
        """A silence goes on across a break in play, less the break."""
        longest = current = 0.0
        for run in self._back(start, end):
            current = current + min(run.end, end) - max(run.start, start) if run.silent else 0.0
            longest = max(longest, current)
        return longest

    def _back(self, start: float, end: float) -> Iterator[Run]:
        for run in reversed(self._runs):
            if run.end <= start:
                return
            if run.start < end:
                yield run
