"""Plays a recorded folder, keeping each recorded reply with the question that it was a reply to.

A replay never hears quite as the live game did: it does not lag, and its recogniser may be another. So the tape is
not played straight through. Whenever a question opens, it is wound to the take that answers it.
"""

from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

import numpy as np

from facilitator.hearing.audio import RATE, Samples
from facilitator.room.protocol import Audio, End, Fault, Input, Mended, Overlap, Remark, Splice, Tapped, Typed, Unheard
from facilitator.room.tape.recording.exchanges import (
    SCENE,
    START,
    Exchange,
    Footage,
    Heading,
    Take,
    seconds_of,
    sort_marks,
)
from facilitator.room.tape.recording.kinds import QuestionKinds
from facilitator.room.tape.recording.marks import MARKS, Kept, read_marks
from facilitator.room.tape.recording.reel import Reel
from facilitator.room.tape.recording.scene_clock import SceneClock
from facilitator.room.tape.rooms import STEP, Tape, quiet

LAG_S = 2.0
"""If the replay's host talks this close to the end of a take, the take counts as played."""
RULING_LAG_S = 4.0
"""The same for an aside, which may come only after a count of silence."""
MOMENT_S = 0.8
"""The pause between two takes of one exchange: enough to end an utterance, too short to be a hesitation."""
PATIENCE_S = 3.0
"""The pause after the last take, before its answer is typed in."""
MOST_STAND_INS = 12
"""In a row, with no tape played between them. Beyond that the replay is going round in circles."""


