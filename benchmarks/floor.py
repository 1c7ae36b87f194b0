"""How well scenes are called by ear alone: `python -m benchmarks.floor FOLDER`.

FOLDER/stories holds a folder for each of at least four speakers, with 40 s or more of their speech, and so may
FOLDER/children. FOLDER/noise may hold a recorded background (kitchen.*) and laughter (laugh*), and FOLDER/music some
songs. No words are recognised and nobody says "pass".
"""

import argparse
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import inf
from pathlib import Path

import numpy as np

from benchmarks.microphones import DiningRoom, Sounds
from benchmarks.rooms import CONDITIONS, SPEECH_LEVEL, Room, audio_files, read, shifted
from facilitator.games.improv.referee.calls import Call, Doubt, Ejection, Passing, SceneRules, WordsNeeded
from facilitator.games.improv.referee.scene import Scene
from facilitator.games.improv.referee.voices.voices import Voices
from facilitator.hearing.activity import ActivityMeter
from facilitator.hearing.audio import FRAME, FRAME_S, RATE, Samples
from facilitator.hearing.observations import Activity, Bearing, Sound, Voiceprint
from facilitator.hearing.voiceprints.bearings import BearingTracker
from facilitator.hearing.voiceprints.tracker import VoiceTracker


@dataclass(frozen=True)
class Case:
    microphones: int = 1
    noise_db: float = 15
    """Below the talker, as is the music."""
    music_db: float = inf
    children: bool = False
    audible_buzzer: bool = False
    overlapping: bool = False
    heckler: bool = False
    restless: bool = False
    """Heads move in mid-turn. In every case they move between turns."""
    swapped: bool = False
    """Two players change seats after the introductions."""
    shifted: bool = False
    disguised: bool = False


CASES = {
    "plain": Case(),
    "audible buzzer": Case(audible_buzzer=True),
    "overlapping": Case(overlapping=True),
    "heckler": Case(heckler=True),
    "5 dB noise": Case(noise_db=5),
    "music": Case(music_db=10),
    "children": Case(children=True),
    "restless children": Case(children=True, restless=True),
    "shifted voices": Case(shifted=True),
    "disguised": Case(shifted=True, disguised=True),
    "disguised, 2 microphones": Case(2, shifted=True, disguised=True),
    "children, 4 microphones": Case(4, children=True, restless=True),
    "seats swapped": Case(swapped=True),
    "seats swapped, 4 microphones": Case(4, swapped=True),
}
PLAYERS = ("Ann", "Ben", "Cy", "Di")
INTRODUCTION_S = 9
TIMER_S = 15
BUZZER_S = 0.4
BACKGROUND_S = 57
EITHER_S = 0.4
"""A turn that began this close to the buzzer may be called either way."""

Heard = list[Activity | Voiceprint | Bearing]


@dataclass(frozen=True)
class Speech:
    stories: list[Samples]
    laughs: Sequence[Samples] = ()
    noise: Samples | None = None
    children: Sequence[Samples] = ()
    music: Sequence[Samples] = ()

    @classmethod
    def load(cls, folder: Path) -> "Speech":
        stories = _speakers(folder / "stories")
        if len(stories) < len(PLAYERS):
            raise SystemExit(f"{folder / 'stories'} needs four folders, each with 40 s of one person's speech")
        noises = audio_files(folder / "noise")
        kitchen = next((read(file) for file in noises if file.stem == "kitchen"), None)
        laughs = [read(file) for file in noises if file.stem.startswith("laugh")]
        return cls(
            stories, laughs, kitchen, _speakers(folder / "children"), [*map(read, audio_files(folder / "music"))]
        )

    def allows(self, case: Case) -> bool:
        return (not case.children or len(self.children) >= len(PLAYERS)) and (case.music_db == inf or bool(self.music))


