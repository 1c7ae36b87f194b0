"""Frames in, stretches of talk out: where each begins and ends, and whether it was the table's."""

from collections import deque

from facilitator.hearing.audio import FRAME_S, Samples
from facilitator.hearing.listener.foreground import Foreground
from facilitator.hearing.listener.stretch import Stretch
from facilitator.hearing.observations import DOUBTFUL, SURE, Activity, Expectation, Sound, Talk

_ONSET, _HOLD = 0.5, 0.35
"""The speech probabilities at which talk starts or resumes, and goes on. Dishes reach 0.4."""
_TRACE = 0.15
"""The probability that will do for an answer that is loud. The detector misses hoarse and whispered words."""
EVIDENCE, _A_WORD = 1.2, 4.0
"""Summed probability below which a stretch is only a click; and that of a short word."""
_PRE_ROLL_S = 0.4
_OPENING_S = 0.3
"""Softer talk that leads an answer by less than this is its own beginning."""
_ANSWER_S = 3.0
"""Nothing longer is cut out of other talk."""
_WORD_S = 1.1
"""Longer talk is a sentence, whose softer words must not be taken for the backdrop."""
_STIR_DB = 14.0
"""Speech this near the peak may be the rest of the sentence, though it is no louder than the backdrop."""
_SURE_IF_FAINT, _SYLLABLE_S = 0.8, 0.15
"""The confidence and the length asked of what may not be a player's voice at all."""
_UNMISTAKABLE = 0.95
"""Below this confidence, a scrap of the next table's talk is often heard as an answer."""
_ATTEMPT_WORDS = 2
"""The host takes so few words for an attempt at an answer."""
PAUSE_S = {Talk.ANSWER: 0.6, Talk.FREE: 0.8, Talk.STORY: 0.35}
"""Quiet that ends a stretch."""


class Segmenter:
    def __init__(self) -> None:
        self.stretches: deque[Stretch] = deque()
        """Oldest first. The listener takes them off as it finishes with them."""
        self._foreground = Foreground()
        self.now = 0.0
        self._expectation = Expectation(Talk.FREE)
        self._pre_roll: deque[Samples] = deque(maxlen=round(_PRE_ROLL_S / FRAME_S))
        self._speaking = False

    def expect(self, expectation: Expectation) -> None:
        self._expectation = expectation
        for stretch in self.stretches:
            old = stretch.expectation
            same_story = old.talk is expectation.talk is Talk.STORY and old.question == expectation.question
            if same_story or (stretch.evidence < EVIDENCE and not stretch.closed):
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
        self._speaking = False
        if self.stretches:
            self.stretches[-1].closed = self.stretches[-1].sealed = True

    def vet(self, stretch: Stretch, text: str, confidence: float) -> float | None:
        """What is left of the confidence in a stretch's words, going by its level.

        None for a song, a laugh or the next table, where even "once more?" would be an interruption.
        """
        expectation, foreground = stretch.expectation, self._foreground
        whole = expectation.talk is not Talk.STORY and not stretch.continued
        faint = foreground.stands_out(stretch.peak) is False
        if whole and (faint or stretch.detected < EVIDENCE):
            answer = text in expectation.answers or expectation.complete(text)
            if not (answer and stretch.voiced - stretch.start >= _SYLLABLE_S and confidence >= _SURE_IF_FAINT):
                return None
            if faint and confidence < _UNMISTAKABLE and not foreground.as_loud(stretch.peak):
                return None if foreground.drowned(stretch.peak) else DOUBTFUL
            foreground.answered(stretch.peak)
            return confidence
        meant = whole and confidence >= SURE and expectation.understood(text)
        if whole and foreground.distant(stretch.peak):
            return min(confidence, DOUBTFUL) if meant or len(text.split()) > _ATTEMPT_WORDS else None
        if meant:
            foreground.answered(stretch.peak)
        if not self.stretches and (meant or expectation.talk is Talk.STORY or foreground.as_loud(stretch.peak)):
            foreground.forget(self.now - stretch.onset)
        return confidence

    def _take(self, frame: Samples, activity: Activity) -> None:
        stretch = self.stretches[-1] if self.stretches and not self.stretches[-1].closed else None
        speech = self._speaking = self._is_speech(activity, stretch)
        level = self._foreground.hear(frame, speech)
        voice = speech or self._is_hoarse(activity, level, stretch)
        if stretch is None:
            if not voice:
                self._pre_roll.append(frame)
                return
            origin = activity.start - len(self._pre_roll) * FRAME_S
            stretch = Stretch(self._expectation, origin, list(self._pre_roll), activity.start, self.now, tried=origin)
            stretch.onset = activity.start
            self.stretches.append(stretch)
        stretch.frames.append(frame)
        if voice:
            stretch.voiced, stretch.peak = self.now, max(stretch.peak, level)
            stretch.stirred = self.now if level > stretch.peak - _STIR_DB else stretch.stirred
            stretch.evidence += max(activity.speech, _HOLD)
            stretch.detected += activity.speech if speech else 0.0
            self._pre_roll.clear()
        else:
            self._pre_roll.append(frame)
        if stretch.expectation.talk is Talk.ANSWER:
            self._focus(stretch)
        stretch.closed = stretch.quiet >= PAUSE_S[stretch.expectation.talk]

    def _is_speech(self, activity: Activity, stretch: Stretch | None) -> bool:
        likely = activity.speech >= (_HOLD if self._speaking else _ONSET)
        if stretch and stretch.expectation.talk is Talk.ANSWER and stretch.detected > _A_WORD:
            # Whatever follows a word holds up the reply, so it has to stand out from the room.
            return likely and activity.sound is not Sound.QUIET
        return likely or activity.sound is Sound.SPEECH

    def _is_hoarse(self, activity: Activity, level: float, stretch: Stretch | None) -> bool:
        if self._expectation.talk is not Talk.ANSWER or (stretch and stretch.detected > _A_WORD):
            return False
        vocal = activity.speech >= _TRACE or activity.sound is Sound.LAUGHTER
        return vocal and bool(self._foreground.stands_out(level))

    def _focus(self, stretch: Stretch) -> None:
        """Find the answer in the talk or the song around it."""
        burst = self._foreground.burst(stretch.start, self.now)
        led = burst and burst.start > stretch.start + _OPENING_S
        stretch.burst = burst if burst and led and burst.apart and burst.end - burst.start < _ANSWER_S else None
        if burst and not led and not stretch.continued and burst.end - stretch.start < _WORD_S:
            stretch.voiced = max(min(stretch.voiced, burst.end), stretch.start + FRAME_S)
