"""Runs a recogniser, at once or on a thread, and carries on when it throws or hangs."""

import queue
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np

from facilitator.hearing.audio import RATE, Samples
from facilitator.hearing.recognisers.engines import ENGINES, Shelf
from facilitator.hearing.recognisers.protocol import Hints, Recogniser, Transcript
from facilitator.lines import hearing as lines

HUNG_S = 10.0
"""A recogniser that takes this much longer than the clip lasts is given up."""
LOADING_S = 60.0
_STRIKES = 3
"""Failures in a row before an engine with no spare is loaded afresh."""
_RESTARTS = 3
"""A hung thread cannot be stopped and keeps its model, so only a few are ever left behind."""


@dataclass(eq=False)
class Job:
    samples: Samples
    hints: Hints
    transcript: Transcript | None = None
    """None if the recogniser failed or hung."""
    done: threading.Event = field(default_factory=threading.Event)


class _Engine:
    """The recogniser in use, and the way to the next when it fails."""

    def __init__(self, name: str, spares: list[str], shelf: Shelf, say: Callable[[str], None]) -> None:
        self._name, self._spares, self._shelf, self._say = name, spares, shelf, say
        self.recogniser: Recogniser | None = None
        self._strikes = 0

    def start(self) -> None:
        self.recogniser = self._shelf.get(self._name)

    def transcribe(self, job: Job) -> Transcript | None:
        for _ in range(2):
            if self.recogniser is None:
                break
            try:
                transcript = self.recogniser.transcribe(job.samples, job.hints)
            except Exception as error:
                self._strikes += 1
                self.replace(lines.FAILED.format(error=error), reload=self._strikes == _STRIKES)
            else:
                self._strikes *= job.hints.glance  # A glance tries too little of an engine to clear it.
                return transcript
        return None

    def abandon(self) -> "_Engine":
        """One to go on with. Whatever the hung thread does when it wakes must reach nothing that is in use."""
        successor = _Engine(self._name, self._spares, self._shelf, self._say)
        self._shelf.discard(self._name)
        self._spares, self._shelf, self._say = [], Shelf(), lambda _: None
        return successor

    def replace(self, trouble: str, *, reload: bool) -> None:
        self._shelf.discard(self._name)
        while self._spares:
            with suppress(Exception):
                self.recogniser, self._name = self._shelf.get(spare := self._spares.pop()), spare
                self._strikes = 0
                return self._say(lines.SWITCHING.format(trouble=trouble, engine=spare.title()))
        self._say(lines.NO_SPARE.format(trouble=trouble))
        if reload:
            self.recogniser = None
            with suppress(Exception):
                self.start()
        return None


class Worker:
    """Takes one job at a time. Only the caller's thread ever remarks."""

    def __init__(
        self, engine: str, shelf: Shelf, *, inline: bool, remark: Callable[[str], None], wake: Callable[[], None]
    ) -> None:
        self._inline, self._remark, self._wake = inline, remark, wake
        self._news: deque[str] = deque()
        self.mention = self._news.append
        """A trouble, from any thread. The table is told of each once."""
        self._said: deque[str] = deque(maxlen=8)
        self._engine = _Engine(engine, [other for other in ENGINES if other != engine], shelf, self.mention)
        self._restarts = 0
        self._deadline = 0.0
        if not inline:
            self._launch(hung=False)

    def submit(self, samples: Samples, hints: Hints) -> Job:
        job = Job(samples, hints)
        if self._inline:
            if self._engine.recogniser is None:
                self._engine.start()  # Late, since a tape of typed cues needs no model.
            job.transcript = self._engine.transcribe(job)
            job.done.set()
        elif self._restarts > _RESTARTS:
            job.done.set()
        else:
            self._deadline = time.monotonic() + HUNG_S + len(samples) / RATE
            self._jobs.put(job)
        return job

    def finished(self, job: Job) -> bool:
        """Whether the job is over. One that hung ends with no words."""
        if not job.done.is_set() and time.monotonic() > self._deadline + (0 if self._ready.is_set() else LOADING_S):
            self._jobs.put(None)
            self._restarts += 1
            self._engine = self._engine.abandon()
            if self._restarts > _RESTARTS:
                self.mention(lines.DEAF)
            else:
                self._launch(hung=True)
            job.done.set()
        return job.done.is_set()

    def report(self) -> None:
        while self._news:
            if (news := self._news.popleft()) not in self._said:
                self._said.append(news)
                self._remark(news)

    def close(self) -> None:
        if not self._inline:
            self._jobs.put(None)
            # An interpreter that exits under a thread in native code can abort, so give it a moment.
            self._thread.join(2.0)

    def _launch(self, *, hung: bool) -> None:
        self._jobs: queue.SimpleQueue[Job | None] = queue.SimpleQueue()
        self._ready = threading.Event()
        self._thread = threading.Thread(
            target=_serve,
            args=(self._engine, hung, self._jobs, self._ready, self._wake),
            name="recogniser",
            daemon=True,
        )
        self._thread.start()


def _serve(
    engine: _Engine, hung: bool, jobs: queue.SimpleQueue[Job | None], ready: threading.Event, wake: Callable[[], None]
) -> None:
    if hung:
        engine.replace(lines.HUNG, reload=True)
    else:
        try:
            engine.start()
        except Exception as error:
            engine.replace(lines.NOT_STARTED.format(error=error), reload=False)
    # The first clip through a model is the slowest, and should not be somebody's answer.
    engine.transcribe(Job(np.random.default_rng(0).normal(0, 0.01, RATE // 2).astype(np.float32), Hints()))
    ready.set()
    while job := jobs.get():
        job.transcript = engine.transcribe(job)
        job.done.set()
        wake()
