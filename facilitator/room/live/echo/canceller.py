"""Subtracts the host's own sound from the microphone, and touches nothing else.

The room is a linear filter, learnt by a Kalman filter in the frequency domain, which slows down by itself while a
player talks. The delay in front of it is followed separately: it creeps when speaker and microphone have their own
clocks, slips when a sound server drops a sample to keep them in step, and leaps when a stream skips. The room need not
be learnt again for any of them.
"""

import numpy as np
from numpy.typing import NDArray

from facilitator.hearing.audio import RATE, Samples
from facilitator.room.live.device.messages import BLOCK, BLOCKS_PER_S
from facilitator.room.live.echo.path import LONGEST_DELAY

Wave = NDArray[np.float64]

# In blocks.
LENGTH = 20
"""Of the room's response. What rings on after it is left to the suppressor."""
LESSON = 2 * BLOCKS_PER_S
"""What was heard before the delay was known is learnt from afterwards."""
GLANCE, GLANCE_EVERY = 8, 3
"""The stretch in which a leap is looked for."""
# In samples.
LEAD = 96
"""The response starts this far ahead of its peak."""
REACH = 2 * RATE // 3
"""How far from the expected delay a leap is looked for."""
SINC = 16
# Shares, for each block.
WANDER, UPSET = 4e-4, 0.02
"""Of the response's power: how fast the room is thought to change, as a rule and when it plainly has."""
PULL, DRIFT_PULL = 0.25, 0.004
"""Of the lag that a block shows: what goes into the delay, and into its rate of change."""
LEARNT, TREND, HASTE = 0.3, 0.1, 10
"""Of the doubt that a block could remove, what it does. Changes that keep to one direction add to it again."""
WORKING, EXPLAINED = 0.1, 0.3
"""Of the power heard, what may be left without a leap being looked for; and of that, what a leap may leave."""
UNLIKE = 0.6
"""Of what is left, the least that no echo may account for, if it is to be a player."""
SLIPPED = 0.65
"""Of what is left in the last two blocks, what a slip must explain."""
RINGING = 0.7
"""Of the response's power, what is expected to last into the next block."""
MOST_DRIFT = 500e-6 * BLOCK

_KEPT = (LONGEST_DELAY + LESSON + LENGTH + 2) * BLOCK + REACH
_SEARCH = 1 << ((GLANCE + LENGTH) * BLOCK + 2 * REACH).bit_length()
_RADIANS = np.linspace(0, np.pi, BLOCK + 1)
_OFFSETS = np.arange(-SINC, SINC + 1)
_SLIPS = np.arange(-32, 33) / 8
_TURNS = np.exp(1j * np.outer(_SLIPS, _RADIANS)) - 1
_TAPER = np.hanning(2 * BLOCK)