class Rerun(Tape):
    def __init__(self, folder: Path, kinds: QuestionKinds) -> None:
        self._kinds, self._routine = kinds, {"ready": "ready", **kinds.routine}
        self._reel = Reel(folder)
        self._exchanges = sort_marks(read_marks(folder / MARKS), self._reel.length, kinds)
        self._exchange = self._take = 0
        self._rest: deque[Footage | Kept] = deque(self._current.takes[0].items)
        self._clock = SceneClock()
        self._asked: Heading | None = None
        self._settled = False
        """The replay has its answer to the current exchange."""
        self._stand_ins: list[Heading] = []
        self._faulty = self._cut = False
        super().__init__(self._play_rest(START))

    def opened(self, question: Mapping[str, object] | None) -> None:
        self._asked = Heading.of(question, self._kinds)

    def alarm(self, seconds: float | None) -> None:
        self._clock.set(seconds)

    def answered(self, question: Mapping[str, object], words: str) -> None:
        self._settled |= Heading.of(question, self._kinds) == self._current.question != SCENE

    def listen(self) -> Input:
        if self._asked:  # Left until now because the clock may be set after the question opens.
            self._settled |= self._clock.was_wound() and self._current.question == SCENE
            self._inputs = self._reply(self._asked)
            self._asked = None
        heard = super().listen()
        self._clock.run(heard)
        return heard

    def ahead(self) -> Samples:
        """The sound that is still to come before the host talks again, if the replay goes as the game did."""
        stretches = [item for item in self._rest if isinstance(item, Footage)]
        return self._reel.read(stretches[0].start, stretches[-1].end).samples if stretches else np.zeros(0, np.float32)

    def close(self) -> None:
        super().close()
        self._reel.close()

    @property
    def _current(self) -> Exchange:
        return self._exchanges[self._exchange]

    @property
    def _playing(self) -> Take:
        return self._current.takes[self._take]

    def _reply(self, asked: Heading) -> Iterator[Input]:
        """All that there is to offer to a question, best first. It is abandoned when the host next talks."""
        following = self._current.takes[self._take + 1 : self._take + 2]
        asked_live_too = bool(following) and following[0].question == asked
        if asked.is_aside:
            if asked_live_too and self._near_end(RULING_LAG_S):
                self._wind(self._exchange, self._take + 1)
            elif self._playing.question != asked:
                return self._stand_in(asked)
        elif asked == self._current.question and not self._settled:
            if (
                asked_live_too
                and self._near_end(LAG_S)
                and not any(isinstance(item, Typed | Tapped) for item in self._rest)
            ):
                self._wind(self._exchange, self._take + 1)
            elif self._playing.question != asked:
                self._cut |= bool(self._rest)
                self._rest.clear()
        elif (exchange := self._find(asked)) is not None:
            self._wind(exchange, 0)
        elif self._current is self._exchanges[-1]:
            return iter(())
        else:
            return self._stand_in(asked)
        return self._play_rest(asked)

    def _play_rest(self, asked: Heading) -> Iterator[Input]:
        while True:
            heard_some = bool(self._rest)
            yield from self._play_take()
            if (retake := self._retake(asked)) is None:
                break
            if heard_some:
                yield from self._quiet(MOMENT_S)
            self._wind(self._exchange, retake)
        if asked == START and len(self._exchanges) > 1:
            yield from self._reply(self._exchanges[1].question)
            return
        words = self._words_for(asked)
        ruled = asked == SCENE and Heading(self._kinds.verdict) in self._playing.answers
        if not words and not ruled and self._playing is self._exchanges[-1].takes[-1]:
            yield from self._quiet(MOMENT_S)  # The recording stops here. More quiet might eject somebody.
            return
        yield from self._quiet(PATIENCE_S if asked != SCENE else MOMENT_S)
        if words is None and asked != SCENE and not asked.is_aside and (again := self._find(asked)) is not None:
            self._wind(again, 0)  # A command led away from this question, and the replay missed it.
            yield from self._play_rest(asked)
        else:
            yield from self._stand_in(asked)

    def _play_take(self) -> Iterator[Input]:
        if self._cut and self._rest:
            self._cut = False
            yield Splice()
        if self._faulty and self._rest and isinstance(self._rest[0], Footage) and Mended() not in self._rest:
            self._faulty = False
            yield Mended()
        while self._rest:
            self._stand_ins.clear()
            match item := self._rest.popleft():
                case Footage(start, end, leftover):
                    if end - start > STEP:
                        self._rest.appendleft(replace(item, start=start + STEP))
                    yield self._reel.read(start, min(end, start + STEP), leftover)
                case Unheard(seconds) if seconds > STEP / RATE:
                    self._rest.appendleft(Unheard(round(seconds - STEP / RATE, 6)))
                    yield Unheard(STEP / RATE)
                case Fault() | Mended():
                    was_faulty, self._faulty = self._faulty, isinstance(item, Fault)
                    if was_faulty or self._faulty:
                        yield item
                case _:
                    yield item

    def _stand_in(self, asked: Heading) -> Iterator[Input]:
        """The last resort: type what the table would have said."""
        words = self._words_for(asked) or self._guess(asked)
        self._stand_ins.append(asked)
        if len(self._stand_ins) <= MOST_STAND_INS:
            if words:
                yield Remark(f'The recording\'s audio does not settle {asked}, so I take "{words}" as said.', False)
                self._cut = True
                yield Typed(words)
            # Nothing can be typed to end a scene, but the silence count or the clock will.
            yield from self._quiet(PATIENCE_S + (self._clock.left if asked == SCENE else 0))
        yield Remark(f"The replay has left the recorded game, which has nothing more for {asked}.", aloud=False)
        yield End()

    def _words_for(self, asked: Heading) -> str | None:
        """What settled this question live."""
        if asked == SCENE:  # An undo, which must not be said twice.
            return None if asked in self._stand_ins else self._playing.words_for(asked)
        if not asked.is_aside:
            return self._current.words_for(asked)
        if not self._near_end(RULING_LAG_S):
            return None
        for take in self._current.takes[self._take :]:
            if take is not self._playing and not take.question.is_aside:
                break
            if words := take.words_for(asked):
                return words
        return None

    def _guess(self, asked: Heading) -> str | None:
        current = self._current.question
        if asked.kind == "confirm":
            # What the replay is unsure of may be wrong, so have it asked again if the right words are known.
            # If they have been typed already, the rules want this yes. Far from any live reply, it was chatter.
            if self._stand_ins and not self._stand_ins[-1].is_aside:
                return "yes"
            can_retry = current != SCENE and self._current.words_for(current) and not self._settled
            return "no" if can_retry or not self._near_end(RULING_LAG_S) else "yes"
        if asked.kind in self._kinds.collective and (asked.kind, asked.round) == (current.kind, current.round):
            return self._current.words_for(current)  # One breath gave them all, and only one was heard.
        return "nobody" if asked.is_aside else self._routine.get(asked.kind)

    def _find(self, asked: Heading) -> int | None:
        """The next exchange with this question, unless one that the replay has yet to ask comes first."""
        for index in range(self._exchange + 1, len(self._exchanges)):
            question = self._exchanges[index].question
            if question == asked:
                return index
            # One answer may have settled several questions of a kind. A question with a round is safe to wind on to.
            if not (
                question.kind in (self._current.question.kind, *self._routine) or asked.round or not self._exchange
            ):
                break
        return None

    def _retake(self, asked: Heading) -> int | None:
        for index in range(self._take + 1, len(self._current.takes)):
            question = self._current.takes[index].question
            if question == asked:
                return index
            if asked.is_aside:
                break
        return None

    def _near_end(self, seconds: float) -> bool:
        return sum(map(seconds_of, self._rest)) <= seconds

    def _wind(self, exchange: int, take: int) -> None:
        last = self._playing is self._current.takes[-1]
        adjoining = (self._exchange + 1, 0) if last else (self._exchange, self._take + 1)
        items = self._exchanges[exchange].takes[take].items
        # The live host replied later than this one. What was said in the gap is kept: "B… no wait, C".
        follows = (exchange, take) == adjoining and self._near_end(LAG_S)
        rest = [item for item in self._rest if isinstance(item, Footage) and follows]
        under_voice = bool(items) and isinstance(items[0], Overlap)
        self._cut |= len(rest) < len(self._rest) or (exchange, take) != adjoining
        self._settled &= exchange == self._exchange
        self._exchange, self._take = exchange, take
        self._rest = deque([*items[:under_voice], *rest, *items[under_voice:]])

    def _quiet(self, seconds: float) -> Iterator[Input]:
        for samples in quiet(0 if self._faulty else seconds):
            self._cut = True
            yield Audio(samples)
