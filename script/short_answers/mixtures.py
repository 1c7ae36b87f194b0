"""Clips as the listener hands them to a recogniser: one talker across a table, and whatever else is in the room."""

from collections import defaultdict
from pathlib import Path

import numpy as np
import pyroomacoustics
import soxr
from scipy.signal import fftconvolve

from benchmarks.rooms import CONDITIONS, SPEECH_LEVEL, Room, at_speech_level, audio_files, read, shifted
from facilitator.hearing.audio import RATE, Samples
from facilitator.hearing.recognisers.whisper.head import LETTER, OTHER, SYNTHETIC
from script.short_answers import speech
from script.short_answers.speech import NUMBERS, Said

_LONGEST_S = 1.9


class Mixer:
    def __init__(self, folder: Path, kept: Path) -> None:
        self.rng = rng = np.random.default_rng(0)
        words, pairs, triples = (speech.spelled(folder, size) for size in (1, 2, 3))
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
            (5, commands, [OTHER]), (1, words, [OTHER]), (4, pairs, [OTHER]), (1, triples, [OTHER]),
            (2, joined, [OTHER]), (7, synthetic, [OTHER]),
        ]  # fmt: skip
        self._pools = [pool for share, said, labels in shares for pool in [_by_label(said, labels)] * share]
        self._answers = [each for each in commands + words if each.label != OTHER]
        self._talk = speech.talk(folder)
        self._songs = [read(file) for part in ("music", "train/music") for file in speech.learnable(folder / part)]
        noises = {file.stem: read(file) for file in audio_files(folder / "noise")}
        kitchen = np.array_split(noises.pop("kitchen"), 2)[0]
        self._noises = [kitchen, kitchen, Room(CONDITIONS["table"]).quiet(30)]
        self._outbursts = list(noises.values())
        if not (rooms := kept / "rooms-train.npy").exists():
            np.save(rooms, [self._room() for _ in range(150)])
        self._rooms = np.load(rooms)

    def clip(self) -> Said:
        rng, said = self.rng, self._said()
        dry = at_speech_level(shifted(said.samples, rng.uniform(0.82, 1.2))[: round(_LONGEST_S * RATE)])
        # The listener keeps a little of the room on each side, and more where a singer seemed to be talking.
        before = rng.uniform(0.15, 0.55) if rng.random() < 0.8 else rng.uniform(0.5, 1.2)
        after = rng.uniform(0.03, 0.35) if rng.random() < 0.8 else rng.uniform(0.3, 1.1)
        room_for = min(1.0, (2.6 - len(dry) / RATE) / (before + after))
        before, after = round(before * room_for * RATE), round(after * room_for * RATE)
        seats = rng.permutation(self._rooms[rng.integers(len(self._rooms))])
        near = np.pad(dry, (before, after))
        mix = fftconvolve(near, seats[0])[: len(near)] if rng.random() < 0.88 else near
        mix = mix + self._behind(self._noises, len(mix), rng.uniform(7, 22) if rng.random() < 0.85 else 40)
        if rng.random() < 0.42:
            mix += self._behind(self._songs, len(mix), rng.uniform(4, 16), seats[1])
        if rng.random() < 0.3:
            # Talk that is drawn out, with its pitch raised, stands in for a singer.
            mix += self._behind(self._talk, len(mix), rng.uniform(7, 18), seats[2], sung=rng.random() < 0.3)
        if rng.random() < 0.15:
            edges = np.add((before, before, len(mix) - after, len(mix) - after), (-2400, -1100, 640, 1900))
            mix *= np.interp(np.arange(len(mix)), edges, (0.15, 1, 1, 0.15))
        return Said(said.label, said.speaker, self._recorded(mix))

    def _said(self) -> Said:
        rng, draw = self.rng, self.rng.random()
        if draw < 0.11:
            return Said(OTHER, "", self._scrap(self._talk, rng.uniform(0.25, 1.7)))
        if draw < 0.15:
            sounds = (self._noises, self._songs, self._outbursts)[rng.integers(3)]
            return Said(OTHER, "", self._scrap(sounds, rng.uniform(0.3, 1.5)))
        if draw < 0.18:
            # An answer with more around it is for Whisper to write out: "not five".
            answer = rng.choice(self._answers)
            parts = [at_speech_level(answer.samples), at_speech_level(self._scrap(self._talk, rng.uniform(0.3, 0.9)))]
            return Said(OTHER, answer.speaker, np.concatenate(parts[:: rng.choice([1, -1])]))
        pool = self._pools[rng.integers(len(self._pools))]
        return rng.choice(pool[rng.integers(len(pool))])

    def _scrap(self, sounds: list[Samples], seconds: float) -> Samples:
        """The louder of two excerpts, which is seldom a pause."""
        sound, size = sounds[self.rng.integers(len(sounds))], round(seconds * RATE)
        starts = self.rng.integers(len(sound), size=2)
        return max((sound.take(np.arange(at, at + size), mode="wrap") for at in starts), key=np.std)

    def _behind(
        self, sounds: list[Samples], size: int, below_db: float, seat: Samples | None = None, sung: bool = False
    ) -> Samples:
        speed = self.rng.uniform(1.1, 1.5) if sung else self.rng.uniform(0.7, 1.4)
        sound = shifted(self._scrap(sounds, speed * (size / RATE + 0.3)), speed)
        sound = _drawn_out(sound) if sung else sound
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
        if each.label in labels and len(each.samples) < _LONGEST_S * RATE:
            groups[each.label].append(each)
    # A label with few recordings is drawn less often, or those few would be learnt by heart.
    return [group for group in groups.values() for _ in range(min(len(group), 8))]


def _drawn_out(samples: Samples) -> Samples:
    """Three times as long at the same pitch, by overlapping its frames."""
    drawn, taper = np.zeros(3 * len(samples), np.float32), np.hanning(960)
    for at in range(0, len(samples) - 960, 160):
        drawn[3 * at : 3 * at + 960] += samples[at : at + 960] * taper
    return drawn
