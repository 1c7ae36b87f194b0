"""How the host's own sound comes back through the microphone: how late, how loud and for how long.

The model is one of loudness in a few bands, not of the waveform, so drifting clocks and a distorting speaker
do not upset it. It never alters the sound; it only says which blocks are safe to listen to.
"""

from collections import deque
from dataclasses import dataclass
from itertools import islice
from statistics import median_high

import numpy as np
from numpy.typing import NDArray

from facilitator.hearing.audio import RATE, Samples
from facilitator.room.live.device.messages import BLOCK, BLOCK_S, BLOCKS_PER_S, Block

Power = NDArray[np.float64]
"""Mean square in each band, for one block or a run of them."""

BAND_EDGES = np.array([100, 400, 800, 1400, 2400, 4000, 7000]) * BLOCK // RATE
# In blocks.
LONGEST_DELAY = 5 * BLOCKS_PER_S // 2
"""A sound server that has stalled can run over a second late, and so can a speaker on the network."""
HISTORY, REFIT_EVERY, PAUSE = 5 * BLOCKS_PER_S, BLOCKS_PER_S // 2, 18
# Mean squares.
VOICED, FAINTEST = 10 ** (-48 / 10), 1e-10
"""Below the first, what is played is only the breath at the end of a word."""
REVERBERATIONS_S = (0.15, 0.3, 0.45, 0.6, 0.9, 1.3)
MARGIN = 6.0
"""How many times the expected power a band must hold before the excess is put down to a player."""
NEAR_S = 0.4
CLEAR_PEAK = 12.0
"""Standard deviations. Unrelated sounds peak at about 5."""
_WINDOW = np.hanning(BLOCK + 2)[1:-1]
_SILENCE, _NO_POWER = np.zeros(BLOCK, np.float32), np.zeros(len(BAND_EDGES) - 1)


@dataclass(frozen=True, eq=False)
class Moment:
    """One block of the microphone, judged."""

    heard: Samples
    power: float
    echo: float
    """The power that the host's own sound should have in it."""
    coming: bool
    """Some of the host's sound has yet to arrive, or is arriving."""
    arriving: bool
    audible: bool
    """The echo, direct or dying away, stands above the room's noise."""
    player: bool
    """There is more here than echo and noise."""


