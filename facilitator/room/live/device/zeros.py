"""Telling a dead microphone from one that gates its own noise: both deliver exact zeros."""

from collections import deque

from facilitator.room.live.device.messages import BLOCKS_PER_S

# In blocks.
DEAD_AFTER = 3 * BLOCKS_PER_S // 2
GATED_DEAD_AFTER = 120 * BLOCKS_PER_S
SHORTEST_RUN = BLOCKS_PER_S // 5
GATE_RUNS, GATE_WITHIN = 3, 60 * BLOCKS_PER_S
"""So many runs of zeros, with sound between, within so long: nobody works a mute button like that."""
SPEAKERPHONE_HOLD = BLOCKS_PER_S


class Zeros:
    def __init__(self) -> None:
        self._now = self._run = 0
        self._played_at = -SPEAKERPHONE_HOLD
        self._runs: deque[int] = deque(maxlen=GATE_RUNS)
        self.gated = False
        """Zeros may be this microphone's way of saying that the room is quiet, so they do not stop the game."""

    @property
    def dead(self) -> bool:
        return self._run >= (GATED_DEAD_AFTER if self.gated else DEAD_AFTER)

    def note(self, *, zeros: bool, playing: bool) -> None:
        self._now += 1
        if playing:
            self._played_at = self._now
        if not zeros:
            self._run = 0
            self.gated = self.gated and self._now - self._runs[-1] < 2 * GATED_DEAD_AFTER
        elif self._now - self._played_at >= SPEAKERPHONE_HOLD:  # Some shut their microphone while they play.
            self._run += 1
            if self._run == SHORTEST_RUN:
                self._runs.append(self._now)
                self.gated |= len(self._runs) == GATE_RUNS and self._now - self._runs[0] <= GATE_WITHIN
