"""The recordings that a party is made from: those that may be learnt from, or those that are set aside."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from benchmarks.aside import is_aside
from benchmarks.party import band, throat
from benchmarks.rooms import at_speech_level, audio_files, read, shifted
from facilitator.hearing.audio import RATE, Samples

LEAST_S = 28
"""Of one person's speech: an introduction, and other words for their turns."""
SONG_S = 20


@dataclass(frozen=True, eq=False)
class Speaker:
    speech: Samples
    kind: str = "reader"
    """Or "child", or "speller"."""

    @cached_property
    def colour(self) -> Samples:
        """The long-term spectrum, much of which is their microphone's."""
        frames = self.speech[: len(self.speech) // 64 * 64].reshape(-1, 64) * np.hanning(64)
        return np.sqrt((abs(np.fft.rfft(frames)) ** 2).mean(axis=0))

    @cached_property
    def pitch(self) -> float:
        return throat.usual_pitch(self.speech[: 10 * RATE])


@dataclass(frozen=True)
class Stock:
    speakers: Sequence[Speaker]
    songs: Sequence[Samples] = ()
    laughs: Sequence[Samples] = ()
    noises: Sequence[Samples] = ()
    words: Sequence[Samples] = ()
    """Single ones, from many more people."""

    @classmethod
    def set_aside(cls, folder: Path) -> "Stock":
        """All of it real. Nothing is fitted to FOLDER/children, the second laugh or the end of the kitchen."""
        children = [Speaker(_joined(audio_files(child)), "child") for child in sorted(folder.glob("children/*/"))]
        return cls(
            _speakers(folder, aside=True) + children,
            _recordings(folder, "music", "train/music", aside=True),
            [read(file) for file in sorted(folder.glob("noise/laugh*"))[1::2]],
            [np.array_split(read(file), 2)[1] for file in folder.glob("noise/kitchen.*")],
            _recordings(folder, "train/commands", aside=True),
        )

    @classmethod
    def to_learn_from(cls, folder: Path) -> "Stock":
        """Most of its songs, laughs and noises are synthetic."""
        rng, speakers = np.random.default_rng(0), _speakers(folder, aside=False)
        real_songs = _recordings(folder, "music", "train/music", aside=False)
        real_laughs = [read(file) for file in [*sorted(folder.glob("noise/laugh*"))[::2], *folder.glob("noise/party*")]]
        kitchens = [np.array_split(read(file), 2)[0] for file in folder.glob("noise/kitchen.*")]

        def talk(seconds: float) -> Samples:
            return excerpt(speakers[rng.integers(len(speakers))].speech, seconds, rng)

        def song() -> Samples:
            played = band.backing(rng, SONG_S)
            if real_songs and rng.random() < 0.65:
                real = excerpt(real_songs[rng.integers(len(real_songs))], SONG_S * 1.5, rng)
                real = shifted(real, 2 ** rng.triangular(-0.7, 0, 0.5))[: len(played)]
                played = real / real.std() + played * rng.choice([0, 0, 0.5])
            if rng.random() < 0.45:
                return played
            # Plain speech in the band's midst stands for a rapper, and for a singer whom the vocoder does not match.
            voice = shifted(talk(SONG_S * 1.3), rng.uniform(0.8, 1.25))
            voice = np.resize(throat.sung(voice, rng) if rng.random() < 0.75 else voice, len(played))
            voice = np.tanh(voice / voice.std() / 3) * (throat.wander(rng, len(voice), 2 * RATE) > -0.7)
            return np.asarray(played + voice / voice.std() * 10 ** (rng.uniform(-6, 4) / 20), np.float32)

        def laugh() -> Samples:
            if not real_laughs or rng.random() < 0.65:
                return throat.laugh(talk(3), rng)
            real = shifted(real_laughs[rng.integers(len(real_laughs))], 2 ** rng.uniform(-0.8, 0.4))
            real = excerpt(real, min(len(real) / RATE, rng.uniform(0.8, 2.2)), rng)
            return throat.put_on(real, throat.Manner.any(rng), rng) if rng.random() < 0.5 else real

        noises = [shifted(kitchen, speed) for kitchen in kitchens for speed in np.geomspace(0.6, 1.4, 12)]
        return cls(
            speakers,
            [song() for _ in range(160)],
            [laugh() for _ in range(500)],
            noises + [band.household(rng, SONG_S) for _ in range(20)],
            _recordings(folder, "train/commands", aside=False),
        )


def excerpt(samples: Samples, seconds: float, rng: np.random.Generator) -> Samples:
    """From anywhere, and round again if they are too short."""
    size = round(seconds * RATE)
    start = rng.integers(len(samples) - size + 1 if size <= len(samples) else len(samples))
    return samples.take(np.arange(start, start + size), mode="wrap")


def _recordings(folder: Path, *parts: str, aside: bool) -> list[Samples]:
    return [read(file) for part in parts for file in audio_files(folder / part) if is_aside(file) == aside]


def _speakers(folder: Path, *, aside: bool) -> list[Speaker]:
    files: dict[tuple[str, str], list[Path]] = defaultdict(list)
    for file in audio_files(folder / "stories") + audio_files(folder / "train/readers"):
        files["reader", file.parent.name].append(file)
    for file in audio_files(folder / "train/spelled"):
        files["speller", file.stem.split("-")[1]].append(file)
    speakers = [Speaker(_joined(own), kind) for (kind, _), own in files.items() if is_aside(own[0]) == aside]
    return [speaker for speaker in speakers if len(speaker.speech) >= LEAST_S * RATE]


def _joined(files: Sequence[Path]) -> Samples:
    """With a breath between one recording and the next."""
    pieces = []
    for number, samples in enumerate(map(read, files)):
        loud = np.flatnonzero(abs(samples) > 0.05 * abs(samples).max())
        pieces.append(np.pad(samples[loud[0] : loud[-1] + 1], (0, RATE * (1 + number % 5) // 10)))
    return at_speech_level(np.concatenate(pieces))
