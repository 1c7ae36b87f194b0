"""From a device's rate and channels to what hearing wants, a block at a time."""

from collections import deque

import numpy as np
import soxr

from facilitator.hearing.audio import RATE, Channels, Samples
from facilitator.room.channels import distinct
from facilitator.room.live.device.messages import BLOCK, BLOCK_S, BLOCKS_PER_S

HELD = RATE // 500
STIRRED, FAINTEST = 10.0, 1e-7
"""A sound has so many times the power of its channel's hiss, and at least this much."""
LIVELY, FADE = 3.0, 0.999
"""Blocks of sound that show a microphone, as a pop does not; and what each later sound leaves of that count."""
UNFLAGGED = 5
"""Blocks that were under way when a stall began. They come as late as the one that reports it, and before it."""


class BlockResampler:
    """One block out for each block in, 2 ms late. soxr's own stream delivers in bursts, up to 30 ms late."""

    def __init__(self) -> None:
        self._before: Samples | None = None

    def __call__(self, block: Samples) -> Samples:
        both = np.concatenate([np.zeros_like(block) if self._before is None else self._before, block])
        self._before = block
        if not both.any():
            return np.zeros((BLOCK, *block.shape[1:]), np.float32)
        resampled: Samples = soxr.resample(both, len(block) * BLOCKS_PER_S, RATE, quality="MQ")
        return resampled[BLOCK - HELD : 2 * BLOCK - HELD]


class LivePair:
    """The first pair of inputs with a microphone in it. An empty socket only hisses, however loudly.

    The loudest pair would not do: some devices give back what the computer plays on their last channels.
    """

    def __init__(self) -> None:
        self._powers: deque[Samples] = deque(maxlen=2 * BLOCKS_PER_S)
        self._sounds = np.zeros(1)

    def __call__(self, block: Samples) -> Samples:
        if block.shape[1] <= 2:
            return block
        self._powers.append(power := block.var(axis=0))
        hiss = np.percentile(self._powers, 20, axis=0)
        if (stirred := power > np.maximum(STIRRED * hiss, FAINTEST)).any():  # A quiet spell changes nothing.
            self._sounds = FADE * self._sounds + stirred
        live = self._sounds > LIVELY
        first = int(np.argmax(live if live.any() else power > 0)) // 2 * 2
        return block[:, first : first + 2]


class Downmix:
    """The mean of the channels, or the loudest alone where one is dead or wired in reverse."""

    def __init__(self) -> None:
        self._power = np.zeros(1)
        self._alone = False

    def __call__(self, block: Samples) -> Samples:
        if block.shape[1] == 1:
            return block[:, 0]
        choices: Samples = np.vstack([sum(block.T) / block.shape[1], block.T])
        self._power = 0.99 * self._power + np.einsum("cs,cs->c", choices, choices)
        loudest = 1 + int(self._power[1:].argmax())
        # Two live microphones never give a mean under half the power; a dead one gives a quarter.
        self._alone = self._power[0] < (0.4 if self._alone else 0.3) * self._power[loudest]
        return np.asarray(choices[loudest if self._alone else 0])


class Microphones:
    """The channels that are distinct microphones. Most devices that claim two have one, twice."""

    def __init__(self) -> None:
        self._covariance = np.zeros((1, 1))
        self._blocks = 0
        self._chosen: list[int] = []
        self._resampled = BlockResampler()

    def __call__(self, block: Samples, *, playing: bool) -> Channels | None:
        if not playing:  # Some arrays give back what is played as one more channel.
            slopes = np.diff(block, axis=0).astype(float)
            self._covariance = self._covariance + slopes.T @ slopes
            self._blocks += 1
            if self._blocks % BLOCKS_PER_S == 0 and (chosen := distinct(self._covariance)) != self._chosen:
                self._chosen, self._resampled = chosen, BlockResampler()
        return np.clip(self._resampled(block[:, self._chosen]), -1, 1) if self._chosen else None


class Losses:
    """How much sound an overflow cost. PortAudio does not say, and on macOS has flagged some that never were."""

    def __init__(self) -> None:
        self._tape = 0.0
        self._lateness: deque[float] = deque(maxlen=BLOCKS_PER_S)

    def before(self, time: float, *, suspected: bool) -> float:
        """Seconds missing before the block that came at `time`."""
        self._tape += BLOCK_S
        lateness = time - self._tape
        earlier = list(self._lateness)
        late = lateness - max(earlier[:-UNFLAGGED] or earlier, default=lateness)
        lost = late if suspected and late > BLOCK_S / 4 else 0.0
        if lost:  # The blocks that were late with this one must not hide the next loss.
            self._lateness.clear()
        self._tape += lost
        self._lateness.append(lateness - lost)
        return lost
