"""Other ways to hear a clip. Whisper errs differently on each, so several together are right more often than one."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from facilitator.hearing.audio import RATE, Samples

_SIZE, _HOP = 512, 128
_TAPER = np.hanning(_SIZE + 1)[:-1]
_ECHO_HOPS, _ECHO = 6, 0.25
"""In a living room, about this much of a sound's power is still there 50 ms later."""
_NOISE = 1.5
"""The steady noise, as a multiple of the lower quartile of the power at each frequency."""
_FLOOR = 0.1
"""The least power that is left anywhere. Deeper holes sound like speech of their own."""


def telephone(samples: Samples) -> Samples:
    """Brightened, and without the band where crockery rings."""
    size = 1 << (len(samples) + 512).bit_length()
    bright = np.append(samples[:1], samples[1:] - 0.9 * samples[:-1])
    gain = np.interp(np.fft.rfftfreq(size, 1 / RATE), (3700, 4100), (1, 0.003))
    return np.fft.irfft(np.fft.rfft(bright, size) * gain)[: len(samples)].astype(np.float32)


def dried(samples: Samples) -> Samples:
    """With less of the room's late echo and steady noise, by spectral subtraction."""
    spectra = np.fft.rfft(sliding_window_view(np.pad(samples, _SIZE), _SIZE)[::_HOP] * _TAPER)
    power = np.pad(abs(spectra) ** 2, 1, mode="edge")
    power = (power[:-2] + power[1:-1] + power[2:]) / 3
    power = (power[:, :-2] + 2 * power[:, 1:-1] + power[:, 2:]) / 4
    room = _NOISE * np.quantile(power, 0.25, axis=0) + _ECHO * np.pad(power, ((_ECHO_HOPS, 0), (0, 0)))[: len(power)]
    frames = np.fft.irfft(spectra * np.sqrt(np.maximum(1 - room / (power + 1e-12), _FLOOR))) * _TAPER
    joined = np.zeros(len(samples) + 2 * _SIZE, np.float32)
    for index, frame in enumerate(frames):
        joined[index * _HOP : index * _HOP + _SIZE] += frame
    return joined[_SIZE:-_SIZE] * np.float32(_HOP / np.square(_TAPER).sum())
