"""Answers called out round the table, which count in the order spoken.

One that is missed would hand every later one to the wrong player. After any doubt the host therefore lets the table
finish. If it can then tell whose each call is it takes the sure ones, and otherwise it keeps them until it has the
answer that it lacks.
"""

from collections import deque
from dataclasses import dataclass, replace
from math import inf

from facilitator.hearing.observations import BEYOND_DOUBT, PLAUSIBLE, Activity, Sound, Utterance
from facilitator.host.dialogue import OpenQuestion
from facilitator.host.host import Host
from facilitator.host.outputs import Answered
from facilitator.host.run_of_calls import BEAT_S, RunCall, after_the_first, is_repeat, leading_to, shared_out
from facilitator.language.words import CORRECTIONS, EXCLAMATIONS, tokens
from facilitator.speaking.speech import Line

BEAT_UNDER_S = 1.5
"""The longest gap before the next call in a run, counted from the start of the host's reply to the last."""
BREATH_S = 0.8
"""A second thought that comes this soon is the same player's."""
LONGEST_WAIT_S = 3.5
SHORTEST_CALL_S, LONGEST_CALL_S, CALL_GAP_S = 0.15, 0.9, 0.3
FAINTER_DB = 8
"""A sound this far below an answer did not come from the table."""
FALSE_ALARMS = 2
"""After so many, sounds with no answer in them are put down to the room."""
PUTTING_RIGHT = frozenset(("no", "not", "said", "meant"))


@dataclass
class Burst:
    start: float
    end: float
    level: float


