"""Nobody has to wait for the host: where its voice lay on the tape, and what sound there was under and around it."""

from collections import deque
from dataclasses import dataclass
from math import inf

from facilitator.hearing.observations import PLAUSIBLE, Activity, Sound, Utterance
from facilitator.host.inputs import UnderVoice
from facilitator.host.round_the_table import LONGEST_REPLY_S, REPLY_GAP_S
from facilitator.language.words import tokens
from facilitator.speaking.speech import Cut, Under

LATELY_S = 1.5
TALK_S, CLEARLY_SPEECH = 0.38, 0.8
"""So much speech lately, at this probability, cuts an explanation short. A cough or an "mm-hm" is less."""
STIR_S = 0.1
"""Any voice or laughter for so long lately stops a remark, and leaves a silence after the host's words in doubt."""
TRAILING_S = 5.0
"""How long a story may run on after its scene has ended."""
PARROTED_WORDS = 3
SHORTEST_REPLY_S = 0.15
FAINTER_DB = 8
"""A sound this far below an answer did not come from the table."""


@dataclass
class Span:
    """Of tape, from under the host's voice."""

    under: Under
    start: float
    into: float
    end: float = inf


@dataclass
class Burst:
    start: float
    end: float
    level: float


class TalkOver:
    def __init__(self) -> None:
        self._spans: deque[Span] = deque(maxlen=32)
        self._lately: deque[Activity] = deque()
        self._bursts: deque[Burst] = deque(maxlen=8)
        """Of speech, since the last words."""
        self._saying = ""
        self._story = self._disowned = self._leftover = self._worded = -inf
        self._stirred = False

    @property
    def overlapping(self) -> bool:
        return bool(self._spans) and self._spans[-1].end == inf

    @property
    def cut(self) -> Cut:
        if self._seconds(Sound.SPEECH, least=CLEARLY_SPEECH) >= TALK_S:
            return Cut.EXPLANATIONS
        return Cut.REMARKS if self._seconds(Sound.SPEECH, Sound.LAUGHTER) >= STIR_S else Cut.NOTHING

    @property
    def stirred(self) -> bool:
        """Someone was talking under the host's last words."""
        return self._stirred or self._seconds(Sound.SPEECH) >= STIR_S

    def speaking(self, text: str) -> None:
        self._saying, self._stirred = f" {' '.join(tokens(text))} ", False
        self._lately.clear()

    def overlap(self, under: Under | None, into: float, now: float) -> float:
        """Returns how long the tape stood still in the span that this ends."""
        stood = 0.0
        if self.overlapping:
            last = self._spans[-1]
            last.end, stood = now, max(0, into - last.into - (now - last.start))
        if under:
            self._spans.append(Span(under, now, into))
        return stood

    def splice(self) -> None:
        """The tape stood still for a time that is not known."""
        self._stirred |= self.overlapping and self._spans[-1].under is Under.QUESTION and self.stirred
        self._lately.clear()

    def disown(self, now: float) -> None:
        self._disowned = now

    def note(self, activity: Activity, *, leftover: bool, story: bool) -> None:
        self._lately.append(activity)
        while self._lately[0].end < activity.end - LATELY_S:
            self._lately.popleft()
        self._story = activity.end if story else self._story
        self._leftover = activity.end if leftover else self._leftover
        if activity.sound is Sound.SPEECH:
            if not self._bursts or activity.start - self._bursts[-1].end > REPLY_GAP_S:
                self._bursts.append(Burst(activity.start, activity.end, activity.level))
            self._bursts[-1].end, self._bursts[-1].level = activity.end, max(self._bursts[-1].level, activity.level)

    def under_voice(self, utterance: Utterance) -> UnderVoice | None:
        span = next((span for span in self._spans if span.start <= utterance.start < span.end), None)
        if span is None or utterance.exact:
            return None
        return UnderVoice(
            span.under, span.into + utterance.start - span.start, utterance.start - self._story < TRAILING_S
        )

    def is_own(self, utterance: Utterance, *, woken: bool) -> bool:
        """The last line of defence: a stretch of what the host is saying, that ended before the host did."""
        words = tokens(utterance.text)
        telling = len(words) >= PARROTED_WORDS or (len(words) > 1 and woken)
        return telling and utterance.end <= self._spans[-1].end and f" {' '.join(words)} " in self._saying

    def is_disowned(self, utterance: Utterance) -> bool:
        """Words that are not even plausible are what a recogniser makes of the remains of an echo."""
        return utterance.start <= self._disowned or utterance.confidence < PLAUSIBLE

    def is_leftover(self, utterance: Utterance) -> bool:
        return utterance.start < self._leftover

    def wordless_before(self, utterance: Utterance) -> tuple[tuple[float, float], ...]:
        """Sounds like an answer, since the last utterance and before this one, in which no word was found."""
        since, self._worded = max(self._worded, self._leftover), utterance.end
        level = max((burst.level for burst in self._bursts if burst.end > utterance.start), default=inf)
        return tuple(
            (burst.start, burst.end)
            for burst in self._bursts
            if since < burst.start
            and burst.end < utterance.start - REPLY_GAP_S
            and SHORTEST_REPLY_S <= burst.end - burst.start <= LONGEST_REPLY_S
            and burst.level > level - FAINTER_DB
        )

    def _seconds(self, *sounds: Sound, least: float = 0.0) -> float:
        return sum(frame.end - frame.start for frame in self._lately if frame.sound in sounds and frame.voice >= least)