class Canceller:
    def __init__(self) -> None:
        self._played: Wave = np.zeros(_KEPT)
        self._heard: Wave = np.zeros(LESSON * BLOCK)
        self._left: Wave = np.zeros(GLANCE * BLOCK)
        self._delay: float | None = None
        self._drift = 0.0
        self._silent = _KEPT
        self._wait = self._astray = 0
        self.leapt = False
        """The delay or the volume was found to have changed, in the last block."""
        self.suspect = False
        """What is left sounds like the host at some other delay."""
        self._forget(1.0)

    def cancel(self, heard: Samples, played: Samples, delay: float | None) -> Wave | None:
        """The echo in this block, or None if none is expected. `delay` is a rough measure of it, in seconds."""
        self._silent = 0 if played.any() else self._silent + BLOCK
        if self._silent < _KEPT + BLOCK:
            _push(self._played, played)
        _push(self._heard, heard)
        self.leapt = False
        if delay is None:
            return None
        if self._delay is None or self._astray > LESSON:
            self._start(delay * RATE)
        assert self._delay is not None
        self._move(self._drift)
        if self._silent > self._delay + (LENGTH + 1) * BLOCK + REACH:
            return None
        echo = self._predict(0)
        _push(self._left, heard - echo)
        if self._slip():
            echo = self._predict(0)
            self._left[-BLOCK:] = heard - echo
        self._wait -= 1
        lately = _power(self._heard[-GLANCE * BLOCK :])
        if _power(self._left) < WORKING * lately:
            self.suspect = False
            self._proven = self._response.copy(), self._doubt.copy()
        elif self._wait <= 0:
            self._wait = GLANCE_EVERY
            if self._leap(delay * RATE):
                echo = self._predict(0)
        self._learn(heard - echo, echo)
        self._fit += 0.1 * (np.array([heard @ echo, echo @ echo]) - self._fit)
        if self._fit[0] < 0.5 * self._fit[1]:  # Most of what was predicted is not there: something has been moved.
            self._doubt += UPSET * (abs(self._response) ** 2).mean(axis=1, keepdims=True)
        self._astray = 0 if -LEAD < delay * RATE - self._delay < 2 * BLOCK else self._astray + 1
        return echo

    def _forget(self, gain: float) -> None:
        self._response = np.zeros((LENGTH, BLOCK + 1), complex)
        self._spectra = np.zeros_like(self._response)
        self._trend = np.zeros_like(self._response)
        self._doubt = gain * np.outer(RINGING ** np.arange(LENGTH), np.ones(BLOCK + 1))
        self._noise = np.zeros(BLOCK + 1)
        self._reference: Wave = np.zeros(BLOCK)
        self._fit = np.zeros(2)
        self._astray = 0
        self._proven = self._response.copy(), self._doubt.copy()
        """As they were when they last worked. Learning from a leap that has not been found yet only spoils them."""

    def _start(self, delay: float) -> None:
        self._delay, self._drift = delay, 0.0
        self._move(0)
        played = self._delayed(0, LESSON)
        self._forget(min(_power(self._heard) / (_power(played) + 1e-9), 100))
        for ago in range(LESSON - 1, 0, -1):
            echo = self._predict(ago)
            self._learn(self._heard[-(ago + 1) * BLOCK : -ago * BLOCK] - echo, echo)

    def _move(self, samples: float) -> None:
        assert self._delay is not None
        self._delay = min(max(self._delay + samples, LEAD + SINC), LONGEST_DELAY * BLOCK)

    def _delayed(self, ago: int, blocks: int) -> Wave:
        """What was played, as it lines up with the blocks heard until `ago` blocks before now."""
        assert self._delay is not None
        whole, part = divmod(self._delay - LEAD, 1)
        end = _KEPT - ago * BLOCK - int(whole)
        taps = np.sinc(_OFFSETS - part) * np.cos(np.pi * (_OFFSETS - part) / (2 * SINC + 2)) ** 2
        return np.convolve(self._played[end - blocks * BLOCK - SINC : end + SINC], taps, "valid")

    def _predict(self, ago: int) -> Wave:
        reference = self._delayed(ago, 1)
        self._spectra[1:] = self._spectra[:-1]
        self._spectra[0] = np.fft.rfft(np.concatenate([self._reference, reference]))
        self._reference = reference
        return np.fft.irfft((self._response * self._spectra).sum(axis=0))[BLOCK:]

    def _learn(self, left: Wave, echo: Wave) -> None:
        error, expected = np.fft.rfft(np.pad([left, echo], ((0, 0), (BLOCK, 0))))
        self._noise += 0.5 * (abs(error) ** 2 - self._noise)
        unsure = self._doubt * abs(self._spectra) ** 2
        spread = unsure.sum(axis=0) + self._noise + 1e-12
        step = np.fft.irfft(self._doubt * self._spectra.conj() * (error / spread))
        change = np.fft.rfft(step[:, :BLOCK], 2 * BLOCK)
        self._response += change
        self._trend += TREND * (change - self._trend)
        self._doubt *= 1 - LEARNT * unsure / spread
        self._doubt += WANDER * abs(self._response) ** 2 + HASTE * abs(self._trend) ** 2
        # A late echo leaves an error in the shape of its own slope.
        slope = _RADIANS * expected
        lag = -(((error * slope.conj()).imag / spread).sum()) / ((abs(slope) ** 2 / spread).sum() + 100)
        lag = min(max(lag, -1), 1)
        self._move(PULL * lag)
        self._drift = min(max(self._drift + DRIFT_PULL * lag, -MOST_DRIFT), MOST_DRIFT)

    def _leap(self, rough: float) -> bool:
        """Look for the same room at another delay or volume, and go there if it explains much more."""
        assert self._delay is not None
        heard = self._heard[-GLANCE * BLOCK :]
        centre = round(self._delay if abs(rough - self._delay) < REACH else rough)
        least, most = max(centre - REACH, LEAD + SINC), centre + REACH
        end = _KEPT - least + LEAD
        played = self._played[end - (GLANCE + LENGTH) * BLOCK - (most - least) : end]
        response = np.fft.irfft(self._proven[0])[:, :BLOCK].ravel()
        echoes = np.fft.irfft(np.fft.rfft(played, _SEARCH) * np.fft.rfft(response, _SEARCH))[
            LENGTH * BLOCK : len(played)
        ]
        best, gain, left = _match(heard, echoes)
        if left > EXPLAINED * min(_power(self._left), _power(heard)) or not 0.1 < gain < 10:
            # By slopes, or any vowel at the host's pitch would match.
            slopes = np.diff(self._left)
            self.suspect = _match(slopes, np.diff(echoes))[2] < UNLIKE * _power(slopes)
            return False
        self.leapt = self.suspect = abs(most - best - self._delay) > SINC / 4 or not 0.6 < gain < 1.6
        self._delay = float(most - best)
        self._response, self._doubt = gain * self._proven[0], gain**2 * self._proven[1]
        self._proven = self._response.copy(), self._doubt.copy()
        self._fit[:] = self._trend[:] = 0
        self._left[:] = 0
        self._realign()
        return True

    def _slip(self) -> bool:
        """Follow a slip at once. Even a fraction of a sample leaves enough of the host to be taken for a player."""
        heard, left = np.fft.rfft(_TAPER * [self._heard[-2 * BLOCK :], self._left[-2 * BLOCK :]])
        explained = 2 * (_TURNS @ (heard * (heard - left).conj())).real
        if explained.max() <= SLIPPED * (abs(left) ** 2).sum():
            return False
        self._move(_SLIPS[explained.argmax()])
        self._realign()
        return True

    def _realign(self) -> None:
        """Go back to the block before this one, as it would have been at the new delay."""
        played = self._delayed(1, LENGTH + 1).reshape(-1, BLOCK)
        self._spectra, self._reference = np.fft.rfft(np.hstack([played[:-1], played[1:]]))[::-1].copy(), played[-1]


def _push(kept: Wave, block: Wave | Samples) -> None:
    kept[:-BLOCK] = kept[BLOCK:]
    kept[-BLOCK:] = block


def _match(wave: Wave, within: Wave) -> tuple[int, float, float]:
    """Where it fits best, at what gain, and the power that is then left of it."""
    match = np.fft.irfft(np.fft.rfft(within, _SEARCH) * np.fft.rfft(wave, _SEARCH).conj())[
        : len(within) - len(wave) + 1
    ]
    running = np.concatenate([[0], np.cumsum(within**2)])
    powers = running[len(wave) :] - running[: -len(wave)] + 1e-3 * _power(wave) + 1e-12
    best = int((match / np.sqrt(powers)).argmax())
    return best, match[best] / powers[best], _power(wave) - match[best] ** 2 / powers[best]


def _power(wave: Wave | Samples) -> float:
    return float(wave @ wave)