class Turns:
    def __init__(self, host: Host) -> None:
        self.collecting = False
        """The host is keeping quiet until the run is over."""
        self.caught_up = False
        """The last utterance let kept answers through."""
        self.spoke = -inf
        """When the host last began to."""
        self._host = host
        self._bursts: deque[Burst] = deque(maxlen=8)
        self._round: tuple[object, ...] | None = None
        self._ids: set[int | None] = set()
        """The questions of this round. An answer begun during one of them may be for the next."""
        self._run: list[RunCall] = []
        """All that has been called since the last answer was taken."""
        self._kept: deque[Utterance] = deque()
        self._owed: str | None = None
        """Whose answer they wait for."""
        self._caller: str | None = None
        """Whose answer was taken last."""
        self._first = ""
        """The first of them, as that player's answer."""
        self._second_try = self._in_a_run = False
        self._accounted = self._leftover = self._taken = self._hurried = self._called = -inf
        self._false_alarms = 0

    def note(self, activity: Activity, *, leftover: bool, speaking: bool) -> None:
        self._leftover = activity.end if leftover else self._leftover
        if activity.sound is Sound.SPEECH:
            if not self._bursts or activity.start - self._bursts[-1].end > CALL_GAP_S:
                self._bursts.append(Burst(activity.start, activity.end, activity.level))
            self._bursts[-1].end, self._bursts[-1].level = activity.end, max(self._bursts[-1].level, activity.level)
        if self.collecting and not speaking:
            quiet = activity.end - max([self._accounted, *(burst.end for burst in self._bursts)])
            if quiet >= BEAT_S or activity.end - self._accounted >= LONGEST_WAIT_S:
                self._settle()

    def stood(self, seconds: float) -> None:
        """The tape stood still for so long, and a missed call is that much longer ago."""
        self._run = [replace(call, start=call.start - seconds, end=call.end - seconds) for call in self._run]

    def unheard(self) -> None:
        """Somebody, or several, spoke under the reply to an answer."""
        if self._false_alarms < FALSE_ALARMS and not self._kept:
            self._hidden(self._host.now)

    def lost(self, utterance: Utterance) -> None:
        """This may have been a call, or the host's own voice."""
        self._hidden(utterance.end)
        self._accounted = utterance.end

    def hear(self, utterance: Utterance, into: float | None) -> None:
        """`into` is how long the host had been talking when it began, if it was."""
        host, due = self._host, self._due()
        self.caught_up = False
        asked, command = host.talk.open, due and host.hearer.find(utterance)
        if due is None or asked is None or utterance.exact or host.paused or command:
            # After a tap, the same answer in words may still be on its way.
            self._ids.clear()
            if due and utterance.exact and not command:
                self._stop_collecting(due)
            else:
                self._kept.clear()
            self._run.clear()
            self._pass_on(utterance)
        else:
            self._ids |= {asked.id}
            self._in_turn(utterance, into, asked, due)
        self._accounted = utterance.end

    def _hidden(self, at: float) -> None:
        if self._host.now - self._taken < 2 * BEAT_S or self.collecting:
            self._run.append(RunCall(at, at, single=False))

    def _settle(self) -> None:
        """The table has finished."""
        due, run = self._due(), self._run
        if due is None:
            return
        question = due.question
        calls = shared_out(run, question)
        # At a patient table, one answer among other sounds is the asked player's, after an "um" or a first try.
        if len(calls) > 1 or (calls and self._in_a_run and not is_repeat(run, question)):
            self.collecting, self._run = False, []
            answer = question.answer(calls)
            self._host.talk.out.append(Answered(question.fields, question.in_words(answer)))
            due.take(answer)
            return
        self._stop_collecting(due)
        if len(run) == 2 and self._kept and self._second_try and len(question.pending) > 2:
            self._pass_on(replace(self._kept.pop(), question=due.id))
        else:
            self._host.talk.again(due)

    def _stop_collecting(self, due: OpenQuestion) -> None:
        if self.collecting and self._run:
            self._kept, self._owed = deque(after_the_first(self._run)), due.question.player
            first = due.question.understand(self._kept[0]) if self._kept else None
            self._first = due.question.in_words(first.value) if first else ""
        self.collecting, self._run = False, []

    def _due(self) -> OpenQuestion | None:
        """The question that is going round the table, if one is."""
        asked = self._host.talk.open
        due = asked and (asked.about or asked)
        due = due if due and due.question.in_turn else None
        going = (due.question.kind, due.question.fields.get("round")) if due else None
        if going != self._round:
            self._round, self.collecting = going, False
            for past in self._ids, self._kept, self._run:
                past.clear()
        return due

    def _in_turn(self, utterance: Utterance, into: float | None, asked: OpenQuestion, due: OpenQuestion) -> None:
        late = utterance.question != asked.id
        ours = utterance.question in self._ids and utterance.start >= self._leftover
        reading = due.question.understand(utterance)
        if asked is not due and asked.question.understand(utterance):
            return self._out_of_turn(utterance, due)
        self._run += self._wordless(utterance)
        if not (reading and ours):
            if garbled := self._garbled(utterance, into) or (reading and utterance.question is None):
                self._run.append(RunCall(utterance.start, utterance.end))
            return None if self.collecting and garbled else self._pass_on(utterance)
        on_the_beat = late or (into is not None and into < BEAT_UNDER_S)
        hurried = self._hurried
        self._hurried = utterance.end if on_the_beat or self.collecting else hurried
        if self._has_an_owner(utterance):
            return self._out_of_turn(replace(utterance, question=asked.id), due)
        called, self._called = self._called, utterance.end
        same_breath = (late or (into is not None and into < BREATH_S)) and utterance.start - self._taken < BREATH_S
        if same_breath and CORRECTIONS & set(tokens(utterance.text)):  # "Three... sorry, two."
            return self._out_of_turn(replace(utterance, question=asked.id, speaker=self._caller), due)
        if 0 <= utterance.start - called < CALL_GAP_S:  # One word, cut in two by lost sound.
            return None
        if late and self._kept:
            return self._kept.append(utterance)
        if not self.collecting:
            run = leading_to(self._run, utterance.start)
            # The last to answer has nobody to be mistaken for, and nor has one who was asked by name.
            anyones = run and len(due.question.pending) > 1 and not self._kept
            unprompted = on_the_beat or (run and asked is due and self.spoke <= run[-1].end)
            self.collecting = bool(anyones and unprompted)
            self._run = run if self.collecting else []
            self._second_try = asked is due and self._hurried == -inf
            self._in_a_run = utterance.start - hurried < 2 * BEAT_S
        self._run.append(RunCall(utterance.start, utterance.end, utterance))
        if not self.collecting:
            self._take(utterance, asked, due)
        return None

    def _take(self, utterance: Utterance, asked: OpenQuestion, due: OpenQuestion) -> None:
        self._taken, self._caller = utterance.end, due.question.player
        self._pass_on(replace(utterance, question=asked.id))
        still = self._host.talk.open
        if still and not still.aside and still.question.fields == due.question.fields:  # It was refused.
            self._run = [RunCall(utterance.start, utterance.end)]

    def _out_of_turn(self, utterance: Utterance, due: OpenQuestion) -> None:
        """A yes, a no or a correction, which may be the very answer that the calls since are waiting for."""
        if self.collecting:
            self._stop_collecting(due)
        self._pass_on(utterance)

    def _garbled(self, utterance: Utterance, into: float | None) -> bool:
        """Whether it was probably a call. While the table is rattling them off, any word may have been."""
        words = tokens(utterance.text)
        short = len(words) <= 2 or utterance.confidence < PLAUSIBLE  # A bad guess at "six" is "see you soon".
        if not (words and short) or utterance.end - utterance.start > LONGEST_CALL_S:
            return False
        hurried = self.collecting or utterance.start - self._hurried < BEAT_S
        # Under the host's voice a word loses its consonants, and "four" comes out as "oh".
        exclaimed = set(words) <= EXCLAMATIONS and into is None
        doubtful = utterance.confidence < (PLAUSIBLE if exclaimed else BEYOND_DOUBT)
        return utterance.start >= self._leftover and (hurried or (doubtful and self._false_alarms < FALSE_ALARMS))

    def _has_an_owner(self, utterance: Utterance) -> bool:
        """It names a player, or puts the host right."""
        words = set(tokens(utterance.text))
        return bool(words & PUTTING_RIGHT) or any(set(tokens(name)) <= words for name in self._host.names)

    def _wordless(self, utterance: Utterance) -> list[RunCall]:
        """Sounds like a call, shortly before this utterance, in which no word was found."""
        level = max((burst.level for burst in self._bursts if burst.end > utterance.start), default=inf)
        return [
            RunCall(burst.start, burst.end)
            for burst in self._bursts
            if max(self._accounted, self._leftover) < burst.start
            and burst.end < utterance.start - CALL_GAP_S
            and SHORTEST_CALL_S <= burst.end - burst.start <= LONGEST_CALL_S
            and burst.level > level - FAINTER_DB
            and self._false_alarms < FALSE_ALARMS
        ]

    def _pass_on(self, utterance: Utterance) -> None:
        out = self._host.talk.out
        place = len(out)
        self._host.observe(utterance)
        due, asked = self._due(), self._host.talk.open
        answers = [output.words for output in out[place:] if isinstance(output, Answered)]
        if answers:
            self.collecting, self._run = False, []
        elif due and self.collecting and any(isinstance(output, Line) for output in out[place:]):
            self._stop_collecting(due)
        if due is None or asked is not due or due.question.player == self._owed or not self._kept:
            return
        # The same answer again was most likely its owner repeating it.
        repeated = not self.caught_up and self._first in answers
        self._false_alarms += repeated and len(self._kept) == 1
        self._first = ""
        if repeated:
            self._kept.clear()
            return
        self._owed, self.caught_up = due.question.player, True
        self._pass_on(replace(self._kept.popleft(), question=due.id))
