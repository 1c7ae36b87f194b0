"""One run of lines and effects on its way to the mixer, a sentence at a time, so that any of the rest can be dropped.

Later sentences are rendered while earlier ones play.
"""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from facilitator.hearing.audio import Clip
from facilitator.room.live.device.messages import Hush, Order, Playhead, Say
from facilitator.speaking.speech import Cut, Line, Speech
from facilitator.speaking.text import sentences

SENTENCE_GAP_S, LINE_GAP_S, EFFECT_GAP_S = 0.25, 0.32, 0.1
BEAT_S = 0.6
"""Before a remark, in case the table has something to say."""
YIELD_S = 2.5
"""The longest the host lets an interruption run before going on."""


@dataclass(eq=False)
class Sentence:
    place: int
    """Of its line in the whole speech."""
    clip: Clip
    gap: float
    closing: bool
    """It ends the last line, remarks aside. Any question is there."""
    number: int = 0


class Recital:
    def __init__(
        self,
        speech: Sequence[Speech],
        render: Callable[[Speech], Iterable[Clip]],
        send: Callable[[Order], None],
        numbers: Iterator[int],
    ) -> None:
        """`numbers` is shared by every recital on one mixer."""
        self.current: Sentence | None = None
        """What is sounding, or sounded last."""
        self._speech, self._send, self._numbers = speech, send, numbers
        self._lock = threading.Lock()
        self._ready: deque[Sentence] = deque()
        self._sent: Sentence | None = None
        self._dropped: set[int] = set()
        self._rendering = 0
        self._silent_since: float | None = None
        self._yielding = False
        threading.Thread(target=self._render, args=(render,), name="recital", daemon=True).start()

    @property
    def over(self) -> bool:
        with self._lock:
            return self._sent is None and self._next_place() is None

    @property
    def unasked(self) -> set[int]:
        """The places of questions that were dropped."""
        return {place for place in self._dropped if self._cut_of(place) is Cut.ALL}

    def follow(self, playhead: Playhead, cut: Cut) -> None:
        with self._lock:
            if self._sent and self._sent.number <= playhead.begun and self._sent.place not in self._dropped:
                self.current = self._sent
            if self._sent and self._sent.number <= playhead.done:
                self._sent = None
            if self._sent or self._silent_since is None:
                self._silent_since = None if self._sent else playhead.at
            silence = 0.0 if self._silent_since is None else playhead.at - self._silent_since
            self._drop(cut)
            self._yielding &= cut is Cut.EXPLANATIONS and silence < YIELD_S
            if self._sent or self._yielding or (place := self._next_place()) is None:
                return
            opens_remark = self._cut_of(place) is Cut.REMARKS and not (self.current and self.current.place == place)
            if opens_remark and silence < BEAT_S:
                return
            if self._ready:
                self._say()
            elif opens_remark:  # It is not worth waiting for.
                self._dropped.add(place)

    def close(self) -> None:
        with self._lock:
            self._dropped.update(range(len(self._speech)))
            self._send(Hush())

    def _cut_of(self, place: int) -> Cut | None:
        part = self._speech[place]
        return part.cut if isinstance(part, Line) else None

    def _next_place(self) -> int | None:
        self._ready = deque(sentence for sentence in self._ready if sentence.place not in self._dropped)
        places = range(self._ready[0].place if self._ready else self._rendering, len(self._speech))
        return next((place for place in places if place not in self._dropped), None)

    def _drop(self, cut: Cut) -> None:
        """Talk ends only the kind of line that it meets. An answer or a command ends all that can be spared."""
        place = self._sent.place if self._sent else self._next_place()
        if place is None or not cut:
            return
        meets = self._cut_of(place)
        if cut is not Cut.ALL and (meets is None or meets > cut):
            return
        reach = cut if cut is Cut.ALL else meets or cut
        hushed = place in self._dropped
        self._dropped.update(n for n in range(place, len(self._speech)) if (kind := self._cut_of(n)) and kind <= reach)
        if self._sent and place in self._dropped and not hushed:
            self._send(Hush())
            self._yielding = reach is Cut.EXPLANATIONS

    def _say(self) -> None:
        self._sent = sentence = self._ready.popleft()
        sentence.number = next(self._numbers)
        self._send(Say(sentence.number, sentence.clip, sentence.gap))

    def _render(self, render: Callable[[Speech], Iterable[Clip]]) -> None:
        lines = [n for n, part in enumerate(self._speech) if isinstance(part, Line) and not part.optional]
        gap = 0.0
        try:
            for place, part in enumerate(self._speech):
                self._rendering = place
                left = len(sentences(part.text)) if isinstance(part, Line) else 1
                for clip in () if place in self._dropped else render(part):
                    left -= 1
                    with self._lock:
                        if place in self._dropped:
                            break
                        self._ready.append(Sentence(place, clip, gap, (place, -left) >= (max(lines, default=0), 0)))
                        if not gap and self._cut_of(place) is not Cut.REMARKS:  # The first word waits for nothing.
                            self._say()
                    gap = SENTENCE_GAP_S
                if gap:
                    gap = LINE_GAP_S if isinstance(part, Line) else EFFECT_GAP_S
        finally:
            self._rendering = len(self._speech)
