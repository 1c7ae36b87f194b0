"""The live room: blocks from the sound card and typed lines in, tape out."""

import itertools
import math
import queue
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing

import numpy as np

from facilitator.hearing.audio import Clip, Samples
from facilitator.lines import troubles
from facilitator.room.live.device.messages import (
    BATCH_S,
    BLOCK_S,
    BLOCKS_PER_S,
    Alarm,
    Block,
    Devices,
    Overlay,
    Playhead,
    Wanted,
)
from facilitator.room.live.device.sound_card import News, SoundCard
from facilitator.room.live.echo.guard import Guard, Piece
from facilitator.room.live.echo.path import EchoPath, Moment
from facilitator.room.live.echo.sieve import Sieve
from facilitator.room.live.keyboard import Typing
from facilitator.room.live.overlapping import Overlapping
from facilitator.room.live.recital import Recital
from facilitator.room.live.survey import LENGTH, LULL, Survey, Trouble
from facilitator.room.protocol import (
    Audio,
    End,
    Fault,
    Input,
    Mended,
    Overhear,
    Posted,
    Remark,
    Room,
    TalkedOver,
    Unheard,
    seconds_in,
)
from facilitator.speaking.effects import effect
from facilitator.speaking.speaker import Speaker
from facilitator.speaking.speech import Cut, Effect, Line, Speech, Under

CUE_GAIN = 0.6
BOARD_PATIENCE_S = 600
"""With no microphone and no keyboard, how long to wait for a browser."""
READ_PER_S, LONGEST_READ_S = 25, 8
"""Characters a second, and seconds."""
STALE_CUE_S = 1.5
MOST_BEHIND = 4 * BLOCKS_PER_S
"""Blocks waiting, beyond which the tape skips to the present."""
MUTE_BLOCKS = 5 * BLOCKS_PER_S
"""Waits in a row with nothing from the card, after which speaking is given up."""


