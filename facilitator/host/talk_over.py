"""Nobody has to wait for the host: what counts of the talk under its voice, and what it then need not say."""

from collections import deque
from dataclasses import dataclass, replace
from math import inf

from facilitator.hearing.observations import BEYOND_DOUBT, Activity, Expectation, Observation, Sound, Utterance
from facilitator.host.dialogue import OpenQuestion
from facilitator.host.host import Host
from facilitator.host.outputs import Output
from facilitator.host.turns import BEAT_UNDER_S, Turns
from facilitator.language.words import tokens
from facilitator.speaking.speech import Cut, Line, Under
from facilitator.views.events import Asked

LATELY_S = 1.5
TALK_S, CLEARLY_SPEECH = 0.38, 0.8
"""So much speech lately, at this probability, cuts an explanation short. A cough or an "mm-hm" is less."""
STIR_S = 0.1
"""Any voice or laughter for so long lately stops a remark, and leaves a silence after the host's words in doubt."""
TRAILING_S = 5.0
"""How long a story may run on after its scene has ended."""
DISOWNED_S = 0.4
"""How long the room may take to find that the host's voice got through."""
# In words.
BARE = 3
"""An answer that is anything longer may be the tail of a story."""
PARROTED = 3


@dataclass
class Underside:
    """A span of tape from under the host's voice."""

    under: Under
    start: float
    into: float
    end: float = inf


