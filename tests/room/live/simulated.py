"""The benchmarks' simulated sound card, for tests that must lose no sound however busy the machine is."""

from dataclasses import replace

import numpy as np

from benchmarks.sound_cards import SimulatedCard
from facilitator.hearing.audio import RATE
from facilitator.room.live.device.convert import BlockResampler
from facilitator.room.live.device.mixer import Mixer


class FullRangeMixer(Mixer):
    def __init__(self):
        super().__init__(3 * RATE)
        self._as_heard = BlockResampler()

    def mix(self, frames):
        samples, playhead = super().mix(3 * frames)
        return self._as_heard(samples), playhead


class FullRangeCard(SimulatedCard):
    """Its speaker runs at 48 kHz, so the clock's ticks lie above what is heard, as on a real one."""

    def __init__(self, rig):
        super().__init__(rig)
        self._mixer = FullRangeMixer()
        self.first = self.opened = replace(self.first, rate=self._mixer.rate)

    def say(self, samples, after=0):
        """Gives the voice as it will reach the microphone."""
        voice = self.room.voice(np.pad(samples, (0, RATE // 2)), 1)
        self._add(voice, round(after * RATE))
        return voice