class LiveRoom(Room):
    def __init__(
        self,
        speaker: Speaker,
        inbox: queue.SimpleQueue[Posted],
        *,
        microphone: str | None = None,
        output: str | None = None,
        listening: bool = True,
        card: Callable[[Wanted], SoundCard] = SoundCard,
    ) -> None:
        self.watched: Callable[[], bool] | None = None
        """Where there is a board, whether a browser is on it. Its taps can outlast standard input."""
        self._watched_at: float | None = None
        self._speaker = speaker
        self._typing = Typing(inbox)
        self._card = card(Wanted(microphone, output, listening))
        self.devices = self._card.first
        self.path = EchoPath()
        self.survey = Survey()
        self.sieve = Sieve()
        self._guard = Guard()
        self._outbox: deque[Input] = deque(_shortcomings(self.devices) if listening else ())
        self._told: set[str] = set()
        self._numbers = itertools.count(1)
        self._progress = Playhead()
        self._faulted = self._behind = self._gated = False
        self._ticked = time.monotonic()
        self._given = 0.0
        """Seconds of tape given out."""
        self._due: float | None = None
        self._aimed: float | None = None
        self._buzzer: Clip | None = None

    @property
    def audible(self) -> bool:
        return self._card.opened.speaker is not None

    def listen(self) -> Input | None:
        if not self._outbox:
            if typed := self._typing.take():
                return typed
            self._gather()
        if not self._outbox:
            return None
        given = self._outbox.popleft()
        self._given += seconds_in(given)
        return given

    def wake(self) -> None:
        self._card.news.put(None)

    def speak(self, speech: Sequence[Speech], begun: Callable[[Line], None], overhear: Overhear | None = None) -> None:
        if not speech:
            return
        unreported = deque((place, part) for place, part in enumerate(speech) if isinstance(part, Line))

        spared: set[int] = set()

        def reached(place: int) -> None:
            while unreported and unreported[0][0] <= place:
                passed, line = unreported.popleft()
                if passed == place or not (passed in spared or (line.optional and self.audible)):
                    begun(line)

        self._aim(None)
        self._guard.before_speech()
        overlap = Overlapping(overhear)
        overlap.hear([item for item in self._outbox if isinstance(item, Audio | Unheard)] * self._guard.through)
        self._outbox = deque(item for item in self._outbox if isinstance(item, Fault | Mended | Remark))
        with self._card.steady:
            while not self._card.news.empty():
                overlap.hear(self._take(self._card.news.get(), through=bool(overhear))[1])
            if self.audible and not self._typing.interrupts():
                self._recite(speech, reached, overlap, spared)
        reached(len(speech))
        self._outbox += overlap.finish(self._guard.after_speech())
        self._ticked = time.monotonic()

    def let_read(self, lines: Sequence[Line]) -> None:
        if self.audible or not (self.watched and self.watched()):
            return
        until = time.monotonic() + min(sum(len(line.text) for line in lines) / READ_PER_S, LONGEST_READ_S)
        while time.monotonic() < until and not self._typing.interrupts():
            self._take(self._next())
        # Whoever read fast may have begun their turn unheard.
        self._outbox.extend([] if self._deaf else [TalkedOver()])
        self._ticked = time.monotonic()

    def cue(self, sound: Speech) -> None:
        if not self.audible:
            return
        if isinstance(sound, Clip):
            self._card.send(Overlay(sound, masks=True))
        elif isinstance(sound, Effect):
            # Ticks and the warning are made to be listened through.
            self._card.send(Overlay(effect(sound, self.devices.rate), masks=sound not in (Effect.TICK, Effect.WARNING)))
        else:
            threading.Thread(target=self._cue_line, args=(sound,), name="cue", daemon=True).start()

    def alarm(self, seconds: float | None) -> None:
        if seconds is None and self._due is not None and self._due > self._given + BLOCK_S:
            self._aim(None)
        self._due = None if seconds is None else self._given + seconds
        self._aim_at_due()

    def prepare(self, texts: Sequence[str]) -> None:
        if self.audible:
            self._speaker.prepare(texts)

    def echo_of(self, clip: Clip) -> tuple[Samples, Samples] | None:
        """Play this, and give what was played and what the microphone heard, untouched. None if the card stalled."""
        self._card.send(Overlay(clip, masks=True))
        blocks: list[Block] = []
        wanted = self._card.news.qsize() + (clip.seconds + self.path.delay + 1) * BLOCKS_PER_S
        for _ in range(round(2 * wanted) + MUTE_BLOCKS):
            if isinstance(news := self._next(), Block):
                blocks.append(news)
            self._take(news)
            if len(blocks) >= wanted:
                break
        if len(blocks) < wanted:
            return None
        heard = (0 * block.played if block.heard is None else block.heard for block in blocks)
        return np.concatenate([block.played for block in blocks]), np.concatenate(list(heard))

    def close(self) -> None:
        self._card.close()

    @property
    def _deaf(self) -> bool:
        return self._faulted or not self.devices.microphone

    def _gather(self) -> None:
        """Wait for one piece of news, and put the tape that comes of it in the outbox."""
        news = self._next(BLOCK_S if self._deaf or self._due is None else 2 * BATCH_S)
        # What comes after the buzzer is the table's groans, and would only blur whose turn it ended.
        _, tape = self._take(news, through=self._aimed is None or self._progress.at < self._aimed)
        if self._deaf:
            while not self._card.news.empty() and self._deaf:
                self._take(self._card.news.get())
            self._run_on()
        elif isinstance(news, Block):
            self._ticked = time.monotonic()
            self._behind = self._card.news.qsize() > (5 if self._behind else MOST_BEHIND)
            if news.lost:
                self._outbox.append(Unheard(news.lost))
            # A noise gate's zeros may end an answer. They are also what a mute button gives, so no scene counts them.
            muted = self._due is not None and news.heard is not None and not news.heard.any()
            self._gated |= muted
            self._outbox.extend(Unheard(seconds_in(piece)) if self._behind or muted else piece for piece in tape)
            self._review()
        if isinstance(news, Block) and self._due is not None and self._due > self._given:
            self._aim_at_due()

    def _run_on(self) -> None:
        """With no microphone the wall clock moves the tape."""
        now = time.monotonic()
        if not self._faulted and not self._card.first.microphone and self._abandoned(now):
            self._outbox.append(End())
        elif now - self._ticked >= BLOCK_S / 2:
            # Hours pass unheard under a closed lid, and the clock should not count them.
            self._outbox.append(Unheard(min(now - self._ticked, MOST_BEHIND * BLOCK_S)))
            self._ticked = now

    def _abandoned(self, now: float) -> bool:
        """Nothing is left that could answer. Lines piped in are the whole game unless a browser has come."""
        if self.watched and self.watched():
            self._watched_at = now
        if not self._typing.exhausted:
            return False
        if self._watched_at is None and self.watched and not self._typing.used:
            self._watched_at = now
        return self._watched_at is None or now - self._watched_at > BOARD_PATIENCE_S

    def _next(self, patience: float = BLOCK_S) -> News | None:
        try:
            return self._card.news.get(timeout=patience)
        except queue.Empty:
            return None

    def _take(self, news: News | None, *, through: bool = False) -> tuple[Moment | None, list[Piece]]:
        match news:
            case Block():
                self._progress = news.progress
                if moment := self.path.hear(news):
                    sifted = self.sieve.sift(
                        moment, news.played * news.progress.masks, self.path.measured, glitch=news.glitch
                    )
                    if self.survey.blocks < LENGTH:
                        player = sifted.power if sifted.player and self._guard.through else None
                        self.survey.note(moment, clipped=news.clipped, through=player)
                    return moment, self._guard.admit(moment, sifted, news.channels, through=through)
            case Devices():
                if self.devices.speaker and news.microphone and not news.speaker:
                    self._outbox += _shortcomings(news)
                self.devices, self.path, self.sieve, self._progress = news, EchoPath(), Sieve(), Playhead()
                self._aimed = self._buzzer = None
                self._ticked = time.monotonic()
            case Fault() | Mended():
                self._faulted = isinstance(news, Fault)
                self._ticked = time.monotonic()
                self._outbox.append(news)
            case Remark():
                self._outbox.append(news)
        return None, []

    def _recite(
        self, speech: Sequence[Speech], reached: Callable[[int], None], overlap: Overlapping, spared: set[int]
    ) -> None:
        """Play until the last echo is in, someone types, or the speaker fails."""
        recital = Recital(speech, self._render, self._card.send, self._numbers)
        began, over_at, waits = math.inf, math.inf, 0
        with closing(recital):
            while waits < MUTE_BLOCKS and not self._typing.interrupts():
                before, news = self._progress.at, self._next()
                moment, tape = self._take(news, through=overlap.wanted)
                if isinstance(news, Devices):
                    return
                now = self._progress.at
                waits = waits + 1 if now == before else 0
                if not isinstance(news, Block):
                    continue
                under = Under.QUESTION if recital.current and recital.current.closing else Under.LEAD_UP
                cut = overlap.hear(tape, under, now - began - self.path.delay)
                if under is Under.QUESTION and moment and not self.sieve.trusted:  # A remark would drown the answer.
                    cut = max(cut, Cut.REMARKS)
                recital.follow(news.progress, cut)
                spared |= recital.unasked
                if recital.current:
                    began = min(began, now)
                    reached(recital.current.place)
                over_at = min(over_at, now) if recital.over else over_at
                if now >= over_at + (0 if moment else self.path.delay) and not (moment and moment.coming):
                    return

    def _render(self, part: Speech) -> Iterable[Clip]:
        if isinstance(part, Line):
            return self._speaker.render(part.text)
        return [effect(part, self.devices.rate) if isinstance(part, Effect) else part]

    def _cue_line(self, line: Line) -> None:
        asked = time.monotonic()
        clip = next(iter(self._speaker.render(line.text)), None)
        if clip and time.monotonic() - asked < STALE_CUE_S and not self._card.steady.locked():
            self._card.send(Overlay(Clip(clip.samples * CUE_GAIN, clip.rate), masks=True))

    def _aim_at_due(self) -> None:
        """The buzzer leaves the mixer one round trip early, and so meets the tape at the end of the clock."""
        if self._due is not None:
            taken = self._given + sum(map(seconds_in, self._outbox)) + (0 if self._deaf else self._guard.held)
            self._aim(self._progress.at + self._due - taken - self.path.delay)

    def _aim(self, at: float | None) -> None:
        if at == self._aimed or (at is not None and self._aimed is not None and abs(at - self._aimed) < 0.005):
            return
        clip = None if self._buzzer else effect(Effect.BUZZER, self.devices.rate)
        self._card.send(Alarm(at, clip))
        self._aimed, self._buzzer = at, self._buzzer or clip

    def _review(self) -> None:
        """Mention each trouble once, early in the game, and neither over a player nor while the clock runs."""
        if self._due is not None or self._card.news.qsize() > LULL // 5:  # The lull may be long over.
            return
        found = self.survey.troubles(self.path) if self.survey.due else []
        if self.sieve.hopeless and self._guard.lull >= LULL:
            found.append(Trouble("talk-over", troubles.TAKE_TURNS))
        if self._gated and self._guard.lull >= LULL:
            found.append(Trouble("gate", troubles.GATED))
        for trouble in found:
            if trouble.topic not in self._told:
                self._told.add(trouble.topic)
                self._outbox.append(Remark(trouble.advice, aloud=trouble.grave))


def _shortcomings(devices: Devices) -> list[Remark]:
    if not devices.portaudio:
        return [Remark(troubles.NO_PORTAUDIO, aloud=False)]
    if not devices.microphone:
        return [Remark(troubles.NO_MICROPHONE if devices.speaker else troubles.NO_DEVICES)]
    return [] if devices.speaker else [Remark(troubles.NO_SPEAKER, aloud=False)]
