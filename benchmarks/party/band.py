"""Made-up backing tracks and household noise, so that a fit does not learn the few real ones by heart."""

import numpy as np

from benchmarks.party.throat import wander
from facilitator.hearing.audio import RATE, Samples


def backing(rng: np.random.Generator, seconds: float) -> Samples:
    """A bass, chords, a tune and drums, any of which may be missing."""
    size, beat, key = round(seconds * RATE), round(RATE * rng.uniform(0.17, 0.4)), rng.uniform(45, 90)
    mix = np.zeros(size)
    for octave, beats in ((0, 2), (1, 4), (2, 4), (2, rng.integers(1, 9)), (rng.integers(2, 4), rng.integers(1, 3))):
        time = np.arange(beats * beat) / RATE
        swell = np.minimum(time / rng.uniform(0.004, 0.08), 1) * np.exp(-time * rng.uniform(0, 7))
        bent = time + rng.choice([0, 3e-4]) * np.sin(2 * np.pi * 5.5 * time)
        partials = rng.random(10) / np.arange(1, 11) ** rng.uniform(0.3, 2)
        notes = [np.zeros(len(time))]
        for hertz in key * 2 ** (octave + np.array([0, 2, 4, 7, 9]) / 12):
            tones = (p * np.sin(2 * np.pi * n * hertz * bent) for n, p in enumerate(partials, 1) if n * hertz < 7500)
            notes.append(swell * sum(tones))
        part = np.array(notes)[rng.integers(len(notes), size=size // len(time) + 1)].ravel()[:size]
        mix += part / (part.std() + 1e-9) * rng.random() ** 2
    drums = np.array([np.pad(_knock(rng), (0, beat))[:beat] * rng.random() for _ in range(4)])
    mix += np.resize(drums[rng.integers(4, size=8)], size) * rng.uniform(0, 3)
    return np.asarray(mix / mix.std(), np.float32)


def household(rng: np.random.Generator, seconds: float) -> Samples:
    """A rumble or a hiss, with knocks, clinks and beeps."""
    size = round(seconds * RATE)
    noise = np.fft.irfft(np.fft.rfft(rng.normal(size=size)) / (np.fft.rfftfreq(size, 1 / RATE) + 60) ** rng.random())
    noise *= np.exp(rng.uniform(0, 0.4) * wander(rng, size, RATE)) / noise.std()
    for at in rng.integers(size - RATE, size=round(seconds * rng.uniform(0, 1.5))):
        sound = _knock(rng) if rng.random() < 0.5 else _ring(rng)
        noise[at : at + len(sound)] += sound * 10 ** rng.uniform(0, 1.3)
    return np.asarray(noise / noise.std(), np.float32)


def _knock(rng: np.random.Generator) -> Samples:
    time = np.arange(RATE // 4) / RATE
    thud = np.convolve(rng.normal(size=len(time)), np.hanning(2 + round(2 ** rng.uniform(0, 7))), "same")
    return thud / thud.std() * np.exp(-time * rng.uniform(12, 90))


def _ring(rng: np.random.Generator) -> Samples:
    time = np.arange(round(RATE * rng.uniform(0.08, 0.5))) / RATE
    tones = np.sin(2 * np.pi * 2 ** rng.uniform(8.8, 12.7, (rng.integers(1, 4), 1)) * time).sum(axis=0)
    return tones * np.exp(-time * rng.uniform(0, 40)) * np.minimum(time[::-1] / 0.01, 1)
