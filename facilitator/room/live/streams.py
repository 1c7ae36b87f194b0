"""Opening PortAudio's streams, and their callbacks. Runs only in the driver's process."""

import queue
import time
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np
import sounddevice as sd

from facilitator.audio import Samples
from facilitator.room.live.convert import BlockResampler, Downmix
from facilitator.room.live.devices import Device
from facilitator.room.live.messages import BLOCK, BLOCK_S, BLOCKS_PER_S, Block, Progress
from facilitator.room.live.mixer import Mixer

LATENCY_S = 0.04
COMMON_RATES = (48_000, 44_100, 16_000)
MOST_AHEAD = 10
"""Blocks that a separate output stream may run ahead of the input before the oldest are forgotten."""


def find_devices(direction: str) -> list[Device]:
    """Those with channels in this direction, "input" or "output"."""
    listed = list(sd.query_devices())
    if not listed:
        return []
    usual, default = sd.default.hostapi, sd.default.device[direction]
    return [
        Device(
            index,
            " ".join(info["name"].split()),
            round(info["default_samplerate"]),
            info[f"max_{direction}_channels"],
            system=0 if info["hostapi"] == usual else 1 + info["hostapi"],
            default=index == default,
        )
        for index, info in enumerate(listed)
        if info[f"max_{direction}_channels"] > 0
    ]


@dataclass(frozen=True, eq=False)
class _Made:
    samples: Samples
    progress: Progress
    glitch: bool


@dataclass(frozen=True, eq=False)
class _Taken:
    samples: Samples
    time: float
    overflow: bool


class Streams:
    """One duplex stream where the devices can share it, or else whichever of the two will open."""

    def __init__(self, microphone: Device | None, speaker: Device | None, *, duplex: bool) -> None:
        self.mixer = Mixer(COMMON_RATES[0])
        self.latency = 0.0
        self._streams: list[Any] = []
        self._ahead: deque[_Made] = deque(maxlen=MOST_AHEAD)
        self._ready: queue.SimpleQueue[tuple[_Taken | None, _Made | None]] = queue.SimpleQueue()
        self._downmix, self._heard, self._played = Downmix(), BlockResampler(), BlockResampler()
        self._progress = Progress()
        self._taken_at: float | None = None
        if duplex and microphone and speaker and (microphone.rate, microphone.system) == (speaker.rate, speaker.system):
            layouts = product(_channels(microphone), _channels(speaker))
            if self._open(sd.Stream, (microphone.index, speaker.index), [speaker.rate], layouts, self._exchange):
                self.listening = self.speaking = True
                return
        self.listening = microphone is not None and self._open(
            sd.InputStream, microphone.index, _rates(microphone), _channels(microphone), self._take
        )
        self.speaking = speaker is not None and self._open(
            sd.OutputStream, speaker.index, _rates(speaker), _channels(speaker), self._make
        )

    def next_block(self) -> Block:
        taken, made = self._ready.get()
        if made:
            self._progress = made.progress
        played = self._played(made.samples) if made else np.zeros(BLOCK, np.float32)
        glitch = made is not None and made.glitch
        if taken is None:
            return Block(None, played, self._progress, glitch=glitch)
        lost = 0.0
        if taken.overflow and self._taken_at is not None:
            lost = max(BLOCK_S, taken.time - self._taken_at - BLOCK_S)
        self._taken_at = taken.time
        heard = self._heard(self._downmix(taken.samples))
        clipped = np.count_nonzero(abs(taken.samples) > 0.99) > 2
        return Block(heard, played, self._progress, lost, glitch or taken.overflow, bool(clipped))

    def _open(
        self, kind: Any, device: object, rates: Iterable[int], layouts: Iterable[object], callback: Callable[..., None]
    ) -> bool:
        for rate, channels in product(rates, layouts):
            if kind is not sd.InputStream:
                self.mixer = Mixer(rate)
            stream = None
            try:
                stream = kind(
                    device=device,
                    samplerate=rate,
                    channels=channels,
                    dtype="float32",
                    blocksize=rate // BLOCKS_PER_S,
                    latency=LATENCY_S,
                    callback=callback,
                    dither_off=True,
                )
                stream.start()
            except sd.PortAudioError:
                if stream is not None:
                    stream.close()
                continue
            self._streams.append(stream)
            self.latency += float(np.sum(stream.latency))
            return True
        return False

    def _exchange(self, heard: Samples, out: Samples, frames: int, _: object, status: Any) -> None:
        self._ready.put((_Taken(heard.copy(), time.monotonic(), status.input_overflow), self._mix(out, status)))

    def _take(self, heard: Samples, frames: int, _: object, status: Any) -> None:
        made = self._ahead.popleft() if self._ahead else None
        self._ready.put((_Taken(heard.copy(), time.monotonic(), status.input_overflow), made))

    def _make(self, out: Samples, frames: int, _: object, status: Any) -> None:
        made = self._mix(out, status)
        if self.listening:
            self._ahead.append(made)
        else:
            self._ready.put((None, made))

    def _mix(self, out: Samples, status: Any) -> _Made:
        samples, progress = self.mixer.mix(len(out))
        out[:] = samples[:, None]
        return _Made(samples, progress, bool(status))


def _rates(device: Device) -> list[int]:
    return list(dict.fromkeys([device.rate, *COMMON_RATES]))


def _channels(device: Device) -> list[int]:
    """Stereo first, since a microphone may be on the right channel only."""
    return list(dict.fromkeys([min(2, device.channels), 1, device.channels]))
