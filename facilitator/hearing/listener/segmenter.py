"""Frames in, stretches of talk out: where each begins and ends, and whether it was the table's."""

from collections import deque

from facilitator.hearing.audio import FRAME_S, Samples
from facilitator.hearing.listener.foreground import Foreground
from facilitator.hearing.listener.stretch import MARGIN_S, Stretch
from facilitator.hearing.observations import BEYOND_DOUBT, DOUBTFUL, SURE, Activity, Expectation, Sound, Talk
from facilitator.hearing.recognisers.protocol import EVIDENT

_TRACE = 0.12
"""The chance of a voice that is worth a glance for an answer, since hoarse and whispered words get no more."""
_PRE_ROLL_S = 0.4
PAUSE_S = {Talk.ANSWER: 0.6, Talk.FREE: 0.8, Talk.STORY: 0.35}
"""Quiet that ends a stretch."""


class Segmenter:
    def __init__(self) -> None:
        self.stretches: deque[Stretch] = deque()
        """Oldest first. The listener takes them off as it finishes with them."""
        self._foreground = Foreground()
        self.now = 0.0
        self._expectation = Expectation(Talk.FREE)
        self._pre_roll: deque[tuple[Samples, float]] = deque(maxlen=round(_PRE_ROLL_S / FRAME_S))
        self._ringing = 0.0
        """Until when the room may ring with an answer that has been taken."""

    def expect(self, expectation: Expectation) -> None:
        self._expectation = expectation
        for stretch in self.stretches:
            old = stretch.expectation
            same_story = old.talk is expectation.talk is Talk.STORY and old.question == expectation.question
            if same_story or not (stretch.spoken or stretch.closed):
                stretch.expectation = expectation

    def hear(self, frame: Samples, activity: Activity) -> None:
        if activity.sound is Sound.LOST or abs(activity.start - self.now) > FRAME_S / 2:
            self.splice()
        self.now = activity.end
        if activity.sound is not Sound.LOST:
            self._take(frame.copy(), activity)

    def splice(self) -> None:
        self._pre_roll.clear()
        self._foreground.splice()
        if self.stretches:
            self.stretches[-1].closed = self.stretches[-1].sealed = True

    def finish(self, text: str, confidence: float) -> float | None:
        """Take off the oldest stretch, and give what is left of the confidence in its words, going by its sound.

        None for a song, a laugh or the next table, where even "once more?" would be an interruption.
        """
        stretch, foreground = self.stretches.popleft(), self._foreground
        expectation, peak = stretch.expectation, stretch.peak
        self._ringing = self._ringing if stretch.closed else stretch.voiced + 2 * MARGIN_S
        if expectation.talk is Talk.STORY or stretch.continued:
            return confidence
        meant = confidence >= SURE and expectation.understood(text)
        if stretch.voice < BEYOND_DOUBT:
            answer = meant and (text in expectation.answers or expectation.complete(text))
            if not answer or stretch.length < MARGIN_S or foreground.soft(peak):
                return None
            if confidence < EVIDENT and not (stretch.spoken or foreground.answers):
                return DOUBTFUL
        elif foreground.distant(peak):
            # The host would take a word or two for an attempt at an answer.
            return min(confidence, DOUBTFUL) if meant or len(text.split()) > 2 else None
        foreground.answers.extend([peak] * meant)
        return confidence

    def _take(self, frame: Samples, activity: Activity) -> None:
        stretch = self.stretches[-1] if self.stretches and not self.stretches[-1].closed else None
        speech = activity.sound is Sound.SPEECH
        level = self._foreground.hear(frame, speech, stretch.peak if stretch else None)
        undetected = self._expectation.talk is Talk.ANSWER and not (stretch and stretch.spoken)
        voice = speech or (undetected and activity.voice >= _TRACE)
        if stretch is None and voice and self.now > self._ringing:
            origin = activity.start - len(self._pre_roll) * FRAME_S
            frames, levels = [each for each, _ in self._pre_roll], [each for _, each in self._pre_roll]
            stretch = Stretch(self._expectation, origin, frames, levels, activity.start, self.now, tried=origin)
            self.stretches.append(stretch)
        self._pre_roll.append((frame, level))
        if stretch is None:
            return
        stretch.frames.append(frame)
        stretch.levels.append(level)
        if undetected:  # Traces may go on for as long as a song does.
            stretch.begin(activity.start - (MARGIN_S if speech else 1.0), 2 * _PRE_ROLL_S)
        if voice:
            stretch.voiced, stretch.peak = self.now, max(stretch.peak, level)
            stretch.voice = max(stretch.voice, activity.voice * (activity.sound is not Sound.LAUGHTER))
        if speech:
            stretch.spoken = True
            self._pre_roll.clear()
        stretch.closed = stretch.quiet >= PAUSE_S[stretch.expectation.talk]
