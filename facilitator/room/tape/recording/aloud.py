"""A recorded game through the loudspeaker: the host speaks, and the players' tape is heard at its own speed."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from facilitator.hearing.audio import RATE, Clip
from facilitator.room.live.room import LiveRoom
from facilitator.room.protocol import Audio, Input, Overhear, Unheard
from facilitator.room.tape.recording.kinds import QuestionKinds
from facilitator.room.tape.recording.rerun import Rerun
from facilitator.speaking.speech import Effect, Line, Speech


class RerunAloud(Rerun):
    """Each take goes to the speaker whole, so that it never stutters while the recogniser is busy with it."""

    def __init__(self, folder: Path, kinds: QuestionKinds, live: LiveRoom) -> None:
        """`live` is not listening, so all that it gives out is the passing of time. The caller closes it."""
        super().__init__(folder, kinds)
        self._live = live
        self._sent = 0
        """Samples that the speaker has and the game has not."""
        self._early = 0.0
        """Seconds by which the game is ahead of the speaker."""

    def listen(self) -> Input:
        heard = super().listen()
        if isinstance(heard, Audio):
            if self._sent <= 0:
                take = np.concatenate([heard.samples, self.ahead()])
                self._live.cue(Clip(take))
                self._sent = len(take)
            self._sent -= len(heard.samples)
            self._early += len(heard.samples) / RATE
            while self._early > 0:
                if isinstance(passed := self._live.listen(), Unheard):
                    self._early -= passed.seconds
        return heard

    def speak(self, speech: Sequence[Speech], begun: Callable[[Line], None], overhear: Overhear | None = None) -> None:
        self._live.prepare([part.text for part in speech if isinstance(part, Line)])
        self._live.speak(speech, begun)
        self._sent, self._early = 0, 0.0

    def cue(self, sound: Line | Effect) -> None:
        self._live.cue(sound)

    def alarm(self, seconds: float | None) -> None:
        super().alarm(seconds)
        self._live.alarm(seconds)
