"""With no screen, finding the moment to give the new holder their nouns: a hush before they have begun."""

from collections import deque

from facilitator.games.improv.referee.remarks import is_filler
from facilitator.games.improv.referee.scene import Scene
from facilitator.games.improv.referee.soundtrack import BREATH_S
from facilitator.hearing.observations import Activity, Sound

TAIL_S = 0.3
"""The last speaker is heard for this long after their last word."""
BEGUN_S = 0.7
"""Less speech than this is a "right" or an "um", and no start on the story."""


class Prompter:
    def __init__(self) -> None:
        self._sounds: deque[Activity] = deque(maxlen=200)
        self.untold: str | None = None
        self.waiting = False

    def observe(self, activity: Activity) -> None:
        if activity.sound != Sound.QUIET:
            self._sounds.append(activity)

    def floor_passed(self, player: str) -> None:
        self.untold, self.waiting = player, True

    def told(self) -> None:
        self.untold, self.waiting = None, False

    def is_time(self, scene: Scene, now: float) -> bool:
        if not (self.waiting and scene.running and scene.seconds_left > 0):
            return False
        turn = scene.turns[-1]
        since = [sound for sound in self._sounds if sound.start >= turn.start + TAIL_S]
        spoken = sum(sound.end - sound.start for sound in since if sound.sound == Sound.SPEECH)
        words = [word for word in turn.words if not is_filler(word)]
        self.waiting &= turn.player == self.untold and spoken < BEGUN_S and len(words) < 2
        return self.waiting and (not since or now - since[-1].end >= BREATH_S)
