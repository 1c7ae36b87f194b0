"""One mixer for the voice, effects, cues and the buzzer, at the speaker's rate."""

import threading
from dataclasses import dataclass

import numpy as np
import soxr

from facilitator.hearing.audio import Clip, Samples
from facilitator.room.live.device.messages import Alarm, Hush, Order, Overlay, Playhead, Say

FADE_S = 0.015


@dataclass(eq=False)
class _Sound:
    samples: Samples
    start: int
    masks: bool = True
    number: int = 0
    """Nonzero for what is said."""

    @property
    def end(self) -> int:
        return self.start + len(self.samples)


class Mixer:
    """`obey` does the slow work on its caller's thread, so that `mix`, in the audio callback, only adds."""

    def __init__(self, rate: int) -> None:
        self.rate = rate
        self._lock = threading.Lock()
        self._sounds: list[_Sound] = []
        self._now = 0
        self._begun = self._done = 0
        self._said_until = -rate
        self._buzz: Samples = np.zeros(0, np.float32)
        self._buzzer: _Sound | None = None
        self._buzzed_until = -(2**62)

    @property
    def until_buzzer(self) -> float:
        """Seconds, or none if it is not aimed."""
        return max(0, buzzer.start - self._now) / self.rate if (buzzer := self._buzzer) else 0.0

    def obey(self, order: Order) -> None:
        clip = None if isinstance(order, Hush) else order.clip
        samples = self._buzz if clip is None else self._resampled(clip)
        with self._lock:
            match order:
                case Say(number=number, gap=gap):
                    busy = (sound.end for sound in self._sounds if sound.masks and sound.start <= self._now)
                    start = max(self._now, self._said_until + round(gap * self.rate), *busy)
                    self._sounds.append(_Sound(samples, start, number=number))
                    self._said_until = start + len(samples)
                case Overlay(masks=masks):
                    self._sounds.append(_Sound(samples, self._now, masks))
                case Alarm(at=at):
                    self._buzz = samples
                    self._aim(at)
                case Hush():
                    self._hush()

    def mix(self, frames: int) -> tuple[Samples, Playhead]:
        out = np.zeros(frames, np.float32)
        masks = False
        with self._lock:
            start, end = self._now, self._now + frames
            for sound in self._sounds:
                if sound.start >= end:
                    continue
                piece = sound.samples[max(0, start - sound.start) : end - sound.start]
                offset = max(0, sound.start - start)
                out[offset : offset + len(piece)] += piece
                masks |= sound.masks and len(piece) > 0
                self._begun = max(self._begun, sound.number)
                if sound.end <= end:
                    self._done = max(self._done, sound.number)
            self._sounds = [sound for sound in self._sounds if sound.end > end or sound.start >= end]
            self._now = end
            return np.clip(out, -1, 1, out=out), Playhead(end / self.rate, self._begun, self._done, masks)

    def _aim(self, at: float | None) -> None:
        if self._buzzer and self._buzzer.start < self._now:
            self._buzzed_until = self._buzzer.end
        elif self._buzzer:
            self._sounds.remove(self._buzzer)
        self._buzzer = None
        # The game hears the room late, so it may still be aiming at a moment that has had its buzzer.
        if at is not None and at * self.rate >= self._buzzed_until:
            self._buzzer = _Sound(self._buzz, max(self._now, round(at * self.rate)))
            self._sounds.append(self._buzzer)

    def _hush(self) -> None:
        said = [sound for sound in self._sounds if sound.number]
        self._said_until = self._now
        for sound in said:
            rest = sound.samples[self._now - sound.start :] if sound.start < self._now else sound.samples[:0]
            rest = rest[: round(FADE_S * self.rate)]
            sound.samples, sound.start = rest * np.linspace(1, 0, len(rest), dtype=np.float32), self._now

    def _resampled(self, clip: Clip) -> Samples:
        samples: Samples = np.nan_to_num(np.asarray(clip.samples, np.float32), posinf=0, neginf=0)
        if clip.rate != self.rate and len(samples):
            samples = soxr.resample(samples, clip.rate, self.rate)
        return samples
