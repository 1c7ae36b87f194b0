"""The mel spectrum that both Whisper and the voiceprint encoder were trained on."""

from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from facilitator.hearing.audio import RATE, Samples

WINDOW, HOP = 400, 160
"""Samples."""
_TAPER = np.hanning(WINDOW + 1)[:-1].astype(np.float32)


def mel_power(samples: Samples, bands: int) -> NDArray[np.float32]:
    """(frames, bands), for each whole window."""
    power = abs(np.fft.rfft(sliding_window_view(samples, WINDOW)[::HOP] * _TAPER)) ** 2
    # einsum, because a matrix product would wake BLAS threads that then spin.
    return np.asarray(np.einsum("tf,bf->tb", power, _bank(bands)), np.float32)


@cache
def _bank(bands: int) -> NDArray[np.float32]:
    """Slaney's triangles: even steps up to 1 kHz, even ratios above, each of the same area."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE / 2000) / step, bands + 2)
    edges = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp((mels - 15) * step))
    hertz = np.fft.rfftfreq(WINDOW, 1 / RATE)
    triangles = [np.interp(hertz, edges[n : n + 3], (0, 2 / (edges[n + 2] - edges[n]), 0)) for n in range(bands)]
    return np.array(triangles, np.float32)