class TalkOver:
    """Stands between the ear and a host. What the host makes of talk under its voice is performed when it stops."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._turns = Turns(host)
        self._spans: deque[Underside] = deque(maxlen=32)
        self._lately: deque[Activity] = deque()
        self._still: float | None = None
        """Since when the tape has run without the game."""
        self._saying = ""
        self._told = self._disowned = -inf
        self._stirred = False
        self.overtaken = False
        """The host has more to say than when it began to speak."""

    @property
    def overlapping(self) -> bool:
        return bool(self._spans) and self._spans[-1].end == inf

    @property
    def cut(self) -> Cut:
        if self.overtaken or self._turns.collecting:
            return Cut.ALL
        if self._seconds(Sound.SPEECH, least=CLEARLY_SPEECH) >= TALK_S:
            return Cut.EXPLANATIONS
        return Cut.REMARKS if self._seconds(Sound.SPEECH, Sound.LAUGHTER) >= STIR_S else Cut.NOTHING

    def expectation(self) -> Expectation:
        """The next player's call may come in place of a yes or no, and must not be bent into one."""
        expectation, asked = self._host.expectation(), self._host.talk.open
        calls = asked.about.question.answers() if asked and asked.about and asked.about.question.in_turn else ()
        return replace(expectation, answers=tuple(dict.fromkeys((*expectation.answers, *calls))))

    def speaking(self, outputs: list[Output]) -> None:
        """The host is about to do all this."""
        self.overtaken = False
        if lines := [output.text for output in outputs if isinstance(output, Line)]:
            self._saying = f" {' '.join(tokens(' '.join(lines)))} "
            self._stirred = False
            self._turns.spoke = self._host.now
            self._lately.clear()

    def overlap(self, under: Under | None, into: float, now: float) -> None:
        if self.overlapping:
            last = self._spans[-1]
            last.end = now
            self._turns.stood(max(0, into - last.into - (now - last.start)))
        if under:
            self._spans.append(Underside(under, now, into))
            self._still = now if self._still is None else self._still
            return
        self._catch_up(now)
        if self._stirred or self._voiced():
            self._host.talked_over()

    def splice(self) -> None:
        """The tape stood still for a time that is not known."""
        self._stirred |= self.overlapping and self._spans[-1].under is Under.QUESTION and self._voiced()
        self._lately.clear()

    def missed(self) -> None:
        """Someone spoke under the host's voice, and the room could not make it out."""
        self._turns.unheard()
        if self.overlapping:
            self._disowned = self._host.now
        else:
            self._host.talked_over()

    def observe(self, observation: Observation, *, leftover: bool, running_on: bool) -> None:
        """`leftover` is the rest of a cue, and `running_on` talk that began before the host's."""
        host = self._host
        if isinstance(observation, Utterance):
            self._catch_up(host.now)
            self._hear(observation)
        elif isinstance(observation, Activity):
            self._lately.append(observation)
            while self._lately[0].end < observation.end - LATELY_S:
                self._lately.popleft()
            self._told = observation.end if host.floor else self._told
            self._turns.note(observation, leftover=leftover, speaking=self.overlapping)
            if self.overlapping or self._turns.collecting:
                host.now = observation.end
            else:
                host.observe(observation, leftover=leftover or running_on)
        elif not self.overlapping:  # The canceller leaves words, but not the whole of a voice.
            host.observe(observation, leftover=leftover or running_on)

    def _seconds(self, *sounds: Sound, least: float = 0.0) -> float:
        return sum(frame.end - frame.start for frame in self._lately if frame.sound in sounds and frame.speech >= least)

    def _voiced(self) -> bool:
        return self._seconds(Sound.SPEECH) >= STIR_S

    def _catch_up(self, now: float) -> None:
        if self._still is not None:
            self._host.stand_still(self._still, now)
            self._still = now if self.overlapping else None

    def _hear(self, utterance: Utterance) -> None:
        host, out = self._host, self._host.talk.out
        span = next((span for span in self._spans if span.start <= utterance.start < span.end), None)
        if utterance.exact:
            span = None
        if span and self._own_words(utterance):
            return
        if span and utterance.start <= self._disowned <= utterance.end + DISOWNED_S:
            self._turns.lost(utterance)
            return
        trailing = utterance.start - self._told < TRAILING_S
        if span and host.talk.open and not _welcome(host.talk.open, span, utterance, trailing):
            utterance = replace(utterance, question=None)
        unsaid = len(out)
        self._turns.hear(utterance, span.into + utterance.start - span.start if span else None)
        if any(isinstance(output, Line) for output in out[unsaid:]):
            self.overtaken = True
            if self._turns.caught_up or any(isinstance(output, Line) for output in out[:unsaid]):
                out[:] = _still_needed(out)

    def _own_words(self, utterance: Utterance) -> bool:
        """The last line of defence: a stretch of what the host is saying, that ended before the host did."""
        words = tokens(utterance.text)
        telling = len(words) >= PARROTED or (len(words) > 1 and self._host.hearer.find(utterance))
        return bool(telling) and utterance.end <= self._spans[-1].end and f" {' '.join(words)} " in self._saying


def _welcome(asked: OpenQuestion, span: Underside, utterance: Utterance, trailing: bool) -> bool:
    """Whether this may be meant for a question that the table has not heard the end of."""
    bare = len(tokens(utterance.text)) <= BARE
    due = asked.about or asked
    if due.question.in_turn and (reading := due.question.understand(utterance)):
        expected = span.under is Under.QUESTION or span.into < BEAT_UNDER_S
        return (reading.sure or bare) if expected else reading.sure and utterance.confidence >= BEYOND_DOUBT
    if asked.question.understand(utterance) or asked.question.sample:
        return span.under is Under.QUESTION and (bare or not (asked.aside or trailing))
    # A correction or a query is heard over anything. A scrap of chatter is not a failed answer.
    return not bare


def _still_needed(outputs: list[Output]) -> list[Output]:
    """Without the questions that were answered before they could be put."""
    asks = [place for place, output in enumerate(outputs) if isinstance(output, Asked)]
    last = max(place for place, output in enumerate(outputs) if isinstance(output, Line) and not output.optional)
    overtaken = {place - back for place in asks if place < last for back in (0, 1)}
    return [
        output
        for place, output in enumerate(outputs)
        if not (place in overtaken and isinstance(output, Line | Asked))
        and not (place < last and isinstance(output, Line) and output.optional)
    ]
