"""The sound effects, synthesised at whatever rate the speaker runs."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from facilitator.hearing.audio import Clip
from facilitator.speaking.speech import Effect

_Wave = NDArray[np.float64]
_Partials = Iterable[tuple[float, float]]
"""Hertz and amplitude."""

_HIGHEST = 0.47
"""The share of the sample rate above which a partial would alias or be filtered out."""
_CHIME = 3700
_C5, _E5, _G5, _C6 = 523.25, 659.26, 783.99, 1046.5


@lru_cache(maxsize=32)
def effect(which: Effect, rate: int) -> Clip:
    recipe, peak = _RECIPES[which]
    wave = recipe(rate)
    samples = (wave * peak / np.abs(wave).max()).astype(np.float32)
    samples.setflags(write=False)
    return Clip(samples, rate)


def _note(rate: int, partials: _Partials, seconds: float, decay: float, attack: float = 0.004) -> _Wave:
    """`decay` is how many times it falls by e. Both edges are smooth, since a click has every frequency in it."""
    t = np.arange(round(seconds * rate)) / rate
    wave = np.sum([level * np.sin(2 * np.pi * hz * t) for hz, level in partials if hz <= _HIGHEST * rate], axis=0)
    edges = np.clip(np.minimum(t / attack, (t[-1] - t) / (seconds / 8)), 0, 1)
    return np.asarray(wave * np.exp(-decay * t / seconds) * np.sin(edges * np.pi / 2) ** 2)


def _mix(rate: int, notes: Iterable[tuple[float, _Wave]]) -> _Wave:
    placed = [(round(start * rate), note) for start, note in notes]
    wave = np.zeros(max(start + len(note) for start, note in placed))
    for start, note in placed:
        wave[start : start + len(note)] += note
    return wave


def _glint(rate: int, hertz: float, seconds: float) -> _Wave:
    """The clock sounds while the referee listens, so it sits just above the 8 kHz at which hearing stops.

    A speaker that cannot go so high gets the highest pitch that it has.
    """
    top = min(hertz * 1.09, _HIGHEST * rate)
    return _note(rate, [(top / 1.09, 1), (top / 1.04, 0.5), (top, 0.3)], seconds, decay=4)


def _tick(rate: int) -> _Wave:
    return _glint(rate, 8500, 0.05)


def _warning(rate: int) -> _Wave:
    """Older ears and headset links stop short of the glint, so this once a soft chime above the vowels joins it."""
    glints = [(0.11 * n, _glint(rate, hertz, 0.16)) for n, hertz in enumerate((9400, 8950, 8500))]
    return _mix(rate, [*glints, *((0.11 * n, 0.3 * _note(rate, [(_CHIME, 1)], 0.08, decay=4)) for n in range(3))])


def _buzzer(rate: int) -> _Wave:
    # Two reeds slightly out of tune rasp as they beat. Laptops play only the overtones, so there are many.
    partials = [(pitch * n, n**-0.8 * np.exp(-n / 9)) for pitch in (185, 188.5) for n in range(1, 17)]
    return _note(rate, partials, 0.4, decay=0.2, attack=0.005)


def _wrench(rate: int) -> _Wave:
    """A spanner dropped on the floor: the overtones of a free bar, and two bounces."""
    bar = [(620 * ratio, level) for ratio, level in ((1, 1), (1.51, 0.4), (2.76, 0.7), (5.4, 0.3), (8.93, 0.1))]
    bounces = ((0, 1, 0.3), (0.17, 0.6, 0.25), (0.28, 0.4, 0.27))
    return _mix(rate, [(start, level * _note(rate, bar, seconds, 6, 0.001)) for start, level, seconds in bounces])


def _chips(rate: int) -> _Wave:
    clicks = ((0, 2300, 1), (0.07, 2750, 0.7), (0.12, 2450, 0.9), (0.19, 2900, 0.6), (0.23, 2600, 0.45))
    return _mix(
        rate,
        [
            (start, level * _note(rate, [(hertz * 0.47, 0.4), (hertz, 1), (hertz * 1.63, 0.6)], 0.05, 7, 0.0005))
            for start, hertz, level in clicks
        ],
    )


def _drum_roll(rate: int) -> _Wave:
    """A snare, swelling: each stroke is the skin's note under a rattle of unrelated pitches."""
    chance = np.random.default_rng(0)

    def stroke() -> _Wave:
        rattle = [(hertz, 0.12) for hertz in chance.uniform(900, 6500, 30)]
        return _note(rate, [(190, 1), (330, 0.5), *rattle], 0.09, decay=5, attack=0.001)

    return _mix(rate, [(0.045 * n, (0.3 + n / 26) * stroke()) for n in range(19)])


def _fanfare(rate: int) -> _Wave:
    def brass(pitch: float, seconds: float) -> _Wave:
        return _note(rate, [(pitch * n, n**-1.4) for n in range(1, 8)], seconds, decay=2, attack=0.02)

    run = [(0.12 * n, brass(pitch, 0.16)) for n, pitch in enumerate((_G5 / 2, _C5, _E5))]
    return _mix(rate, run + [(0.38, 0.5 * brass(pitch, 0.75)) for pitch in (_C5, _E5, _G5, _C6)])


_RECIPES: Mapping[Effect, tuple[Callable[[int], _Wave], float]] = {
    Effect.TICK: (_tick, 0.1),
    Effect.WARNING: (_warning, 0.15),
    Effect.BUZZER: (_buzzer, 0.6),
    Effect.WRENCH: (_wrench, 0.45),
    Effect.CHIPS: (_chips, 0.3),
    Effect.DRUM_ROLL: (_drum_roll, 0.45),
    Effect.FANFARE: (_fanfare, 0.45),
}
