"""Put-on voices, laughs and singing, made from plain speech with a vocoder, since real ones are few."""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from benchmarks.rooms import shifted
from facilitator.hearing.audio import RATE, Samples

WINDOW, HOP = 512, 128
HERTZ = np.fft.rfftfreq(WINDOW, 1 / RATE)
STEPS_A_SECOND = RATE // HOP
_TAPER = np.hanning(WINDOW).astype(np.float32)

Track = NDArray[np.floating]
"""A value, or a row of them, for each hop."""


@dataclass(frozen=True)
class Manner:
    pitch: float
    formants: float
    """Factors."""
    tilt: float
    """dB an octave: a raised voice is brighter."""
    melody: float
    """How far the pitch wanders from the speaker's own, in octaves."""
    breath: float
    """1 is a whisper."""

    @classmethod
    def any(cls, rng: np.random.Generator) -> "Manner":
        breath = rng.choice([0, 0.25, 1], p=[0.72, 0.2, 0.08])
        return cls(2 ** rng.uniform(-0.3, 0.8), rng.uniform(0.93, 1.1), rng.uniform(-2, 3), rng.uniform(0, 0.2), breath)

    def own(self, rng: np.random.Generator) -> "Manner":
        """One player's go at it."""
        pitch, formants = self.pitch * 2 ** rng.normal(0, 0.18), self.formants + rng.normal(0, 0.03)
        return Manner(pitch, formants, self.tilt + rng.normal(0, 1), self.melody, self.breath)


def put_on(speech: Samples, manner: Manner, rng: np.random.Generator) -> Samples:
    tilt = (np.maximum(HERTZ, 300) / 1000) ** (manner.tilt / 6)
    if not manner.breath and manner.pitch < 1.35:
        # A small change keeps the speaker's own vocal folds, which no vocoder matches.
        spectra = _spectra(shifted(speech, manner.pitch))
        shapes = _shapes(spectra)
        return _sound(spectra / shapes * _warped(shapes, manner.formants / manner.pitch) * tilt)
    spectra = _spectra(speech)
    pitch, voiced = _pitch(spectra)
    pitch = pitch * manner.pitch * 2 ** (manner.melody * wander(rng, len(pitch), 60))
    shapes = _warped(_shapes(spectra), manner.formants) * tilt
    return _voiced(shapes, pitch, np.where(voiced, manner.breath, 1), rng)


def sung(speech: Samples, rng: np.random.Generator) -> Samples:
    """With its vowels drawn out on the notes of a scale."""
    spectra = _spectra(speech)
    _, voiced = _pitch(spectra)
    held = np.repeat(np.arange(len(voiced)), np.where(voiced, rng.integers(1, 5), 1))
    notes = np.repeat(rng.choice([0, 2, 4, 5, 7, 9, 12], len(held)), rng.integers(20, 70, len(held)))[: len(held)]
    vibrato = rng.uniform(0, 0.5) * np.sin(np.arange(len(held)) * 2 * np.pi * rng.uniform(4.5, 6.5) / STEPS_A_SECOND)
    semitones = np.convolve(notes, np.ones(7) / 7, "same") + vibrato + 0.3 * wander(rng, len(held), 20)
    pitch = rng.uniform(110, 330) * 2 ** (semitones / 12)
    return _voiced(_shapes(spectra)[held], pitch, np.where(voiced[held], rng.uniform(0, 0.2), 1), rng)


def laugh(speech: Samples, rng: np.random.Generator) -> Samples:
    """One of the speaker's vowels, in breathy bursts that fall in pitch and die away."""
    spectra = _spectra(speech)
    loud = np.argsort(abs(spectra[:, 12:]).sum(axis=1))[-len(spectra) // 5 :]
    time = np.arange(round(rng.uniform(0.6, 2.2) * STEPS_A_SECOND)) / STEPS_A_SECOND
    bursts = np.cumsum(rng.uniform(3.5, 8) * (1 + 0.15 * wander(rng, len(time), 30))) / STEPS_A_SECOND
    count, within = bursts.astype(int), bursts % 1
    vowel = np.sin(np.pi * np.minimum(within / rng.uniform(0.35, 0.95), 1)).clip(0) ** rng.uniform(0.5, 2)
    gain = (vowel + rng.uniform(0.03, 0.35)) * rng.uniform(0.5, 1, 40)[count] * np.exp(-time * rng.uniform(0, 1.1))
    octaves = rng.uniform(-0.5, 0.15) * time + rng.normal(0, 0.1, 40)[count] + rng.uniform(-0.4, 0.2) * within
    pitch = 2 ** (rng.uniform(6.8, 9.3) + octaves + rng.uniform(0, 0.12) * wander(rng, len(time), 3))
    shapes = _shapes(spectra[rng.choice(loud, 2)])
    blend = (0.5 + 0.3 * wander(rng, len(time), 25)).clip(0, 1)[:, None]
    shapes = _warped(shapes[0] ** blend * shapes[1] ** (1 - blend), rng.uniform(0.95, 1.2))
    return _voiced(shapes * gain[:, None], pitch, np.maximum(1 - vowel, rng.random() ** 2), rng)


def usual_pitch(speech: Samples) -> float:
    pitch, voiced = _pitch(_spectra(speech))
    return float(np.median(pitch[voiced]))


def wander(rng: np.random.Generator, length: int, every: int) -> Track:
    return np.interp(np.arange(length) / every, np.arange(length // every + 2), rng.normal(size=length // every + 2))


def _spectra(samples: Samples) -> Track:
    return np.fft.rfft(sliding_window_view(np.pad(samples, WINDOW // 2), WINDOW)[::HOP] * _TAPER)


def _sound(spectra: Track) -> Samples:
    pieces = (np.fft.irfft(spectra) * _TAPER).reshape(len(spectra), -1, HOP)
    overlap = WINDOW // HOP
    hops = sum(np.pad(pieces[:, n], ((n, overlap - n), (0, 0))) for n in range(overlap))
    return np.asarray(hops.ravel()[WINDOW // 2 : -WINDOW // 2], np.float32)


def _shapes(spectra: Track) -> Track:
    """The spectra less their harmonics."""
    cepstra = np.fft.irfft(np.log(abs(spectra) + 1e-5))
    cepstra[:, 28:-27] = 0
    return np.exp(np.fft.rfft(cepstra).real)


def _warped(shapes: Track, factor: float) -> Track:
    return shapes[:, np.minimum(np.rint(np.arange(len(HERTZ)) / factor).astype(int), len(HERTZ) - 1)]


def _pitch(spectra: Track) -> tuple[Track, NDArray[np.bool_]]:
    shortest = RATE // 450
    correlations = np.fft.irfft(abs(spectra) ** 1.4 * (HERTZ < 2000))
    periods = correlations[:, shortest : RATE // 75]
    steadied = np.median(sliding_window_view(np.pad(periods.argmax(axis=1), 4, "edge"), 9), axis=1)
    return RATE / (shortest + steadied), periods.max(axis=1) > 0.25 * correlations[:, 0]


def _voiced(shapes: Track, pitch: Track, breath: Track, rng: np.random.Generator) -> Samples:
    hertz = np.interp(np.arange(len(pitch) * HOP) / HOP, np.arange(len(pitch)), pitch)
    pulses = np.diff(np.cumsum(hertz / RATE) % 1, prepend=0)
    buzz, hiss = (_spectra(each.astype(np.float32))[: len(pitch)] for each in (pulses, rng.normal(size=len(hertz))))
    breath = np.maximum(breath[:, None], HERTZ / 12_000)
    return _sound(shapes * (buzz / pulses.std() * (1 - breath) + hiss * breath))
