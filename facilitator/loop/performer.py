"""Doing what the host asks: saving first, then speaking, with each event shown as its line begins."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import ceil

from facilitator.hearing.audio import Clip, Samples
from facilitator.host.outputs import Answered, Bookmark, Cue, KeepClip, Narrated, Output, Playback, Tune
from facilitator.lines import troubles
from facilitator.plumbing.errors import FacilitatorError
from facilitator.room.protocol import Overhear, Room
from facilitator.rules.ledger import Entry, Retraction
from facilitator.speaking.speech import Effect, Line, Speech
from facilitator.store import clips
from facilitator.views.events import Asked, Clock, Event, Notice, Prompt, Said, View

PLAYBACK_S = 6

Keeper = Callable[[Entry | Retraction], None]


@dataclass(frozen=True)
class Reply:
    """All that comes back from the host."""

    outputs: Sequence[Output]
    prompt: Prompt
    clock: Clock
    asking: Mapping[str, object] | None
    foresee: Callable[[], list[str]]
    overtaken: Callable[[], bool]
    """Whether the table has answered since."""


class Performer:
    def __init__(self, room: Room, views: Sequence[View], now: Callable[[], float], *, rehearse: bool) -> None:
        self.room = room
        self.keeper: Keeper | None = None
        self.tune: Callable[[int, int], bool] = lambda louder, faster: True
        """Changes the voice, where there is one."""
        self._views, self._now, self._rehearse = views, now, rehearse
        self._prompt = Prompt(0)
        self._tapped = False
        self._saved = 0
        self._failure: FacilitatorError | None = None
        self._clock = Clock(0, 0, running=False)
        self._recent = clips.RecentSound()
        self._bookmarked: Clip | None = None

    def show(self, event: Event, t: float | None = None) -> None:
        for view in self._views:
            view.show(event, self._now() if t is None else t)

    def announce(self, text: str, *, aloud: bool = True) -> None:
        """Outside any conversation."""
        if aloud:
            self.room.speak([Line(text)], lambda _: self.show(Said(text)))
        else:
            self.show(Notice(text))

    def keep(self, samples: Samples) -> None:
        self._recent.add(samples)

    def accepts_tap(self, prompt: int) -> bool:
        """Each prompt takes one tap, so neither a late nor a second one answers the next question."""
        fresh = prompt == self._prompt.id and not self._tapped
        self._tapped |= fresh
        return fresh

    def perform(self, reply: Reply, overhear: Overhear) -> bool:
        """Whether the host talked."""
        self.save(reply.outputs)
        self._saved = 0
        if self._failure:
            self.room.alarm(None)
            self.announce(troubles.CANNOT_SAVE)
            raise self._failure
        self._set_prompt(reply.prompt)
        speech: list[Speech] = []
        waiting: deque[list[Event]] = deque([[]])
        """The events that come before each line, and last those that follow them all."""
        for output in reply.outputs:
            match self._settled(output):
                case Line() as line:
                    speech.append(line)
                    waiting.append([])
                case Effect() | Clip() as sound:
                    speech.append(sound)
                case Cue(sound):
                    self.room.cue(sound)
                    waiting[-1] += [Said(sound.text)] if isinstance(sound, Line) else []
                case Bookmark():
                    self._bookmarked = self._recent.last(PLAYBACK_S)
                case Answered(question, words):
                    self.room.answered(question, words)
                case Entry() | Retraction() | Narrated() | Playback() | Tune() | KeepClip():
                    pass
                case event:
                    waiting[-1].append(event)

        lines = deque(line for line in speech if isinstance(line, Line))

        def begun(line: Line) -> None:
            events = waiting.popleft()
            while lines.popleft() is not line:  # A remark or a question that was dropped.
                events += waiting.popleft()
            show(events)
            self.show(Said(line.text))

        def show(events: Iterable[Event]) -> None:
            for event in events:
                # A question that a later line or an early answer overtook is not the one being listened for.
                if not isinstance(event, Asked) or (reply.asking and not reply.overtaken()):
                    self.show(event)

        if speech:
            self.set_clock(replace(reply.clock, running=False))
            if self._rehearse:
                self.room.prepare([line.text for line in speech if isinstance(line, Line)] + reply.foresee())
            self.room.speak(speech, begun, overhear)
            if reply.clock.running:
                self.room.let_read([line for line in speech if isinstance(line, Line)])
            self.room.opened(reply.asking)
        show(event for events in waiting for event in events)
        self.set_clock(reply.clock)
        return bool(speech)

    def save(self, outputs: Sequence[Output]) -> None:
        """Whichever of these are not on disk yet. A failure is told when they come to be performed."""
        changes = [output for output in outputs if isinstance(output, Entry | Retraction)]
        try:
            while self.keeper and not self._failure and self._saved < len(changes):
                self.keeper(changes[self._saved])
                self._saved += 1
        except FacilitatorError as error:
            self._failure = error

    def _set_prompt(self, prompt: Prompt) -> None:
        last = self._prompt
        prompt = replace(prompt, id=last.id)
        # A change in the menu alone must not spoil an answer that is on its way.
        if self._tapped or replace(prompt, calls=last.calls, menu=last.menu) != last:
            prompt, self._tapped = replace(prompt, id=last.id + 1), False
        if prompt != last:
            self._prompt = prompt
            self.show(prompt)

    def set_clock(self, clock: Clock) -> None:
        last = self._clock
        if (ceil(clock.left), clock.total, clock.running) == (ceil(last.left), last.total, last.running):
            return
        self._clock = clock
        self.show(clock)
        if clock.running and clock.left > 0:
            self.room.alarm(clock.left)
        elif last.running and not clock.running:
            self.room.alarm(None)

    def _settled(self, output: Output) -> Output | Clip:
        """What to play for an output whose words depend on how it goes."""
        match output:
            case Playback(otherwise):
                return self._bookmarked or otherwise
            case Tune(louder, faster, done, otherwise):
                return done if self.tune(louder, faster) else otherwise
            case KeepClip():
                return self._keep_clip(output)
        return output

    def _keep_clip(self, asked: KeepClip) -> Line:
        if not (clip := self._recent.last()):
            return asked.silence
        try:
            self.show(Notice(f"The clip is at {clips.save(clip, live=self._rehearse)}"))
        except OSError as error:
            self.show(Notice(f"The clip could not be saved: {error}"))
            return asked.failure
        return asked.done
