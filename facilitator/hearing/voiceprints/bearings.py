"""Where the speech comes from, four times a second. No voice that a player puts on changes it.

Echoes from the table and the walls ripple a voice's spectrum in a pattern that belongs to the spot where the mouth
is, so even one microphone can tell that the talk has moved. With more, the delays between them give a direction.
"""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from facilitator.hearing.audio import FRAME, RATE, Channels, Samples
from facilitator.hearing.observations import Activity, Bearing, Sound
from facilitator.hearing.voiceprints.tracker import PAUSE, STEP

Vector = NDArray[np.float32]

FEWEST_FRAMES = 3
WINDOW = 4 * FRAME
"""Long enough to hold a sound together with its first echoes."""
BINS = slice(WINDOW * 80 // RATE, WINDOW * 7000 // RATE)
RIPPLE_BINS, BAND_BINS = 5, 33
"""40 Hz: what is broader belongs to the vowel and its pitch, not to the room. And 250 Hz, for who is louder there."""
ABOVE_NOISE = 3.0
"""The ratio of powers from which a part of the spectrum is the talker's. The music has a ripple of its own."""
NOISE_FRAMES = 60
FURTHEST_SAMPLES = 12
"""The delay between microphones 25 cm apart."""
CHANNELS_USED = 4


class BearingTracker:
    def __init__(self) -> None:
        self._taper = np.hanning(WINDOW).astype(np.float32)
        self._samples = np.zeros(WINDOW, np.float32)
        self._noise = np.zeros(WINDOW // 2 + 1, np.float32)
        self._noise_frames = self._quiet = 0
        self._frames: list[tuple[Activity, Samples, Channels | None]] = []

    def hear(self, frame: Samples, activity: Activity, channels: Channels | None = None) -> list[Bearing]:
        self._samples = np.concatenate([self._samples[FRAME:], frame])
        unheard = bool(self._frames) and activity.start - self._frames[-1][0].end > PAUSE * FRAME / RATE
        ended = self.flush() if unheard else []
        if activity.sound is Sound.SPEECH and frame.any():
            self._quiet = 0
            self._frames.append((activity, self._samples, channels))
            return ended + (self.flush() if len(self._frames) == STEP else [])
        self._quiet += 1
        if self._quiet > PAUSE and activity.sound is Sound.QUIET and frame.any():
            self._noise_frames = min(self._noise_frames + 1, NOISE_FRAMES)
            self._noise += (self._power(self._samples) - self._noise) / self._noise_frames
        return ended + (self.flush() if self._quiet == PAUSE else [])

    def flush(self) -> list[Bearing]:
        frames, self._frames = self._frames, []
        if len(frames) < FEWEST_FRAMES:
            return []
        activities, windows, channels = zip(*frames, strict=True)
        power = self._power(np.array(windows))
        broad, noise = _smoothed(power, BAND_BINS), _smoothed(self._noise, BAND_BINS)
        talker = broad > ABOVE_NOISE * noise
        ripple = np.log(power) - _smoothed(np.log(power), RIPPLE_BINS)
        level = 10 * float(np.log10(np.mean([10 ** (activity.level / 10) for activity in activities])))
        start, end = activities[0].start, activities[-1].end
        return [Bearing(start, end, level, (ripple * talker).sum(axis=0)[BINS], _direction(channels, talker))]

    def splice(self) -> None:
        self._frames = []

    def _power(self, windows: Samples) -> Vector:
        return np.asarray(abs(np.fft.rfft(windows * self._taper)) ** 2 + 1e-12, np.float32)


def _direction(frames: tuple[Channels | None, ...], talker: NDArray[np.bool_]) -> Vector | None:
    """GCC-PHAT: for each pair of neighbouring microphones, how well each delay lines them up."""
    whole = [frame[:, :CHANNELS_USED] for frame in frames if frame is not None]
    if len(whole) < len(frames) or len({frame.shape for frame in whole}) > 1:
        return None
    spectra = np.fft.rfft(np.array(whole).transpose(2, 0, 1) * np.hanning(FRAME))
    # An onset reaches the microphones before its echoes do.
    power = abs(spectra[0]) ** 2
    weights = talker[:, :: WINDOW // FRAME] * np.where(power > np.roll(power, 1, axis=0), 1.0, 0.3)
    crossed = np.array([one * other.conj() for one, other in pairwise(spectra)])
    delays = np.fft.irfft((weights * crossed / (abs(crossed) + 1e-20)).sum(axis=1))
    return np.asarray(np.roll(delays, FURTHEST_SAMPLES, axis=1)[:, : 2 * FURTHEST_SAMPLES + 1].ravel(), np.float32)


def _smoothed(spectra: Vector, bins: int) -> Vector:
    """A running mean along the last axis; `bins` is odd."""
    padded = np.pad(spectra, [(0, 0)] * (spectra.ndim - 1) + [(bins // 2 + 1, bins // 2)], "edge")
    sums = padded.cumsum(axis=-1, dtype=np.float64)
    return np.asarray((sums[..., bins:] - sums[..., :-bins]) / bins, np.float32)
