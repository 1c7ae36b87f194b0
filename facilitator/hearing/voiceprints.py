"""A running series of voiceprints, four to a second of speech."""

import numpy as np

from facilitator import models
from facilitator.audio import FRAME_S, Samples
from facilitator.hearing.observations import Activity, Sound, Voiceprint
from facilitator.hearing.voiceprints_model import Encoder

HOP, LONGEST, SHORTEST, BREATH = 8, 24, 6, 4


class VoiceTracker:
    def __init__(self, inline: bool) -> None:
        self._encoder: Encoder | None = None
        self.splice()

    def hear(self, frame: Samples, activity: Activity) -> list[Voiceprint]:
        if activity.sound is not Sound.SPEECH or not frame.any():
            self._gap += 1
            if self._gap != BREATH:
                return []
            prints = self.flush()
            self.splice()
            return prints
        self._frames = [*self._frames[1 - LONGEST :], frame]
        self._gap, self._end = 0, activity.end
        self._fresh += 1
        return self.flush() if self._fresh >= HOP else []

    def flush(self) -> list[Voiceprint]:
        if self._fresh < 3 or len(self._frames) < SHORTEST:
            return []
        self._encoder = self._encoder or Encoder(models.ensure("voiceprint") / "pretrained.pt")
        self._fresh = 0
        vector = self._encoder(self._encoder.mels(np.concatenate(self._frames)))
        return [Voiceprint(self._end - len(self._frames) * FRAME_S, self._end, vector)]

    def splice(self) -> None:
        self._frames: list[Samples] = []
        self._fresh = self._gap = 0
        self._end = 0.0

    def close(self) -> None:
        self.splice()
