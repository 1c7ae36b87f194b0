"""A sound card in a simulated room, on simulated time, for the real live room, loop and host to run on.

It makes the next block whenever one is waited for, so a run is repeatable and takes no longer than its arithmetic.
"""

import queue
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np

from benchmarks.rooms import SPEECH_LEVEL, Condition, Room
from facilitator.cli.session import Table, hosting, lay_table, new_game
from facilitator.games.catalogue import make_plan
from facilitator.hearing.audio import RATE, Samples
from facilitator.host.inputs import Equipment
from facilitator.loop.loop import Loop
from facilitator.room.live.device.messages import BLOCK, Block, Devices, Hush, Order, Playhead
from facilitator.room.live.device.mixer import Mixer
from facilitator.room.live.room import LiveRoom
from facilitator.room.protocol import Typed
from facilitator.speaking.engine import LEVEL
from facilitator.speaking.speaker import Speaker
from facilitator.views.events import Event, Said

PLAYERS = ("Ann", "Ben", "Cy", "Di")


@dataclass(frozen=True)
class Rig:
    """The speaker and the room that it stands in."""

    condition: Condition = Condition(0.45, 25)  # noqa: RUF009
    louder_db: float = 0
    """Than a player."""
    delay_s: float = 0.11
    drift_ppm: float = 50
    drive: float = 1.5
    """Into a soft limiter. This much distorts by about 5%."""
    wobble_s: float = 0
    """How far the delay wanders each block, which no linear filter can follow."""


RIGS = {
    "table": Rig(Condition(0.45, 15)),
    "quiet room": Rig(Condition(0.45, 40)),
    "speaker 15 dB louder": Rig(louder_db=15),
    "speaker 300 ms late": Rig(delay_s=0.41),
}


class SimulatedCard:
    def __init__(self, rig: Rig, seed: int = 0, noise: Samples | None = None) -> None:
        self.first = self.opened = Devices("simulated", "simulated")
        self.news, self.steady = self, threading.Lock()
        self.room = Room(rig.condition, seed, noise)
        self.now = 0
        """In samples."""
        self.delay = rig.delay_s * RATE
        self.gain = SPEECH_LEVEL / LEVEL * 10 ** (rig.louder_db / 20)
        self.hushed: list[float] = []
        """When the host was stopped in mid-sentence."""
        self._playhead = Playhead()
        self._rig, self._mixer = rig, Mixer(RATE)
        self._played = np.zeros(2 * RATE)
        self._ahead = np.zeros(RATE * 30)
        self._noise = self.room.quiet(30)
        self.move(0)

    @property
    def seconds(self) -> float:
        return self.now / RATE

    def move(self, seat: int) -> None:
        """Put the speaker there."""
        impulse = np.zeros(RATE - BLOCK, np.float32)
        impulse[0] = 1
        response = self.room.voice(impulse, seat)
        self._response = np.fft.rfft(response / np.linalg.norm(response), RATE)

    def say(self, samples: Samples, seat: int = 1, after: float = 0) -> None:
        voice = self.room.voice(np.pad(samples, (0, RATE // 2)), seat)
        self._add(voice, round(after * RATE))

    def send(self, order: Order) -> None:
        if isinstance(order, Hush) and self._playhead.begun > self._playhead.done:
            self.hushed.append(self.seconds)
        self._mixer.obey(order)

    def close(self) -> None:
        pass

    def empty(self) -> bool:
        return True

    def qsize(self) -> int:
        return 0

    def get(self, timeout: float = 0) -> Block:
        for thread in threading.enumerate():
            if thread.name in ("recital", "cue"):  # Rendering takes no simulated time.
                thread.join()
        played, self._playhead = self._mixer.mix(BLOCK)
        self._played = np.concatenate([self._played[BLOCK:], np.tanh(self._rig.drive * played) / self._rig.drive])
        self.delay += self._rig.drift_ppm * 1e-6 * BLOCK
        whole, part = divmod(self.delay + self._rig.wobble_s * RATE * self.room.rng.normal(), 1)
        end, offsets = len(self._played) - int(whole), np.arange(-24, 25) - part
        if (late := self._played[end - BLOCK - 24 : end + 24]).any():
            late = np.convolve(late, np.sinc(offsets) * np.cos(np.pi * offsets / 50) ** 2, "valid")
            self._add(self.gain * np.fft.irfft(np.fft.rfft(late, RATE) * self._response), 0)
        now = (self.now + np.arange(BLOCK)) % len(self._ahead)
        level = 10 ** (-max(0, self._rig.louder_db - 6) / 20)  # As `facilitator check` would have it set.
        heard, self._ahead[now] = level * (self._ahead[now] + self._noise[now]), 0
        self.now, clipped = self.now + BLOCK, abs(heard).max() > 1
        return Block(heard.clip(-1, 1).astype(np.float32), played, self._playhead, 0.08, clipped=clipped)

    def _add(self, samples: np.ndarray, after: int) -> None:
        self._ahead[(self.now + after + np.arange(len(samples))) % len(self._ahead)] += samples


class SimulatedGame:
    def __init__(self, card: SimulatedCard, speaker: Speaker) -> None:
        self.card = card
        self._inbox: queue.SimpleQueue[Typed] = queue.SimpleQueue()
        self.room = LiveRoom(speaker, self._inbox, card=lambda _: card)
        self.room.prepare = lambda _: None  # Rendering takes no simulated time.
        self.loop = Loop(self.room, [self], "whisper", live=False)
        self.events: list[tuple[float, Event]] = []
        self.on: Callable[[Event], None] = lambda _: None

    def show(self, event: Event, t: float) -> None:
        self.events.append((self.card.seconds, event))
        self.on(event)

    def begin(
        self,
        game: str,
        *typed: str,
        aloud: bool = False,
        laid: Callable[[Table], None] | None = None,
        **options: object,
    ) -> None:
        """Unless `aloud`, the opening and these answers pass with the sound off."""
        table = lay_table(new_game(make_plan({"game": game, "players": PLAYERS, **options})), seed=0)
        if laid:
            laid(table)
        self.card.opened = self.card.first if aloud else Devices("simulated")
        self.loop.equipment = lambda: Equipment(screen=True, microphone=None)
        self.loop.begin(hosting(table))
        for words in typed:
            self.type(words)
        self.card.opened = self.card.first
        self.events.clear()

    @property
    def host(self) -> Any:
        return self.loop.host

    def type(self, words: str) -> None:
        self._inbox.put(Typed(words))
        while not isinstance(heard := self.loop.performer.room.listen(), Typed):
            self.loop.take(heard)
        self.loop.take(heard)

    def run(self, seconds: float) -> None:
        until = self.card.seconds + seconds
        while self.card.seconds < until and not self.host.over:
            self.loop.take(self.loop.performer.room.listen())

    def said(self, since: float = 0) -> list[str]:
        return [event.text for at, event in self.events if at >= since and isinstance(event, Said)]


@contextmanager
def simulated_game(card: SimulatedCard, speaker: Speaker) -> Iterator[SimulatedGame]:
    game = SimulatedGame(card, speaker)
    with closing(game.loop):
        yield game


def trimmed(samples: Samples) -> Samples:
    loud = np.flatnonzero(abs(samples) > 0.05 * abs(samples).max())
    return samples[loud[0] : loud[-1] + 1]