class EchoPath:
    def __init__(self) -> None:
        self.measured: float | None = None
        """Seconds from the mixer to the microphone's blocks. None until an echo has been found."""
        self.reverberation = REVERBERATIONS_S[3]
        """Seconds for the echo to fall by 60 dB."""
        self._latency = self._found = 0.0
        self._heard: deque[Samples] = deque(maxlen=HISTORY)
        self._played: deque[Samples] = deque(maxlen=HISTORY)
        self._near: deque[Power] = deque(maxlen=HISTORY)
        self._far: deque[Power] = deque([_NO_POWER] * HISTORY, maxlen=HISTORY)
        self._room: deque[Power] = deque(maxlen=HISTORY)
        self._reverberations: deque[float] = deque(maxlen=15)
        self._noise = _NO_POWER + FAINTEST
        self._gain = np.ones_like(self._noise)
        self._ringing = _NO_POWER
        self._since_voiced = HISTORY
        self._voiced = self._blocks = 0
        self._shaken = False

    @property
    def delay(self) -> float:
        return self._latency if self.measured is None else self.measured

    @property
    def noise(self) -> float:
        return float(self._noise.sum())

    def hear(self, block: Block) -> Moment | None:
        """None if the block has no microphone in it."""
        self._latency += (block.latency - self._latency) * (0.1 if self._latency else 1)
        if (heard := block.heard) is None:
            return None
        played, far = (block.played, _bands(block.played)) if block.progress.masks else (_SILENCE, _NO_POWER)
        near = _bands(heard)
        self._heard.append(heard)
        self._played.append(played)
        self._near.append(near)
        self._far.append(far)
        self._blocks += 1
        self._shaken |= block.glitch
        self._since_voiced += 1
        if far.sum() > VOICED:
            self._since_voiced = 0
            self._voiced += 1
        if self._since_voiced > self._lag + BLOCKS_PER_S // 2:
            self._room.append(near)
        # A last look as the sound ends, when it matters most that the delay is right.
        if self._blocks % REFIT_EVERY == 0 or self._since_voiced == self._lag:
            self._refit()

        lags = range(max(0, self._lag - self._doubt - 1), self._lag + self._doubt + 2)
        direct = np.max([self._far[-1 - lag] for lag in lags], axis=0)
        self._ringing = np.maximum(direct, self._ringing * _decay(self.reverberation))
        echo = self._gain * self._ringing
        coming = self._since_voiced <= self._lag + self._doubt
        return Moment(
            heard,
            power=float(near.sum()),
            echo=float(echo.sum()),
            coming=coming,
            arriving=coming and bool(direct.sum() > VOICED),
            audible=bool(echo.sum() > self.noise),
            player=bool(_unexplained(near, echo + self._noise)),
        )

    @property
    def _lag(self) -> int:
        return min(LONGEST_DELAY, round(self.delay / BLOCK_S))

    @property
    def _doubt(self) -> int:
        """Blocks by which the echo may be earlier or later than thought."""
        if self.measured is None and self._voiced < 3 * BLOCKS_PER_S:
            return BLOCKS_PER_S // 2
        return 5 if self._shaken and self.measured is not None else 0

    def _refit(self) -> None:
        self._noise = 1.5 * np.percentile(self._room or self._near, 25, axis=0) + FAINTEST
        if self._since_voiced > (LONGEST_DELAY if self.measured is None else self._lag + REFIT_EVERY):
            return
        recent = max(0, len(self._heard) - BLOCKS_PER_S - LONGEST_DELAY)
        heard, played = (np.concatenate(list(islice(blocks, recent, None))) for blocks in (self._heard, self._played))
        if (delay := find_delay(heard[-RATE:], played, self.delay)) is not None:
            # A leap is believed only when it is seen twice running.
            if self.measured is None or min(abs(delay - self.measured), abs(delay - self._found)) < NEAR_S:
                self.measured, self._shaken = delay, False
            self._found = delay
        near = np.array(self._near)
        far = np.pad(np.array(self._far), ((self._lag + 1, 1), (0, 0)))
        direct = np.max([far[shift : shift + HISTORY] for shift in range(3)], axis=0)[-len(near) :]
        if np.count_nonzero(direct.sum(axis=1) > VOICED) >= 10:
            self._fit_gain(near, direct)
            self._fit_reverberation(near, direct)

    def _fit_gain(self, near: Power, direct: Power) -> None:
        # With no echo to be found, whatever is loud in the microphone is a player.
        share = 20 if self.measured is None else 65
        for band, (heard, played) in enumerate(zip(near.T, direct.T, strict=True)):
            loud = played > max(played.max() / 30, VOICED / 10)
            if np.count_nonzero(loud) >= 5:
                ratios = np.maximum(heard[loud] - 2 * self._noise[band], 0) / played[loud]
                # The volume may just have been turned up.
                self._gain[band] = max(np.percentile(ratios, share), np.percentile(ratios[-25:], share - 15))

    def _fit_reverberation(self, near: Power, direct: Power) -> None:
        """The shortest that explains the pauses in the host's speech nearly as well as the longest does.

        Only pauses after which it goes on will serve: any other may hold an answer.
        """
        voiced = direct.sum(axis=1) > VOICED
        nearby = np.convolve(voiced, np.ones(PAUSE)) > 0
        within = nearby[: len(voiced)] & nearby[PAUSE - 1 :]
        if np.count_nonzero(within & ~voiced) < 6:
            return
        misses = []
        for seconds in REVERBERATIONS_S:
            fall = np.log(_decay(seconds)) * np.arange(len(direct))[:, None]
            ringing = np.exp(np.maximum.accumulate(np.log(direct + FAINTEST) - fall) + fall)
            expected = self._gain * ringing + self._noise
            misses.append(np.count_nonzero(_unexplained(near, expected) & within & ~voiced))
        self._reverberations.append(REVERBERATIONS_S[next(n for n, m in enumerate(misses) if m <= misses[-1])])
        self.reverberation = median_high(self._reverberations)


def find_delay(heard: Samples, played: Samples, expected: float = 0.0) -> float | None:
    """Seconds by which `played` comes back in `heard`, if it clearly does. Both end at the same instant."""
    size = 1 << (len(played) + LONGEST_DELAY * BLOCK).bit_length()
    edges = np.minimum(1, np.minimum(np.arange(len(heard)), np.arange(len(heard))[::-1]) / BLOCK)
    aligned = np.pad(heard * edges, (len(played) - len(heard), 0))
    cross = np.fft.rfft(aligned, size) * np.fft.rfft(played, size).conj()
    cross[: size * 150 // RATE] = cross[size * 6000 // RATE :] = 0
    # Whitening (GCC-PHAT) leaves one sharp peak where a voice's pitch would give many.
    match = abs(np.fft.irfft(cross / (abs(cross) + 0.01 * abs(cross).mean() + 1e-20))[: LONGEST_DELAY * BLOCK])
    # A line said twice also matches its earlier self, so the expected delay has the first claim.
    near = abs(np.arange(len(match)) / RATE - expected) < NEAR_S
    for peak in int((match * near).argmax()), int(match.argmax()):
        around = match[max(0, peak - 2 * BLOCK) : peak + 2 * BLOCK]
        if match[peak] > CLEAR_PEAK * max(np.sqrt(np.mean(match**2)), 1.5 * np.median(around)):
            return peak / RATE
    return None


def _bands(samples: Samples) -> Power:
    spectrum = abs(np.fft.rfft(samples * _WINDOW)) ** 2 * (2 / BLOCK / (_WINDOW @ _WINDOW))
    return np.add.reduceat(spectrum, BAND_EDGES)[:-1]


def _decay(reverberation: float) -> float:
    return float(10 ** (-6 * BLOCK_S / reverberation))


def _unexplained(near: Power, expected: Power) -> NDArray[np.bool_]:
    excess = np.maximum(near - MARGIN * expected, 0).sum(axis=-1)
    return np.asarray(excess > 0.2 * near.sum(axis=-1))
