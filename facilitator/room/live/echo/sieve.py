"""What the canceller leaves behind: how much of it is still the host, and whether there is a player in it.

A player fills few of the frequencies at which the host is strongest, and an echo that has slipped past the canceller
fills them all. So those frequencies tell how much is leaking at this very moment, whatever has just gone wrong.
"""

from collections import deque
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from facilitator.hearing.audio import RATE, Samples
from facilitator.room.live.device.messages import BLOCK, BLOCKS_PER_S
from facilitator.room.live.echo.canceller import Canceller, Wave
from facilitator.room.live.echo.path import Moment

Spectrum = NDArray[np.complex128]

# Ratios of power.
FADE, SMEAR = 0.8, 0.02
"""Of an echo: what lasts into the next block, and what a distorting speaker spreads over all frequencies."""
GENTLY, FIRMLY = 2.5, 10.0
"""How many times the expected residue is taken out of a player's voice, and out of the rest."""
MARGIN, UPSET_MARGIN = 5.0, 30.0
"""How many times it must be exceeded by a player; and while the canceller is upset."""
SHARE, ABOVE_NOISE = 0.25, 2.0
"""That excess against the whole block, and against the room's noise."""
FAINTEST_PLAYER, LOUDNESS_FADE = 10 ** (-27 / 10), 0.98
"""That excess against the host's recent peak, and what lasts of the peak into the next block."""
MOST_LEAK = 3.0
TRUSTED, DISTRUSTED = 10 ** (-18 / 10), 10 ** (-15 / 10)
"""The leak in the best quarter of recent blocks, which talk over the host does not raise."""
STEP, QUANTILE = 0.08, 0.6
"""Each band's usual leak moves by this share a block, towards this quantile."""
STRONGEST = 30
"""Frequencies, 25 Hz apart."""
IN_PHASE = 0.3
"""The mean cosine between the prediction and what is left, beyond which the canceller is upset."""
FAINT = 0.01
"""A prediction under this share of the room's noise says nothing of the canceller."""
PHASE_STEP = 0.08
"""A player's vowel can fall in phase for a moment, so the margin goes by this slower average."""
# In blocks.
UPSET_FOR, GENTLE_FOR = 15, 8
PROOF, JUDGED, HOPELESS = BLOCKS_PER_S, 3 * BLOCKS_PER_S, 12 * BLOCKS_PER_S
NOISE_EVERY, NOISE_KEPT = 4, 60

