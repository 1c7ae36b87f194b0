"""Which channels of a device or a file are microphones in their own right."""

import numpy as np
from numpy.typing import NDArray

from facilitator.hearing.audio import MOST_CHANNELS

# Shares of power.
DEAD = 0.01
"""Of the loudest channel's."""
COPIED = 1e-4
"""What is left of a channel that is only a copy or a mix of the others."""


def distinct(covariance: NDArray[np.float64]) -> list[int]:
    """Empty unless there are at least two."""
    kept: list[int] = []
    for channel, power in enumerate(covariance.diagonal()):
        shared = covariance[kept, channel]
        own = power - shared @ np.linalg.solve(covariance[np.ix_(kept, kept)], shared)
        if power > DEAD * covariance.max() and own > COPIED * power:
            kept.append(channel)
    return kept[:MOST_CHANNELS] if len(kept) > 1 else []
