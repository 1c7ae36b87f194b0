"""Listening to a player talk for long enough to learn their voice."""

from enum import Enum, auto

from facilitator.games.improv.referee.soundtrack import BREATH_S
from facilitator.hearing.observations import Activity, Sound

ENOUGH_S, LEAST_S, LONGEST_S = 7.0, 4.0, 12.0
FINISHED_S = 1.5
A_START_S = 1.5
"""Less speech than this is a cough or a "skip", and no introduction."""
TYPED_WORDS = 5
"""So many end an introduction when they are typed, there being no voice to learn."""


class Progress(Enum):
    LISTENING = auto()
    TOO_SHORT = auto()
    DONE = auto()


class Introduction:
    def __init__(self, player: str) -> None:
        self.player = player
        self.done = False
        self.start: float | None = None
        self._speech = self._quiet = 0.0
        self._urged = False

    def observe(self, activity: Activity) -> Progress:
        progress = self._progress(activity)
        self.done |= progress is Progress.DONE
        return progress

    def _progress(self, activity: Activity) -> Progress:
        seconds = activity.end - activity.start
        if activity.sound == Sound.SPEECH:
            self.start = activity.start if self.start is None else self.start
            self._speech, self._quiet = self._speech + seconds, 0
        else:
            self._quiet += seconds
        if self.start is None:
            return Progress.LISTENING
        if self._speech < A_START_S:
            if self._quiet >= FINISHED_S:
                self.start, self._speech = None, 0
            return Progress.LISTENING
        # Wait for a breath, so as not to cut in on a word.
        if self._speech >= ENOUGH_S and self._quiet >= BREATH_S:
            return Progress.DONE
        if self._speech >= LEAST_S and (self._quiet >= FINISHED_S or activity.end - self.start >= LONGEST_S):
            return Progress.DONE
        if self._quiet < (2 * FINISHED_S if self._urged else FINISHED_S):
            return Progress.LISTENING
        urged, self._urged, self._quiet = self._urged, True, 0
        return Progress.DONE if urged else Progress.TOO_SHORT
