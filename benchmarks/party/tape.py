"""A recording being mixed, and the truth about each of its frames."""

import numpy as np
import soxr

from benchmarks.microphones import DiningRoom, Sounds
from benchmarks.party.stock import Stock, excerpt
from benchmarks.rooms import SPEECH_LEVEL, shifted
from facilitator.hearing.activity import Kind
from facilitator.hearing.audio import FRAME, RATE, Samples

NOBODY = -1
HANGS = {Kind.TALK: 3, Kind.LAUGHTER: 5}
"""Frames for which a sound is taken to go on, so that the gaps between its syllables are part of it."""


class Tape:
    def __init__(self, room: DiningRoom, microphones: int, seconds: float, rng: np.random.Generator) -> None:
        frames = int(seconds * RATE) // FRAME
        self._room, self._rng = room, rng
        self.sounds: Sounds = np.zeros((frames * FRAME, microphones), np.float32)
        self.kinds = np.full(frames, Kind.NOTHING)
        self.mouths = np.full(frames, NOBODY)
        """The seat of whoever is heard; of the first to be added, where several are."""

    def add(self, dry: Samples, at: float, seat: int, kind: Kind, gain: float = 0, *, echo: bool = True) -> float:
        """Someone at the table makes this sound, `gain` dB above the usual. Returns when it was last audible."""
        first = round(at * RATE / FRAME)
        wet = self._room.voice(np.pad(dry, (0, RATE // 4)), seat) if echo else dry[:, None]
        span = self.sounds[first * FRAME :][: len(wet)]
        span += wet[: len(span)] * np.float32(10 ** (gain / 20))
        power = np.square(dry[: len(dry) // FRAME * FRAME]).reshape(-1, FRAME).mean(axis=1)
        floor, top = np.quantile(power, [0.1, 0.9])
        loud = power > np.clip(4 * floor, top / 400, top / 40)
        frames = first + np.flatnonzero(np.convolve(loud, np.ones(1 + HANGS[kind])))
        free = frames[frames < len(self.kinds)]
        free = free[self.mouths[free] == NOBODY]
        self.kinds[free], self.mouths[free] = kind, seat
        return (frames[-1] if len(frames) else first) * FRAME / RATE

    def behind(self, sound: Samples, below: float, start: float = 0, *, music: bool = False) -> None:
        """From across the room until the tape ends, so many dB below the talkers."""
        first = round(start * RATE / FRAME)
        looped = excerpt(sound, min(len(sound), len(self.sounds)) / RATE, self._rng)
        wet, span = self._room.from_afar(looped, SPEECH_LEVEL * 10 ** (-below / 20)), self.sounds[first * FRAME :]
        span += np.resize(wet, span.shape)
        if music:
            self.kinds[first:][self.mouths[first:] == NOBODY] = Kind.MUSIC

    def chatter(self, stock: Stock, below: float) -> None:
        """People who are not playing."""
        for _ in range(self._rng.integers(1, 4)):
            self.behind(stock.speakers[self._rng.integers(len(stock.speakers))].speech[: 30 * RATE], below + 2)

    def strays(self, stock: Stock, every: float) -> None:
        """Soft squeaks, scrapes and scraps of voice from elsewhere, about so many seconds apart."""
        rng = self._rng
        for at in rng.integers(len(self.sounds), size=rng.poisson(len(self.sounds) / RATE / every)):
            source = (stock.speakers[rng.integers(len(stock.speakers))].speech, *stock.laughs)
            source = source[rng.integers(len(source)) if rng.random() < 0.4 else 0]
            scrap = shifted(excerpt(source, 3, rng), 2 ** rng.uniform(-0.7, 1.5))[:: rng.choice([1, -1])]
            scrap = np.pad(excerpt(scrap, rng.uniform(0.2, 0.9), rng), (0, RATE // 4))
            wet = self._room.from_afar(scrap, SPEECH_LEVEL * 10 ** (-rng.uniform(12, 21) / 20))
            self.sounds[at : at + len(wet)] += wet[: len(self.sounds) - at]

    def recorded(self) -> Sounds:
        """Through some microphone, or a headset's narrow band."""
        rng = self._rng
        gains = 10 ** (rng.normal(0, 2.5, 7) / 20)
        hertz = np.fft.rfftfreq(32, 1 / RATE)
        taps = np.fft.fftshift(np.fft.irfft(np.interp(hertz, (0, 250, 500, 1000, 2000, 4000, 8000), gains)))
        taps = (taps * np.hanning(32) * 10 ** rng.uniform(-1, 0.3)).astype(np.float32)
        sounds = np.column_stack([np.convolve(channel, taps, "same") for channel in self.sounds.T])
        if rng.random() < 0.06:
            sounds = soxr.resample(soxr.resample(sounds, RATE, 8000), 8000, RATE)
        return np.clip(sounds, -1, 1)
