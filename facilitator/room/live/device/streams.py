"""Opening PortAudio's streams, and their callbacks. Runs only in the driver's process."""

import math
import queue
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from typing import Any

import numpy as np
import sounddevice as sd

from facilitator.hearing.audio import Samples
from facilitator.room.live.device.choice import Device, with_whole_names
from facilitator.room.live.device.convert import BlockResampler, Downmix, LivePair, Losses, Microphones
from facilitator.room.live.device.messages import BLOCK, BLOCK_S, BLOCKS_PER_S, Block, Playhead
from facilitator.room.live.device.mixer import Mixer
from facilitator.room.live.device.pairing import Pairing

PERIODS = 2
"""The latency that is asked for, in calls of a stream's callback. ALSA gives no less."""
ECHO_S = 1.0
STALL_S = 0.25
"""No device leaves so long between two calls. A sound server does not always flag it."""
COMMON_RATES = (48_000, 44_100, 16_000)
CLAIMED_CHANNELS, SERVER_RATE = 32, 48_000
"""A sound server claims at least so many, whatever is behind it. It takes any rate, and this is the cheapest."""


def find_devices(direction: str) -> list[Device]:
    """Those with channels in this direction, "input" or "output"."""
    listed = list(sd.query_devices())
    if not listed:
        return []
    usual, default = sd.default.hostapi, sd.default.device[direction]
    devices = [
        Device(
            index,
            " ".join(info["name"].split()),
            round(info["default_samplerate"]) if info[f"max_{direction}_channels"] < CLAIMED_CHANNELS else SERVER_RATE,
            info[f"max_{direction}_channels"],
            system=0 if info["hostapi"] == usual else 1 + info["hostapi"],
            default=index == default,
            latency=info[f"default_low_{direction}_latency"],
            raw="WASAPI" in sd.query_hostapis(info["hostapi"])["name"],
        )
        for index, info in enumerate(listed)
        if info[f"max_{direction}_channels"] > 0
    ]
    return with_whole_names(devices)


@dataclass(frozen=True, eq=False)
class _Made:
    samples: Samples
    progress: Playhead
    glitch: bool

    def then(self, later: "_Made") -> "_Made":
        progress = replace(later.progress, masks=self.progress.masks or later.progress.masks)
        return replace(later, samples=np.concatenate([self.samples, later.samples]), progress=progress)


@dataclass(frozen=True, eq=False)
class _Taken:
    samples: Samples
    time: float
    overflow: bool

    def then(self, later: "_Taken") -> "_Taken":
        return replace(later, samples=np.concatenate([self.samples, later.samples]))


