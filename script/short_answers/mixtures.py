"""Clips as the listener hands them to a recogniser: one talker across a table, and whatever else is in the room."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

import numpy as np
import pyroomacoustics
import soxr
from scipy.signal import fftconvolve, istft, stft

from benchmarks.party.stock import Stock
from benchmarks.rooms import SPEECH_LEVEL, at_speech_level, shifted
from facilitator.hearing.audio import RATE, Samples
from facilitator.hearing.recognisers.whisper.head import LETTER, OTHER, SYNTHETIC, WINDOW_S
from script.short_answers import speech
from script.short_answers.speech import NUMBERS, Said

Item = TypeVar("Item")
_LENGTH_S = (0.14, 1.2)
"""Of a word to learn from. A shorter one is a slip of the automatic alignment."""
_SOON_S, _LATER_S = (0.11, 0.3), (0.3, 0.7)
"""From the end of a word to the end of its clip. Sooner than this, the word may yet go on."""


class Mixer:
    def __init__(self, folder: Path, kept: Path) -> None:
        self.rng = rng = np.random.default_rng(0)
        words, pairs = (speech.spelled(folder, size) for size in (1, 2))
        commands, digits = speech.commands(folder), speech.digits(folder)
        synthetic, joined = speech.synthetic(kept / "synthetic"), speech.joined(words, rng)
        units, letters, yes_no = NUMBERS[:10], ["A", "B", "C"], ["yes", "no"]
        wagers, amounts = NUMBERS[10::5], NUMBERS[10:]
        shares = [
            (10, words, units), (7, commands, units), (2, digits, units), (2, synthetic, units),
            (13, words, letters), (2, synthetic, letters), (4, words + synthetic, [LETTER]),
            (6, commands + words, yes_no), (1, synthetic, yes_no), (5, synthetic, SYNTHETIC),
            (4, words + pairs, wagers), (2, words + pairs, amounts), (3, joined, wagers), (1, joined, amounts),
            (3, synthetic, wagers), (1, synthetic, amounts),
            (4, commands, [OTHER]), (1, words, [OTHER]), (2, pairs, [OTHER]), (2, joined, [OTHER]),
            (7, synthetic, [OTHER]),
        ]  # fmt: skip
        self._pools = [pool for share, said, labels in shares for pool in [_by_label(said, labels)] * share]
        misses = speech.synthetic(kept / "near-misses", near_misses=True)
        self._near_misses = [replace(each, samples=at_speech_level(each.samples)) for each in misses]
        self._by_speaker: dict[str, list[Said]] = defaultdict(list)
        for each in (*words, *commands, *digits, *synthetic):
            self._by_speaker[each.speaker].append(each)
        self._talk = speech.talk(folder)
        stock = Stock.to_learn_from(folder)
        self._songs, self._noises, self._outbursts = stock.songs, stock.noises, stock.laughs
        if not (rooms := kept / "rooms-train.npy").exists():
            np.save(rooms, [self._room() for _ in range(150)])
        self._rooms = np.load(rooms)

    def clip(self, *, near_miss: bool) -> Said:
        """A near miss is a word that sounds much like an answer, and is none."""
        rng, said = self.rng, self._any(self._near_misses) if near_miss else self._said()
        dry = shifted(said.samples, rng.uniform(0.82, 1.2))
        label, after = said.label, rng.uniform(*(_SOON_S if rng.random() < 0.65 else _LATER_S))
        if rng.random() < (0.2 if label == OTHER else 0.1):
            # The listener looks whenever the level dips, so the head must tell a word that may not be over.
            label, after = OTHER, rng.uniform(-0.4 * len(dry) / RATE, 0) if rng.random() < 0.6 else rng.uniform(0, 0.06)
        # It keeps a little of the room before a word, and more where someone else seemed to be talking.
        before = rng.uniform(0.05, 0.55) if rng.random() < 0.65 else rng.uniform(0.5, 1.5)
        before, after, most = (round(seconds * RATE) for seconds in (before, after, WINDOW_S))
        near = np.pad(dry, (before, max(after, 0)))[: before + len(dry) + after][-most:]
        seats, size = rng.permutation(self._any(self._rooms)), len(near)
        mix = fftconvolve(near, seats[0])[:size] if rng.random() < 0.88 else near
        mix = mix + self._behind(self._noises, size, rng.uniform(7, 22) if rng.random() < 0.85 else 40)
        if rng.random() < 0.45:
            mix += self._behind(self._songs, size, rng.uniform(4, 16), seats[1])
        if rng.random() < 0.27:
            mix += self._behind(self._talk, size, rng.uniform(6, 18), seats[2])
        elif rng.random() < 0.15:
            mix = _sieved(mix, self._behind(self._talk, size, rng.uniform(3, 20), seats[2]), rng.uniform(0.1, 0.5))
        return Said(label, said.speaker, self._recorded(mix))

    def _said(self) -> Said:
        """At speech level."""
        rng, draw = self.rng, self.rng.random()
        if draw < 0.11:
            return Said(OTHER, "", at_speech_level(self._scrap(self._talk, rng.uniform(0.2, 1.8))))
        if draw < 0.15:
            sounds = self._any((self._noises, self._songs, self._outbursts))
            return Said(OTHER, "", at_speech_level(self._scrap(sounds, rng.uniform(0.2, 1.5))))
        if draw < 0.2:
            return Said(OTHER, "", np.zeros(RATE // 3, np.float32))
        said = self._any(self._any(self._any(self._pools)))
        word = at_speech_level(said.samples)
        if said.label == OTHER or rng.random() < 0.84:
            return Said(said.label, said.speaker, word)
        # An answer with more of the same voice around it is for Whisper to write out: "not five".
        others = (self._any(self._by_speaker[said.speaker]).samples for _ in range(rng.integers(1, 3)))
        more = at_speech_level(np.concatenate(list(others))[:RATE]) * 10 ** (rng.uniform(-8, 1) / 20)
        gap = np.zeros(round(RATE * rng.uniform(0, 0.1 if rng.random() < 0.7 else 0.4)), np.float32)
        parts = (more, gap, word) if rng.random() < 0.5 else (word, gap, more[: rng.integers(RATE // 8, RATE // 2)])
        return Said(OTHER, said.speaker, np.concatenate(parts, dtype=np.float32))

    def _any(self, items: Sequence[Item]) -> Item:
        return items[self.rng.integers(len(items))]

    def _scrap(self, sounds: Sequence[Samples], seconds: float) -> Samples:
        """The louder of two excerpts, which is seldom a pause."""
        sound, size = self._any(sounds), round(seconds * RATE)
        starts = self.rng.integers(len(sound), size=2)
        return max((sound.take(np.arange(at, at + size), mode="wrap") for at in starts), key=np.std)

    def _behind(self, sounds: Sequence[Samples], size: int, below_db: float, seat: Samples | None = None) -> Samples:
        speed = self.rng.uniform(0.8, 1.25)
        sound = shifted(self._scrap(sounds, speed * (size / RATE + 0.3)), speed)
        sound = (sound if seat is None else fftconvolve(sound, seat))[RATE // 4 :][:size]
        return sound / (sound.std() + 1e-9) * SPEECH_LEVEL * 10 ** (-below_db / 20)

    def _recorded(self, mix: Samples) -> Samples:
        """Through some microphone, or a headset's narrow band."""
        gains = 10 ** (self.rng.normal(0, 3, 7) / 20)
        hertz = np.fft.rfftfreq(64, 1 / RATE)
        taps = np.fft.fftshift(np.fft.irfft(np.interp(hertz, (0, 250, 500, 1000, 2000, 4000, 8000), gains)))
        mix = np.convolve(mix, taps * np.hanning(64), "same").astype(np.float32)
        return soxr.resample(soxr.resample(mix, RATE, 8000), 8000, RATE) if self.rng.random() < 0.08 else mix

    def _room(self) -> Samples:
        """The responses from three places in a room to a microphone on its table."""
        rng = self.rng
        size = rng.uniform((3, 3, 2.3), (7, 6, 3.2))
        absorption, order = pyroomacoustics.inverse_sabine(rng.uniform(0.2, 0.7), size)
        room = pyroomacoustics.ShoeBox(
            size, fs=RATE, materials=pyroomacoustics.Material(absorption), max_order=min(order, 35)
        )
        room.add_microphone(middle := np.append(size[:2] * rng.uniform(0.35, 0.65, 2), 0.8))
        for angle, distance in rng.uniform((0, 0.4), (2 * np.pi, 1.8), (3, 2)):
            offset = (distance * np.cos(angle), distance * np.sin(angle), rng.uniform(0.2, 0.7))
            room.add_source(np.clip(middle + offset, 0.2, size - 0.2))
        room.compute_rir()
        responses = np.array([np.pad(each, (0, RATE))[: RATE // 2] for each in room.rir[0]], np.float32)
        return responses / np.linalg.norm(responses, axis=1, keepdims=True)


def _by_label(said: list[Said], labels: list[str]) -> list[list[Said]]:
    groups: dict[str, list[Said]] = defaultdict(list)
    for each in said:
        if each.label in labels and _LENGTH_S[0] <= len(each.samples) / RATE <= _LENGTH_S[1]:
            groups[each.label].append(each)
    # A label with few recordings is drawn less often, or those few would be learnt by heart.
    return [group for group in groups.values() for _ in range(min(len(group), 8))]


def _sieved(mix: Samples, host: Samples, left: float) -> Samples:
    """As said over the host, once its echo is taken out: thinned where the host was loud, with this share `left`."""
    heard, echo = stft([mix, host], nperseg=640)[2]
    gain = abs(heard) ** 2 / (abs(heard) ** 2 + abs(echo) ** 2 + 1e-14)
    return istft((heard + left * echo) * np.maximum(gain, 0.15), nperseg=640)[1][: len(mix)]
