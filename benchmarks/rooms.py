"""Simulated rooms: dry speech as a microphone in the middle of a table would hear it.

A seat's impulse response is a direct path, a few early reflections and a noise tail that dies faster at high
frequencies. The background is recorded noise if some is given, or else a synthetic hum with clinking dishes.
"""

import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soundfile
import soxr

from facilitator.hearing.audio import RATE, Samples

SPEECH_LEVEL = 0.05
SUFFIXES = (".wav", ".flac", ".ogg", ".mp3")


@dataclass(frozen=True)
class Condition:
    reverberation: float
    """Seconds for an echo to fall by 60 dB; 0 for none."""
    snr: float
    """dB by which speech is louder than the background."""
    rival: float | None = None
    """dB by which speech is louder than a second talker, if there is one."""
    music: float | None = None
    """dB by which speech is louder than the music, if any is playing."""
    headset: bool = False
    """Sampled at 8 kHz on the way, as by Bluetooth."""


CONDITIONS = {
    "clean": Condition(0.0, 45),
    "table": Condition(0.45, 15),
    "noisy": Condition(0.45, 5),
    "overlap": Condition(0.45, 15, rival=10),
    "music": Condition(0.45, 15, music=10),
    "headset": Condition(0.2, 25, headset=True),
}


def read(path: Path) -> Samples:
    samples, rate = soundfile.read(path, dtype="float32", always_2d=True)
    return np.asarray(soxr.resample(samples.mean(axis=1), rate, RATE), np.float32)


def audio_files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.suffix.lower() in SUFFIXES)


def songs_in(folder: Path) -> list[Samples]:
    return [read(file) for file in audio_files(folder / "music")]


def synthetic(text: str, voice: str) -> Samples:
    """In one of flite's voices."""
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run(["flite", "-voice", voice, "-t", text, "-o", file := Path(scratch, "clip.wav")], check=True)
        return read(file)


def at_speech_level(samples: Samples) -> Samples:
    """Scaled by the frames within 20 dB of the loudest, so that pauses do not count."""
    power = np.square(np.pad(samples, (0, -len(samples) % 400))).reshape(-1, 400).mean(axis=1)
    active = power[power >= power.max() / 100].mean()
    return np.asarray(samples * SPEECH_LEVEL / np.sqrt(active + 1e-12), np.float32)


def shifted(samples: Samples, factor: float) -> Samples:
    """A put-on voice: pitch, formants and pace all raised by `factor`."""
    return np.asarray(soxr.resample(samples, RATE * factor, RATE), np.float32)


class Room:
    def __init__(
        self,
        condition: Condition,
        seed: int = 0,
        noise: Samples | None = None,
        rivals: Sequence[Samples] = (),
        songs: Sequence[Samples] = (),
    ) -> None:
        """`rivals` is talk for a second talker to draw on, and `songs` the music, where the condition has them."""
        self.condition = condition
        self.rng = np.random.default_rng(seed)
        self._seats = [self._response() for _ in range(8)]
        noise = self._dining_room() if noise is None else noise
        self._noise = noise * SPEECH_LEVEL / noise.std() * 10 ** (-condition.snr / 20)
        self._rivals = rivals
        self._music = None
        if condition.music is not None and songs:
            music = np.concatenate([(wet := self.voice(song, 7)) / wet.std() for song in songs])
            self._music = music * SPEECH_LEVEL * 10 ** (-condition.music / 20)

    def quiet(self, seconds: float) -> Samples:
        """The background alone."""
        noise = self._excerpt(self._noise, round(seconds * RATE))
        return noise if self._music is None else noise + self._excerpt(self._music, len(noise))

    def voice(self, samples: Samples, seat: int) -> Samples:
        """One talker alone, at the same length, for mixing."""
        response = self._seats[seat % len(self._seats)]
        size = 1 << (len(samples) + len(response)).bit_length()
        wet = np.fft.irfft(np.fft.rfft(at_speech_level(samples), size) * np.fft.rfft(response, size))
        return np.asarray(wet[: len(samples)] * 10 ** (self.rng.uniform(-3, 3) / 20), np.float32)

    def spoken(self, samples: Samples, seat: int = 0, before: float = 0.0, after: float = 0.0) -> Samples:
        """A talker with everything else in the room, and seconds of the room before and after."""
        mix = self.voice(np.pad(samples, (round(before * RATE), round(after * RATE))), seat)
        if self.condition.rival is not None and self._rivals:
            talk = self._excerpt(self._rivals[self.rng.integers(len(self._rivals))], len(mix))
            mix += self.voice(talk, seat + 1) * 10 ** (-self.condition.rival / 20)
        mix += self.quiet(len(mix) / RATE)
        if self.condition.headset:
            mix = soxr.resample(soxr.resample(mix, RATE, 8000), 8000, RATE)
        return np.asarray(np.clip(mix, -1, 1), np.float32)

    def _excerpt(self, samples: Samples, size: int) -> Samples:
        return np.asarray(samples.take(np.arange(size) + self.rng.integers(len(samples)), mode="wrap"), np.float32)

    def _response(self) -> Samples:
        seconds = self.condition.reverberation
        if not seconds:
            return np.ones(1, np.float32)
        time = np.arange(round(seconds * RATE)) / RATE
        hiss = self.rng.normal(size=len(time))
        low = np.convolve(hiss, np.ones(4) / 4, "same")
        tail = (low * 1000 ** (-time / seconds) + (hiss - low) * 1000 ** (-time / (0.6 * seconds))) * (time > 0.008)
        response = tail / np.linalg.norm(tail) * self.rng.uniform(0.6, 1.0)
        response[self.rng.integers(20, 240, 4)] += self.rng.uniform(0.15, 0.4, 4)
        response[0] = 1
        return np.asarray(response / np.linalg.norm(response), np.float32)

    def _dining_room(self) -> Samples:
        size = 30 * RATE
        hertz = np.fft.rfftfreq(size, 1 / RATE)
        noise = np.fft.irfft(np.fft.rfft(self.rng.normal(size=size)) / np.sqrt(hertz + 80))
        noise /= noise.std()
        time = np.arange(RATE // 4) / RATE
        for at in self.rng.integers(0, size - len(time), 40):
            ring = np.sin(2 * np.pi * self.rng.uniform(1500, 6500, (3, 1)) * time).sum(axis=0)
            noise[at : at + len(time)] += ring * np.exp(-time * self.rng.uniform(20, 60)) * self.rng.uniform(0.5, 4)
        return np.asarray(noise, np.float32)