_WINDOW = np.sin(np.pi * (np.arange(2 * BLOCK) + 0.5) / (2 * BLOCK))
_EDGES = np.array([0, 300, 600, 1000, 1500, 2200, 3200, 4500, 6000]) * 2 * BLOCK // RATE
_WIDTHS = np.diff([*_EDGES, BLOCK + 1])
_VOICE = slice(250 * 2 * BLOCK // RATE, 4000 * 2 * BLOCK // RATE)
"""Lower down, the host has so few harmonics that each new pitch is a part of the room not yet learnt."""


@dataclass(frozen=True, eq=False)
class Sifted:
    player: bool
    power: float
    """Of this block, less the echo."""
    trusted: bool
    before: Samples | None = None
    """The block before this one with the host taken out, if the host was in it."""
    suspect: bool = False
    """What seemed to be a player just now was probably the host."""
    shaken: bool = False
    """The stream has just skipped, and one skip often brings another."""


class Sieve:
    def __init__(self) -> None:
        self.trusted = False
        """The host can be taken out well enough to listen to what is left."""
        self._canceller = Canceller()
        self._before = np.zeros((2, BLOCK))
        self._overlap: Wave | None = None
        self._envelope = self._smooth = np.zeros(BLOCK + 1)
        self._noise = np.full(BLOCK + 1, 1e-9)
        self._quiet: deque[Wave] = deque(maxlen=NOISE_KEPT)
        self._faintest = self._in_phase = 0.0
        self._lost = 0
        self._usual = np.full(len(_EDGES), 0.1)
        self._ratios: deque[Wave] = deque(maxlen=3)
        self._leaks: deque[float] = deque(maxlen=JUDGED)
        self._phases: deque[Wave] = deque([np.zeros(STRONGEST)] * 4, maxlen=4)
        self._blocks = self._failing = self._upset = self._gentle = 0

    @property
    def hopeless(self) -> bool:
        """It has had time to learn the room, and has not."""
        return self._failing >= HOPELESS

    def sift(self, moment: Moment, played: Samples, delay: float | None, *, glitch: bool = False) -> Sifted:
        echo = self._canceller.cancel(moment.heard, played, delay)
        now = np.array([moment.heard, np.zeros(BLOCK)] if echo is None else [moment.heard - echo, echo])
        frames, self._before = np.hstack([self._before, now]) * _WINDOW, now
        self._blocks += 1
        if not (moment.coming or moment.audible) and self._blocks % NOISE_EVERY == 0:
            self._note_noise(frames[0])
        if echo is None:
            self._overlap = None
            if moment.arriving:  # Headphones, or a speakerphone that has done the work already.
                self._judge(1.0 if moment.audible else 0.0)
            return Sifted(moment.player, moment.power, self.trusted)

        left, predicted = np.fft.rfft(frames)
        power = abs(left) ** 2
        usual, envelope, leak = self._residue(left, predicted)
        if moment.arriving:
            self._judge(leak if moment.audible else 0.0)
        self._faintest = max(FAINTEST_PLAYER * envelope.sum(), LOUDNESS_FADE * self._faintest)
        worst = np.maximum(usual, leak * envelope)
        excess = np.maximum(power - (UPSET_MARGIN if self._lost > 0 else MARGIN) * (worst + self._noise), 0)[
            _VOICE
        ].sum()
        player = excess > max(SHARE * power[_VOICE].sum(), ABOVE_NOISE * self._noise[_VOICE].sum(), self._faintest)
        if self._canceller.suspect:
            player, self._gentle, worst = False, 0, power
        self._gentle = GENTLE_FOR if player else self._gentle - 1
        gentle = self._gentle > 0 or not (moment.coming or self._canceller.suspect)  # An answer is due as it dies away.
        residue = GENTLY * (worst if self._upset > 0 else usual) if gentle else FIRMLY * worst
        before = self._suppressed(left, power, residue, frames[0])
        shaken = glitch or self._canceller.leapt
        return Sifted(bool(player), float(np.mean(now[0] ** 2)), self.trusted, before, self._canceller.suspect, shaken)

    def _note_noise(self, frame: Wave) -> None:
        self._quiet.append(np.convolve(abs(np.fft.rfft(frame)) ** 2, np.ones(5) / 5, "same"))
        if len(self._quiet) < NOISE_KEPT // 4 or self._blocks % (6 * NOISE_EVERY) == 0:
            self._noise = 2 * np.percentile(self._quiet, 25, axis=0) + 1e-12

    def _residue(self, left: Spectrum, predicted: Spectrum) -> tuple[Wave, Wave, float]:
        """At each frequency, the usual residue and the echo; and the share of the echo that may be leaking just now."""
        power, echo = abs(left) ** 2, abs(predicted) ** 2
        self._envelope = np.maximum(np.convolve(echo, [0.25, 0.5, 0.25], "same"), FADE * self._envelope)
        envelope = self._envelope + SMEAR * self._envelope.mean() + 1e-14
        strongest = np.argpartition(envelope, -STRONGEST)[-STRONGEST:]
        self._ratios.append((power - self._noise)[strongest] / envelope[strongest])
        leak = min(max(1.5 * float(np.median(self._ratios)), 0), MOST_LEAK)  # The mean is 1.5 times the median.
        # A player's phase has nothing to do with the prediction's. That of a wrong prediction's error has.
        # Until the echo arrives the prediction is nothing, and has no phase.
        self._phases.append((np.cos(np.angle(left * predicted.conj())) * (echo > FAINT * self._noise))[strongest])
        self._upset = UPSET_FOR if abs(np.mean(self._phases)) > IN_PHASE else self._upset - 1
        self._in_phase += PHASE_STEP * (float(np.mean(self._phases[-1])) - self._in_phase)
        self._lost = UPSET_FOR if abs(self._in_phase) > IN_PHASE else self._lost - 1
        bands, noise, loud = np.add.reduceat([power, self._noise, envelope], _EDGES, axis=1)
        step = STEP * (loud > 10 * noise) * ((bands - noise > self._usual * loud) - (1 - QUANTILE))
        self._usual = np.clip(self._usual * np.exp(step), 1e-4, 1)
        return np.repeat(self._usual, _WIDTHS) * envelope, envelope, leak

    def _suppressed(self, left: Spectrum, power: Wave, residue: Wave, frame: Wave) -> Samples:
        """Only as far down as the room's noise: holes would cost the player's words more than the residue does."""
        self._smooth = 0.6 * power + 0.4 * self._smooth
        gain = np.maximum(
            1 - residue / (self._smooth + 1e-14),
            np.sqrt(self._noise / (self._noise + np.minimum(residue, self._smooth))),
        )
        cleaned = np.fft.irfft(gain * left) * _WINDOW
        overlap = frame[:BLOCK] * (1 / _WINDOW - _WINDOW)[:BLOCK] if self._overlap is None else self._overlap
        self._overlap = cleaned[BLOCK:]
        return np.clip(overlap + cleaned[:BLOCK], -1, 1).astype(np.float32)

    def _judge(self, leak: float) -> None:
        self._leaks.append(leak)
        if len(self._leaks) >= PROOF:
            self.trusted = sorted(self._leaks)[len(self._leaks) // 4] < (DISTRUSTED if self.trusted else TRUSTED)
        self._failing = max(0, self._failing + (-1 if self.trusted else 1))
