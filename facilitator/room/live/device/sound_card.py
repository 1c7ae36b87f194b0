"""A sound card that outlives its devices: it notices a failure, keeps what still works, and reconnects."""

import queue
import threading
import time
from dataclasses import replace

from facilitator.lines import troubles
from facilitator.plumbing.errors import BadInput
from facilitator.room.live.device.link import Link
from facilitator.room.live.device.messages import BLOCK_S, Block, Devices, Order, Wanted
from facilitator.room.live.device.zeros import Zeros
from facilitator.room.protocol import Fault, Mended, Remark

News = Block | Devices | Fault | Mended | Remark

TICK_S = 0.25
STALLED_TICKS = 8
"""Counted rather than timed, so that a laptop waking from sleep does not find its microphone overdue."""
RETRY_TICKS, IDLE_RETRY_TICKS = 4, 24
OPENING_S = 10.0
"""Bluetooth takes seconds to wake; a dead sound server takes for ever."""
HURRIED_S = 2.0


class SoundCard:
    def __init__(self, wanted: Wanted) -> None:
        self.news: queue.SimpleQueue[News | None] = queue.SimpleQueue()
        """Blocks and changes, in order. `Devices` means new streams, with a new mixer and a new clock."""
        self.steady = threading.Lock()
        """While this is held, working streams are not swapped for better ones."""
        self._wanted = wanted
        self._closed = threading.Event()
        self._lock = threading.RLock()
        self._link: Link | None = None
        self._started: list[Link] = []
        self._zeros = Zeros()
        self._faulted = False
        self._plain = False
        try:
            self.first = self._connect(wanted, OPENING_S)
            if self.first.misnamed:
                raise BadInput(self.first.misnamed)
        except BaseException:
            self.close()
            raise
        self._never_heard = not self.first.microphone
        if self.first.portaudio:
            threading.Thread(target=self._keep, name="sound card keeper", daemon=True).start()

    @property
    def opened(self) -> Devices:
        link = self._link
        return link.opened if link and not link.ended else Devices()

    def send(self, order: Order) -> None:
        if link := self._link:
            link.send(order)

    def close(self) -> None:
        with self._lock:
            self._closed.set()
        for link in self._started:
            link.close()

    def _start(self, request: Wanted, patience: float) -> Link | None:
        with self._lock:
            if self._closed.is_set():
                return None
            link = Link(request, self._deliver)
            self._started = [*(other for other in self._started if not other.ended), link]
        link.wait(patience)
        return link

    def _connect(self, request: Wanted, patience: float) -> Devices:
        if self._link:
            self._link.close()
        link = self._start(request, patience)
        opened = link.opened if link else Devices()
        with self._lock:
            self._link = link if opened.microphone or opened.speaker else None
            self.news.put(opened)
        return opened

    def _deliver(self, link: Link, block: Block) -> None:
        with self._lock:
            if link is not self._link:
                return
            if block.heard is not None:
                zeros = not block.heard.any()
                self._zeros.note(zeros=zeros, playing=block.progress.masks)
                if self._zeros.dead:
                    self._fault(troubles.MICROPHONE_SILENT)
                elif not zeros:
                    self._mend()
                if zeros and (self._faulted or not self._zeros.gated):
                    block = replace(block, heard=None, lost=block.lost + BLOCK_S)
            self.news.put(block)

    def _fault(self, reason: str) -> None:
        with self._lock:
            if not self._faulted:
                self._faulted = True
                self.news.put(Fault(reason))

    def _mend(self) -> None:
        if self._faulted:
            self.news.put(Mended())
        elif self._never_heard:
            self.news.put(Remark(troubles.MICROPHONE_FOUND))
        self._faulted = self._never_heard = False

    def _keep(self) -> None:
        blocks, clock = _Stall(), _Stall()
        waited = 0
        while not self._closed.wait(TICK_S):
            if link := self._link:
                patience = STALLED_TICKS if link.blocks else 2 * STALLED_TICKS
                if link.ended or blocks.ticks((link, link.blocks)) >= patience:
                    self._salvage(link)
                elif link.opened.speaker and clock.ticks((link, link.clock)) > 2 * STALLED_TICKS:
                    self._reconnect(replace(self._wanted, speaking=False), HURRIED_S)
            waited += 1
            if waited >= (RETRY_TICKS if self._faulted else IDLE_RETRY_TICKS):
                waited = 0
                self._look_for_what_is_missing()

    def _salvage(self, link: Link) -> None:
        """Get the speaker back first if possible, so that the table can be told."""
        if not link.blocks:
            self._plain = not self._plain
        self._reconnect(replace(self._wanted, listening=False), HURRIED_S)

    def _reconnect(self, request: Wanted, patience: float) -> None:
        listened = self._link and self._link.opened.microphone
        if not self._connect(request, patience).microphone and listened:
            self._fault(troubles.MICROPHONE_GONE)

    def _look_for_what_is_missing(self) -> None:
        """Try it in a second process, which has a fresh list of devices and leaves the working half undisturbed."""
        had = self.opened
        deaf = self._wanted.listening and (self._faulted or not had.microphone)
        mute = self._wanted.speaking and not had.speaker
        probe = (deaf or mute) and self._start(
            replace(self._wanted, listening=deaf, speaking=mute, plain=True), OPENING_S
        )
        if not probe:
            return
        deadline = time.monotonic() + HURRIED_S
        while not (probe.ended or probe.sounded or (probe.blocks and not deaf)) and time.monotonic() < deadline:
            time.sleep(BLOCK_S)
        probe.close()
        hears = probe.sounded and (self._faulted or not had.microphone)
        if hears or (probe.opened.speaker and probe.blocks):
            with self.steady:
                listening = hears or bool(had.microphone)
                self._reconnect(replace(self._wanted, listening=listening, plain=self._plain), OPENING_S / 2)


class _Stall:
    def __init__(self) -> None:
        self._seen: object = None
        self._ticks = 0

    def ticks(self, value: object) -> int:
        """How many calls in a row have given this same value."""
        self._seen, self._ticks = value, self._ticks + 1 if value == self._seen else 0
        return self._ticks
