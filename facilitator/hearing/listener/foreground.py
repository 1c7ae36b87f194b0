"""Tells the talker at the table from what goes on behind them, by level.

Neighbours and singers are speech to the detector, so they would draw an answer out for ever and lend it their words.
"""

from collections import deque
from dataclasses import dataclass, field
from enum import IntEnum
from statistics import median

import numpy as np

from facilitator.hearing.audio import FRAME, FRAME_S, RATE, Samples

_BAND = slice(150 * FRAME // RATE, 4000 * FRAME // RATE)
"""FFT bins: above a song's bass, below the ring of crockery."""
_TAPER = np.sqrt(np.hanning(FRAME))
_SMOOTHING = 3
"""Frames."""
_MEMORY_S, _BACKDROP_S = 12.0, 4.0
"""How long levels are kept, and how far before a burst its backdrop is judged."""
_EDGE_S = 0.2
"""A word's opening consonants, or its echo, which belong to neither it nor its backdrop."""
_CORE_DB = 6.0
"""A burst begins this far below its peak."""
_TOP, _FLOOR = 92, 40
"""The percentiles of the levels that count as the backdrop's top and the room's floor."""
_CLEAR_DB, _FAR_DB = 5.0, 8.0
"""How far a burst must rise above the top to be cut out; and to be more than a stressed word."""
_GATE_DB, _UNDER_PEAK_DB = (1.0, 4.0), 7.0
"""Talk goes on while it is above the gate: this far under its peak, but within this range above the top."""
_GAP_S = 0.1
"""Time under the gate that parts one word from the next."""
_SIMILAR_DB = 7.0
"""Sound within this of the top is more of the backdrop."""
_LEAD_S, _TRAIL_S = 0.7, 0.15
"""How much of it, before a burst and after, suggests another talker."""
_DISTANT_DB = ((1, 3), (10.0, 7.0))
"""With so many answers heard, talk this far below the usual one is not the table's."""
_DROWNED_DB = 7.0
"""Nobody who means to be heard stays this near the room's floor."""
_CONSTANT_S = 3.0
"""Sound at one level for this much of the memory goes on all the time."""
_PLAYER_DB = (11.0, 6.5)
"""A player's voice peaks this far above the room's floor, or its top. A singer's does not, since the band is there."""


class Apart(IntEnum):
    """How sure it is that the softer talk before a burst was someone else's."""

    NO = 0
    """It may be one sentence: "not SEVEN"."""
    PERHAPS = 1
    LIKELY = 2


@dataclass(frozen=True)
class Standout:
    """Talk that stands out from its backdrop."""

    start: float
    end: float
    apart: Apart = field(compare=False)


class Foreground:
    """It goes by frames heard and not by the tape, so that what is known of the room outlasts a splice."""

    def __init__(self) -> None:
        self._powers: deque[float] = deque(maxlen=_SMOOTHING)
        self._levels = np.zeros(0)
        self._speech = np.zeros(0, bool)
        self._answers: deque[float] = deque(maxlen=12)

    def hear(self, frame: Samples, speech: bool) -> float:
        """The level of the last few frames, in dB."""
        self._powers.append(float(np.square(abs(np.fft.rfft(frame * _TAPER)[_BAND])).sum()))
        level = 10 * float(np.log10(sum(self._powers) / len(self._powers) + 1e-9))
        self._levels = np.append(self._levels[-_frames(_MEMORY_S) :], level)
        self._speech = np.append(self._speech[-_frames(_MEMORY_S) :], speech)
        return level

    def splice(self) -> None:
        self._powers.clear()

    def burst(self, since: float, now: float) -> Standout | None:
        """What stands out of the talk that began at `since`."""
        levels, edge = self._levels, _frames(_EDGE_S)
        onset = max(len(levels) - max(_frames(now - since), 1), 0)
        peak = levels[onset:].max()
        rise = max(onset + int(np.argmax(levels[onset:] > peak - _CORE_DB)) - edge, 0)
        before = slice(max(rise - _frames(_BACKDROP_S), 0), rise)
        if rise < edge or peak - (top := np.percentile(levels[before], _TOP)) < _CLEAR_DB:
            return None
        gate = float(np.clip(peak - _UNDER_PEAK_DB, top + _GATE_DB[0], top + _GATE_DB[1]))
        # A backdrop that swings widely will pass the gate now and then, so after a gap it takes more.
        again = min(peak - _CLEAR_DB, 2 * top - np.median(levels[before]))
        loud = rise + np.flatnonzero(levels[rise:] > gate)
        runs = np.split(loud, np.flatnonzero(np.diff(loud) > _frames(_GAP_S)) + 1)
        loud = np.concatenate([run for run in runs if levels[run].max() >= again])
        similar = levels > top - _SIMILAR_DB
        lead = (rise - before.start - int(np.argmax(similar[before]))) * FRAME_S
        after = slice(loud[-1] + edge, None)
        trail, music = (each[after].sum() * FRAME_S >= _TRAIL_S for each in (similar, similar & ~self._speech))
        if music or (lead >= _LEAD_S and (trail or peak - top >= _FAR_DB)):
            apart = Apart.LIKELY
        else:
            apart = Apart.PERHAPS if lead >= _LEAD_S else Apart.NO
        start, end = now - (len(levels) - np.array([loud[0], loud[-1] + 1])) * FRAME_S
        return Standout(round(float(start), 3), round(float(end), 3), apart)

    def stands_out(self, level: float) -> bool | None:
        """Whether this is as far above the room as a player's voice. None until the room has been heard by itself."""
        room = self._levels[~self._speech]
        if len(room) < _frames(_EDGE_S):
            return None
        return bool(any(level - np.percentile(room, (_FLOOR, _TOP)) >= _PLAYER_DB))

    def answered(self, peak: float) -> None:
        """Learn how loud the players are."""
        self._answers.append(peak)

    def as_loud(self, peak: float) -> bool:
        """Whether talk that peaked here is known to be as loud as the players'."""
        return bool(self._answers) and peak > median(self._answers) - _CLEAR_DB

    def forget(self, seconds: float) -> None:
        """The latest talk was the table's own, and no part of the backdrop."""
        kept = max(len(self._levels) - _frames(seconds + _EDGE_S), 1)
        self._levels, self._speech = self._levels[:kept], self._speech[:kept]

    def distant(self, peak: float) -> bool:
        """Whether talk that peaked here is softer than the players are, and much like what goes on all the time."""
        return self._soft(peak) and (abs(self._levels - peak) < _SIMILAR_DB).sum() * FRAME_S >= _CONSTANT_S

    def drowned(self, peak: float) -> bool:
        """Whether talk that does not stand out is too soft to be even a shy player's."""
        return self._soft(peak) or bool(peak - np.percentile(self._levels[~self._speech], _FLOOR) < _DROWNED_DB)

    def _soft(self, peak: float) -> bool:
        return bool(self._answers and peak < median(self._answers) - np.interp(len(self._answers), *_DISTANT_DB))


def _frames(seconds: float) -> int:
    return round(seconds / FRAME_S)