class Streams:
    """One duplex stream while the devices can share it, or else whichever of the two will open.

    The duplex stream works in half blocks, which halves the card's delay. Its first trouble ends that for good.
    """

    def __init__(self, microphone: Device | None, speaker: Device | None, raw: Device | None, *, duplex: bool) -> None:
        """`raw` is a better way to the same microphone, which is tried first."""
        self.mixer = Mixer(COMMON_RATES[0])
        self.listening = self.speaking = self._shared = False
        self._microphone, self._speaker, self._raw = microphone, speaker, raw
        self._streams: list[Any] = []
        self._latency, self._called = 0.0, math.inf
        self._ahead: Pairing[_Made] = Pairing()
        self._ready: queue.SimpleQueue[tuple[_Taken | None, _Made | None]] = queue.SimpleQueue()
        self._downmix, self._heard, self._played = Downmix(), BlockResampler(), BlockResampler()
        self._progress = Playhead()
        self._losses, self._pair = Losses(), LivePair()
        self._microphones, self._played_at = Microphones(), -ECHO_S
        alike = microphone and speaker and (microphone.rate, microphone.system) == (speaker.rate, speaker.system)
        if duplex and microphone and speaker and alike and speaker.rate % (2 * BLOCKS_PER_S) == 0:
            layouts = product(_inputs(microphone), _channels(speaker))
            kind = partial(sd.Stream, finished_callback=self._give_up)
            self._shared = self._open(kind, [microphone, speaker], [speaker.rate], layouts, self._exchange, parts=2)
            self.listening = self.speaking = self._shared
        if not self._shared:
            self._open_apart(_rates(speaker) if speaker else [])

    def blocks(self) -> list[Block]:
        """All that are ready, and at least one."""
        blocks = [self._next_block()]
        while self._ready.qsize() >= (2 if self._shared else 1):
            blocks.append(self._next_block())
        return blocks

    def _next_block(self) -> Block:
        taken, made = self._ready.get()
        if self._shared and taken and made:
            then_taken, then_made = self._ready.get()
            taken, made = then_taken and taken.then(then_taken), then_made and made.then(then_made)
        if parted := self._shared and not taken:
            self._part()
            taken, made = self._ready.get()
        if made:
            self._progress = made.progress
        played = self._played(made.samples) if made else np.zeros(BLOCK, np.float32)
        latency = max(0, self._latency - len(self._ahead) * BLOCK_S)
        if taken is None:
            return Block(None, played, self._progress, latency)
        lost = self._losses.before(taken.time, suspected=taken.overflow or parted)
        samples = np.where(np.isfinite(taken.samples), taken.samples, np.float32(0))
        pair = self._pair(samples)
        heard = np.clip(self._heard(self._downmix(pair)), -1, 1)  # Core Audio goes past full scale.
        clipped = bool(np.count_nonzero(abs(pair) > 0.99) > 2)
        glitch = parted or bool(lost) or (made.glitch if made else self.speaking)
        self._played_at = self._progress.at if played.any() else self._played_at
        channels = self._microphones(samples, playing=self._progress.at - self._played_at < ECHO_S)
        return Block(heard, played, self._progress, latency, lost, glitch, clipped, channels)

    def _part(self) -> None:
        """A duplex stream reads no faster than it writes, so on a sound server each stall would leave the
        microphone that much later for good. A stream of its own catches up."""
        self._streams.pop().close()
        self._shared, self._latency, self._ready = False, 0.0, queue.SimpleQueue()
        self._open_apart([self.mixer.rate])
        if not (self.listening and self.speaking):
            raise sd.PortAudioError("The devices could not be opened again.")

    def _open_apart(self, speaker_rates: list[int]) -> None:
        # The microphone first: a Bluetooth headset changes its mode when that opens.
        kinds = (_raw_input, self._raw), (sd.InputStream, self._microphone)
        self.listening = any(
            self._open(kind, [device], _rates(device), _inputs(device), self._take) for kind, device in kinds if device
        )
        if device := self._speaker:
            self.speaking = self._open(sd.OutputStream, [device], speaker_rates, _channels(device), self._make)

    def _open(
        self,
        kind: Any,
        devices: list[Device],
        rates: list[int],
        layouts: Iterable[object],
        callback: Callable[..., None],
        parts: int = 1,
    ) -> bool:
        """The callback gets each block in so many `parts`."""
        source, sink, calls_a_second = devices[0], devices[-1], parts * BLOCKS_PER_S
        latency = PERIODS / calls_a_second
        for rate, channels in product(rates, layouts):
            if callback != self._take and rate != self.mixer.rate:
                self.mixer = Mixer(rate)
            stream = None
            try:
                stream = kind(
                    device=(source.index, sink.index),
                    samplerate=rate,
                    channels=channels,
                    dtype="float32",
                    blocksize=rate // calls_a_second,
                    latency=(max(latency, source.latency), max(latency, sink.latency)),
                    callback=callback,
                    dither_off=True,
                )
                stream.start()
            except sd.PortAudioError:
                if stream is not None:
                    stream.close()
                continue
            self._streams.append(stream)
            self._latency += float(np.sum(stream.latency))
            return True
        return False

    def _exchange(self, heard: Samples, out: Samples, frames: int, _: object, status: Any) -> None:
        before, self._called = self._called, time.monotonic()
        if status or self._called - before > STALL_S:
            self._give_up()
        self._ready.put((_Taken(heard.copy(), self._called, overflow=False), self._mix(out, status)))

    def _give_up(self) -> None:
        """On the duplex stream, which has glitched, stalled, or died as ALSA's can in a stall."""
        self._ready.put((None, None))

    def _take(self, heard: Samples, frames: int, _: object, status: Any) -> None:
        made, slipped = self._ahead.take(overflow=status.input_overflow)
        made = replace(made, glitch=True) if made and slipped else made
        self._ready.put((_Taken(heard.copy(), time.monotonic(), status.input_overflow), made))

    def _make(self, out: Samples, frames: int, _: object, status: Any) -> None:
        made = self._mix(out, status)
        if self.listening:
            self._ahead.put(made)
        else:
            self._ready.put((None, made))

    def _mix(self, out: Samples, status: Any) -> _Made:
        samples, progress = self.mixer.mix(len(out))
        out[:] = samples[:, None]
        return _Made(samples, progress, bool(status))


def _raw_input(**options: Any) -> Any:
    settings = sd.WasapiSettings(auto_convert=True)
    settings._streaminfo.streamOption = sd._lib.eStreamOptionRaw  # sounddevice has no argument for it.
    return sd.InputStream(extra_settings=settings, **options)


def _rates(device: Device) -> list[int]:
    return list(dict.fromkeys([device.rate, *COMMON_RATES]))


def _inputs(device: Device) -> list[int]:
    """Every microphone of an array, and every socket of an interface."""
    return list(dict.fromkeys([device.channels] * (device.channels < CLAIMED_CHANNELS) + _channels(device)))


def _channels(device: Device) -> list[int]:
    """Stereo first, since a microphone may be on the right channel only."""
    return list(dict.fromkeys([min(2, device.channels), 1, device.channels]))
