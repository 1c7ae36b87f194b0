"""Doing what the host asks: saving first, then speaking, with each event shown as its line begins."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import ceil
from typing import Any

from facilitator.hearing.audio import Clip, Samples
from facilitator.host.host import Host
from facilitator.host.outputs import (
    Answered,
    Bookmark,
    Cue,
    DeleteClip,
    Finale,
    KeepClip,
    Narrated,
    Output,
    Playback,
    Remember,
    Save,
    Share,
    Tune,
)
from facilitator.lines import troubles
from facilitator.plumbing.errors import FacilitatorError
from facilitator.room.protocol import Overhear, Room
from facilitator.rules.ledger import Entry, Retraction
from facilitator.speaking.speech import Effect, Line, Speech
from facilitator.store.clips import Clips
from facilitator.views.events import Asked, Clock, Event, Notice, Prompt, Said, Tableau, View

PLAYBACK_S = 6

Keeper = Callable[[Sequence[Entry | Retraction]], None]


@dataclass(frozen=True)
class Reply:
    """One breath, and where it leaves the conversation."""

    outputs: Sequence[Output]
    host: Host
    prompt: Prompt
    clock: Clock


class Performer:
    def __init__(self, room: Room, views: Sequence[View], now: Callable[[], float], *, live: bool) -> None:
        self.room = room
        self.tune: Callable[[int, int], bool] = lambda louder, faster: True
        """Changes the voice, where there is one."""
        self.share: Callable[[], bool] = lambda: False
        """Opens the board to phones, where there is one."""
        self.remember: Callable[[Any], None] = lambda news: None
        """Keeps it for later games, where the table is a live one."""
        self.rehearses = live
        self.queued = 0
        """How many outputs there have been."""
        self._views, self._now = views, now
        self._queue: list[Output] = []
        self._keeper: Keeper | None = None
        self._failure: FacilitatorError | None = None
        self._prompt, self._tapped = Prompt(0), False
        self._clock = Clock(0, 0, running=False)
        self._tableau: Tableau | None = None
        self._clips = Clips(live=live)
        self._bookmarked: Clip | None = None
        self._private = False

    @property
    def overtaken(self) -> bool:
        """There is more to say than when the host began to speak."""
        return any(isinstance(output, Line) for output in self._queue)

    def begin(self, keeper: Keeper | None) -> None:
        """No sound from before a game can be kept during it."""
        self._keeper, self._tableau, self._bookmarked = keeper, None, None
        self._clips.forget_sound()

    def queue(self, outputs: Sequence[Output]) -> None:
        """A move is saved at once, though the host may be speaking. A failure is told when its turn comes."""
        self._queue += outputs
        self.queued += len(outputs)
        for output in outputs:
            if isinstance(output, Save) and self._keeper and not self._failure:
                try:
                    self._keeper(output.changes)
                except FacilitatorError as error:
                    self._failure = error

    def next_breath(self) -> list[Output]:
        """All that is waiting, less the questions that were answered before they could be put."""
        outputs, self._queue = self._queue, []
        last = max((n for n, output in enumerate(outputs) if isinstance(output, Line)), default=0)
        stale = (isinstance(output, Asked) or (isinstance(output, Line) and output.dispensable) for output in outputs)
        return [output for n, (output, gone) in enumerate(zip(outputs, stale, strict=True)) if n >= last or not gone]

    def keep_private(self, private: bool) -> None:
        if private != self._private:
            self._private = private
            self.room.keep_private(private)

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
        if not self._private:
            self._clips.hear(samples)

    def accepts(self, prompt: int) -> bool:
        """Each prompt takes one tap, so neither a late nor a second one answers the next question."""
        fresh = prompt == self._prompt.id and not self._tapped
        self._tapped |= fresh
        return fresh

    def perform(self, reply: Reply, likely: Callable[[], list[str]], overhear: Overhear) -> bool:
        """Whether the host talked."""
        if self._failure:
            self.room.alarm(None)
            self.announce(troubles.CANNOT_SAVE)
            raise self._failure
        self._set_prompt(reply.prompt)
        asking = reply.host.question.fields if reply.host.question else None
        aloud = partial(_pronounced, reply.host.sounds)
        speech: list[Speech] = []
        written: deque[tuple[Line, str]] = deque()
        waiting: deque[list[Event]] = deque([[]])
        """The events that come before each line, and last those that follow them all."""
        for output in reply.outputs:
            match self._settled(output):
                case Line() as line:
                    speech.append(voiced := replace(line, text=aloud(line.text)))
                    written.append((voiced, line.text))
                    waiting.append([])
                case Effect() | Clip() as sound:
                    speech.append(sound)
                case Cue(sound):
                    self.room.cue(replace(sound, text=aloud(sound.text)) if isinstance(sound, Line) else sound)
                    waiting[-1] += [Said(sound.text)] if isinstance(sound, Line) else []
                case Bookmark():
                    self._bookmarked = self._clips.last(PLAYBACK_S)
                case Remember(news):
                    self.remember(news)
                case Answered(question, words):
                    self.room.answered(question, words)
                case Tableau() as tableau:
                    shown, self._tableau = self._tableau, replace(tableau, paused=reply.host.paused)
                    waiting[-1] += [self._tableau] * (self._tableau != shown)
                case Save() | Narrated() | Finale() | Playback() | Tune() | Share() | KeepClip() | DeleteClip():
                    pass
                case event:
                    waiting[-1].append(event)

        lines = len(written)

        def begun(line: Line) -> None:
            first, events = len(written) == lines, waiting.popleft()
            while (said := written.popleft())[0] is not line:  # A remark or a question that was dropped.
                events += waiting.popleft()
            show(events)
            self.show(Said(said[1]))
            if self.rehearses and first:  # Only now, since the first word waits for nothing.
                self.room.prepare([*(later.text for later, _ in written), *map(aloud, likely())])

        def show(events: Iterable[Event]) -> None:
            for event in events:
                # A question that a later line or an early answer overtook is not the one being listened for.
                if not isinstance(event, Asked) or (asking and not self.overtaken):
                    self.show(event)

        if speech:
            self.set_clock(replace(reply.clock, running=False))
            if self.rehearses:
                self.room.prepare([line.text for line, _ in written])
            self.room.speak(speech, begun, overhear)
            if reply.clock.running:
                self.room.let_read([line for line in speech if isinstance(line, Line)])
            self.room.opened(asking)
        show(event for events in waiting for event in events)
        self.set_clock(reply.clock)
        return bool(speech)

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
            case Share(done, otherwise):
                return done if self.share() else otherwise
            case KeepClip(done, nothing, failure) | DeleteClip(done, nothing, failure):
                keeping = isinstance(output, KeepClip)
                try:
                    path = self._clips.keep() if keeping else self._clips.delete()
                except OSError as error:
                    self.show(Notice(f"The clip could not be {'saved' if keeping else 'deleted'}: {error}"))
                    return failure
                if path and keeping:
                    self.show(Notice(f"The clip is at {path}"))
                return done if path else nothing
        return output


def _pronounced(sounds: Mapping[str, str], text: str) -> str:
    for name, sound in sounds.items():
        text = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", sound.replace("\\", ""), text)
    return text