class Party:
    """Four people in a simulated room, and the microphones between them."""

    def __init__(self, speech: Speech, case: Case, seed: int) -> None:
        self._speech, self.case, self.rng = speech, case, np.random.default_rng(seed)
        self._room = DiningRoom(self.rng, case.microphones)
        self.seats = list(PLAYERS)
        stories = speech.children if case.children else speech.stories
        cast = self.rng.permutation(len(stories))
        self._stories = {player: stories[index] for player, index in zip(PLAYERS, cast, strict=False)}
        noise = Room(CONDITIONS["table"], seed, speech.noise).quiet(BACKGROUND_S)
        self._background = self._room.from_corner(noise, 0, SPEECH_LEVEL * 10 ** (-case.noise_db / 20))
        if case.music_db < inf:
            song = np.resize(speech.music[seed % len(speech.music)], len(noise))
            self._background += self._room.from_corner(song, 1, SPEECH_LEVEL * 10 ** (-case.music_db / 20))
        self._meter, self._tracker, self._bearings = ActivityMeter(), VoiceTracker(inline=True), BearingTracker()
        self.now = self.cpu = 0.0

    def introduction(self, player: str) -> Heard:
        return self._hear(self._voice(player, self._stories[player][: INTRODUCTION_S * RATE]), INTRODUCTION_S + 1)

    def scene(self, rules: SceneRules, seconds: float) -> tuple[Heard, list[tuple[float, str]]]:
        """Turns of 3 to 9 s. Also returns when each began, and whose it was."""
        mix, turns, at, seat = self._nothing(seconds + 12), [], 0.3, 0
        while at < seconds + 1:
            talk = self._talk(rules.survivors[seat], self.rng.uniform(3, 9))
            turns.append((self.now + at, rules.survivors[seat]))
            _add(mix, talk, at)
            gap = self.rng.uniform(-0.8, 0) if self.case.overlapping else self.rng.uniform(0.1, 0.6)
            at += len(talk) / RATE + gap
            step = int(self.rng.integers(1, len(rules.survivors))) if rules.passing is Passing.STARE else 1
            seat = (seat + step) % len(rules.survivors)
        if self.case.heckler:
            for at in np.arange(0, seconds, 5):
                _add(mix, self._talk(rules.onlookers[0], self.rng.uniform(0.5, 2)), at + self.rng.uniform(0, 3))
        return self._hear(mix, seconds + 1, self.now + seconds if self.case.audible_buzzer else inf), turns

    def monologue(self, player: str) -> Heard:
        """Talk, a laugh that bridges what would be too long a pause, and more talk."""
        mix = self._nothing(30)
        _add(mix, self._talk(player, 12), 0)
        at = 12.5
        if laughs := self._speech.laughs:
            laugh = laughs[self.rng.integers(len(laughs))][: 2 * RATE]
            _add(mix, self._voice(PLAYERS[1], laugh), 13)
            at = 14.5 + len(laugh) / RATE
        _add(mix, self._talk(player, 12), at)
        if self.case.overlapping or self.case.heckler:
            _add(mix, self._talk(PLAYERS[-1], 2), self.rng.uniform(2, 10))
        return self._hear(mix, at + 12)

    def silence(self, seconds: float) -> Heard:
        mix = self._nothing(seconds)
        if self.case.heckler:
            _add(mix, self._talk(PLAYERS[-1], 1.5), 1)
        return self._hear(mix, seconds)

    def _talk(self, player: str, seconds: float) -> Sounds:
        story, size = self._stories[player], round(seconds * RATE)
        story = story[self.rng.integers(INTRODUCTION_S * RATE, len(story) - 2 * size) :][: 2 * size]
        # A turn begins with a word, not with the reader's pause.
        story = story[np.argmax(abs(story[: size // 2]) > 0.15 * abs(story).max()) :]
        if self.case.shifted:
            story = shifted(story, self.rng.choice([0.85, 1.2]))
        return self._voice(player, story[:size])

    def _voice(self, player: str, samples: Samples) -> Sounds:
        return self._room.voice(samples, self.seats.index(player), restless=self.case.restless)

    def _nothing(self, seconds: float) -> Sounds:
        return np.zeros((round(seconds * RATE), self.case.microphones), np.float32)

    def _hear(self, voices: Sounds, seconds: float, buzzer: float = inf) -> Heard:
        mix = self._background.take(round(self.now * RATE) + np.arange(round(seconds * RATE)), axis=0, mode="wrap")
        _add(mix, voices, 0)
        heard: Heard = []
        began = time.process_time()
        for channels in mix[: len(mix) // FRAME * FRAME].reshape(-1, FRAME, mix.shape[1]):
            if buzzer <= self.now < buzzer + BUZZER_S:
                heard.append(Activity(self.now, self.now + FRAME_S, Sound.LOST))
            else:
                frame = channels[:, 0].copy()
                activity = self._meter.hear(frame, self.now)
                heard += self._bearings.hear(frame, activity, channels if self.case.microphones > 1 else None)
                heard += [*self._tracker.hear(frame, activity), activity]
            self.now += FRAME_S
        self.cpu += time.process_time() - began
        return [*heard, *self._bearings.flush(), *self._tracker.flush()]


def enrol(voices: Voices, player: str, heard: Heard) -> None:
    for observation in heard:
        if not isinstance(observation, Activity):
            voices.observe(observation)
    voices.learn(player, heard[0].start, heard[-1].end)


def rules_for(passing: Passing, survivors: int) -> SceneRules:
    return SceneRules(passing, PLAYERS[:survivors], PLAYERS[survivors:], dict.fromkeys(PLAYERS, 3.0))


def referee(scene: Scene, voices: Voices, heard: Heard) -> tuple[Call, float] | None:
    """The first ruling, and when it came."""
    for observation in heard:
        if not isinstance(observation, Activity):
            voices.observe(observation)
        elif WordsNeeded() in scene.observe(observation):
            for call in scene.rule():
                if isinstance(call, Ejection | Doubt):
                    return call, observation.end
    return None


def evening(party: Party, passing: Passing) -> Iterator[str]:
    """What came of a round's buzzers, and of one monologue that ends in silence."""
    voices = Voices()
    for player in PLAYERS:
        enrol(voices, player, party.introduction(player))
    if party.case.swapped:
        one, other = party.rng.choice(len(PLAYERS), 2, replace=False)
        party.seats[one], party.seats[other] = party.seats[other], party.seats[one]
    for survivors in (3, 3, 2) if party.case.heckler else (4, 3, 2):
        rules, buzzer = rules_for(passing, survivors), party.now + TIMER_S
        rules = replace(rules, disguised=party.case.disguised)
        scene = Scene(rules, voices, PLAYERS[0], TIMER_S, party.now)
        heard, turns = party.scene(rules, TIMER_S)
        fair = {[player for start, player in turns if start <= at][-1] for at in (buzzer, buzzer - EITHER_S)}
        match referee(scene, voices, heard):
            case Ejection(player, "timer"), _ if player in fair:
                yield "right"
            case Doubt(), _:
                yield "asked"
            case _:
                yield "wrong"

    scene = Scene(rules_for(Passing.STARE, 3), voices, PLAYERS[0], 60, party.now)
    if referee(scene, voices, party.monologue(PLAYERS[0])):
        yield "false"
    else:
        stopped, ruling = party.now, referee(scene, voices, party.silence(4))
        yield "caught" if ruling and ruling[1] - stopped >= 2 else "missed"


def report(speech: Path, tables: int = 10, names: Sequence[str] = tuple(CASES)) -> Iterator[str]:
    loaded, cpu, seconds = Speech.load(speech), 0.0, 0.0
    for name in (name for name in names if loaded.allows(CASES[name])):
        counts: Counter[str] = Counter()
        for seed in range(tables):
            party = Party(loaded, CASES[name], seed)
            counts.update(evening(party, Passing.STARE if seed % 2 else Passing.ROTATION))
            cpu, seconds = cpu + party.cpu, seconds + party.now
        buzzers = ", ".join(f"{counts[call] / (3 * tables):.0%} {call}" for call in ("right", "asked", "wrong"))
        yield (
            f"floor, {name}: {3 * tables} buzzers {buzzers}; {counts['false']} false calls in {tables} monologues; "
            f"{counts['caught']} of {counts['caught'] + counts['missed']} silences called within 4 s"
        )
    yield f"floor: speech activity, voiceprints and bearings took {cpu / seconds:.1%} of one core"


def _speakers(folder: Path) -> list[Samples]:
    files = [audio_files(speaker) for speaker in sorted(folder.glob("*/"))]
    stories = [np.concatenate([read(file) for file in own]) for own in files if own]
    return [story for story in stories if len(story) >= 40 * RATE]


def _add(mix: Sounds, samples: Sounds, at: float) -> None:
    span = mix[round(at * RATE) :][: len(samples)]
    span += samples[: len(span)]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--tables", type=int, default=10, help="groups of four for each case")
    parser.add_argument("--cases", nargs="+", choices=CASES, default=tuple(CASES), metavar="CASE")
    arguments = parser.parse_args()
    for line in report(arguments.folder, arguments.tables, arguments.cases):
        print(line, flush=True)
