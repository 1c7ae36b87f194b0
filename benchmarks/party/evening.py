"""An evening's introductions and scenes: who made which sound when, and what hearing made of it."""

from copy import copy
from dataclasses import dataclass, field
from math import inf

import numpy as np

from benchmarks.microphones import STILL, DiningRoom, Heads, Sounds
from benchmarks.party import throat
from benchmarks.party.stock import Speaker, Stock, excerpt
from benchmarks.party.tape import Tape
from benchmarks.rooms import shifted
from facilitator.games.improv.referee.calls import Passing
from facilitator.hearing.activity import ActivityMeter, Kind
from facilitator.hearing.audio import FRAME, FRAME_S, RATE, Samples
from facilitator.hearing.observations import Activity, Bearing, Voiceprint
from facilitator.hearing.voiceprints.bearings import BearingTracker
from facilitator.hearing.voiceprints.tracker import VoiceTracker

NAMES = ("Ann", "Ben", "Cy", "Di", "Ed", "Flo")
INTRODUCTION_S, SCENE_S, SCENES = 8.5, 19, 5
PEEK = 16
"""Frames between the moments at which a ruling can be tried."""

Heard = list[Activity | Voiceprint | Bearing]


@dataclass(frozen=True)
class Case:
    players: int = 4
    microphones: int = 1
    noise_db: float = 15
    """Below the talkers, as are the next two."""
    music_db: float = inf
    chatter_db: float = inf
    children: bool = False
    heads: Heads = STILL
    rowdy: bool = False
    """People heckle, laugh and talk over each other."""
    put_on: bool = False
    """The later scenes are in put-on voices, and now and then in a perfect impression of another player."""
    swapped: bool = False
    """Two players change seats after the introductions."""
    twins: bool = False
    """Two players have the same voice."""

    @classmethod
    def any(cls, rng: np.random.Generator) -> "Case":
        moving = rng.choice([0, rng.uniform(0.05, 0.4), rng.uniform(0.4, 1)], p=[0.4, 0.3, 0.3])
        return cls(
            players=rng.choice([3, 4, 5, 6], p=[0.15, 0.65, 0.12, 0.08]),
            microphones=rng.choice([1, 2, 4], p=[0.8, 0.16, 0.04]),
            noise_db=rng.uniform(11, 24) if rng.random() < 0.88 else rng.uniform(3, 11),
            music_db=rng.uniform(6, 15) if rng.random() < 0.33 else inf,
            chatter_db=rng.uniform(10, 20) if rng.random() < 0.08 else inf,
            children=rng.random() < 0.3,
            heads=Heads(rng.uniform(0.03, 0.15), rng.choice([2, 4, 50]), 0.03 * moving, 0.5 * moving, 0.2 * moving),
            rowdy=rng.random() < 0.4,
            put_on=rng.random() < 0.4,
            swapped=rng.random() < 0.05,
            twins=rng.random() < 0.08,
        )


@dataclass(frozen=True)
class Turn:
    player: str
    start: float
    end: float
    """Of its last word. A player who dries up ends where they start."""


@dataclass(frozen=True)
class Played:
    passing: Passing
    survivors: tuple[str, ...]
    put_on: bool
    start: float
    turns: list[Turn] = field(default_factory=list)
    heckles: list[Turn] = field(default_factory=list)
    out_of_turn: list[Turn] = field(default_factory=list)
    """Story from someone who was not due. Only the table can say who has the floor then."""


@dataclass(frozen=True)
class Evening:
    case: Case
    players: tuple[str, ...]
    scenes: list[Played]
    speakers: list[str | None]
    """Who is really heard in each frame."""
    heard: list[Heard]
    """What each frame brought."""
    peeks: dict[int, Heard]
    """What asking for a ruling would add, after every `PEEK` frames."""


def evening(stock: Stock, case: Case, rng: np.random.Generator, tracker: VoiceTracker | None = None) -> Evening:
    party = _Party(stock, case, rng)
    scenes = [party.scene(number) for number in range(SCENES)]
    seated = [party.seats if frame * FRAME_S >= scenes[0].start else NAMES for frame in range(len(party.tape.mouths))]
    speakers = [seats[seat] if seat >= 0 else None for seats, seat in zip(seated, party.tape.mouths, strict=True)]
    return Evening(case, party.players, scenes, speakers, *listen(party.recording(), tracker))


def listen(sounds: Sounds, tracker: VoiceTracker | None = None) -> tuple[list[Heard], dict[int, Heard]]:
    meter, tracker, bearings = ActivityMeter(), tracker or VoiceTracker(inline=True), BearingTracker()
    heard, peeks = [], {}
    for number, channels in enumerate(sounds.reshape(-1, FRAME, sounds.shape[1])):
        frame = channels[:, 0].copy()
        activity = meter.hear(frame, number * FRAME_S)
        found = bearings.hear(frame, activity, channels if sounds.shape[1] > 1 else None)
        heard.append([*found, *tracker.hear(frame, activity), activity])
        if number % PEEK == 0:
            peeks[number] = [*copy(bearings).flush(), *copy(tracker).flush()]
    return heard, peeks


class _Party:
    def __init__(self, stock: Stock, case: Case, rng: np.random.Generator) -> None:
        self._stock, self._case, self._rng = stock, case, rng
        self.players, self.seats = NAMES[: case.players], list(NAMES[: case.players])
        room = DiningRoom(rng, case.microphones, case.players, case.heads)
        self.tape = Tape(room, case.microphones, case.players * INTRODUCTION_S + SCENES * SCENE_S, rng)
        self._speech = dict(zip(self.players, self._cast(), strict=True))
        self._gains = {player: rng.normal(0, 1.5) for player in self.players}
        self._manners: dict[str, throat.Manner] = {}
        for seat, player in enumerate(self.players):
            introduction = self._speech[player][: round((INTRODUCTION_S - 0.7) * RATE)]
            self._add(player, introduction, seat * INTRODUCTION_S + 0.4)
        if case.swapped:
            self.seats[0], self.seats[2] = self.seats[2], self.seats[0]

    def scene(self, number: int) -> Played:
        rng, start = self._rng, len(self.players) * INTRODUCTION_S + number * SCENE_S
        if self._case.put_on and number in (1, 3):
            manner = throat.Manner.any(rng)
            self._manners = {player: manner.own(rng) for player in self.players}
        shares = [0.8, 0.15, 0.05] if self._manners else [0.42, 0.46, 0.12]
        passing = rng.choice([Passing.ROTATION, Passing.STARE, Passing.PROPS], p=shares)
        survivors = tuple(map(str, rng.permutation(self.players)[: rng.integers(2, len(self.players) + 1)]))
        played = Played(passing, survivors, bool(self._manners), start)
        at, holder, end = start + rng.uniform(0.1, 0.8), 0, start + SCENE_S - 0.2
        while at < end - 0.5:
            if played.turns and end - 6.5 < at < end - 4 and rng.random() < 0.4:
                played.turns.append(Turn(survivors[holder], at, at))
                break
            seconds = rng.uniform(1.2, 4) if passing is Passing.PROPS else rng.uniform(2, 9)
            played.turns.append(turn := self._turn(survivors[holder], at, min(seconds, end - at)))
            at = turn.end + self._gap(passing)
            if passing is Passing.ROTATION and len(survivors) > 2 and at < end - 2 and rng.random() < 0.07:
                played.out_of_turn.append(turn := self._turn(survivors[holder - 1], at, min(seconds, end - at)))
                at = turn.end + self._gap(passing)
            holder = (holder + (rng.integers(1, len(survivors)) if passing is Passing.STARE else 1)) % len(survivors)
        for at in rng.uniform(start + 1, end - 2.3, rng.poisson(2.5 if self._case.rowdy else 0.1)):
            self._butt_in(played, at)
        return played

    def recording(self) -> Sounds:
        stock, case, rng = self._stock, self._case, self._rng
        hiss = rng.normal(size=10 * RATE).astype(np.float32)
        self.tape.behind(stock.noises[rng.integers(len(stock.noises))] if stock.noises else hiss, case.noise_db)
        if case.music_db < inf and stock.songs:
            self.tape.behind(stock.songs[rng.integers(len(stock.songs))], case.music_db, music=True)
        if case.chatter_db < inf:
            self.tape.chatter(stock, case.chatter_db)
        self.tape.strays(stock, every=rng.choice([6, 15, 60]))
        return self.tape.recorded()

    def _cast(self) -> list[Samples]:
        """Often of one pitch, and mostly with the colour of their own microphones taken out."""
        rng, case, speakers = self._rng, self._case, list(self._stock.speakers)
        children = [speaker for speaker in speakers if speaker.kind == "child"]
        adults = [speaker for speaker in speakers if speaker.kind != "child"]
        real_children = case.children and len(children) >= case.players
        pool = children if real_children else adults
        pitch, likeness = (260, 5) if case.children else (rng.uniform(110, 240), rng.choice([0, 3]))

        def fit(speaker: Speaker) -> float:
            return rng.gumbel() - (speaker.kind == "speller") - likeness * abs(np.log(speaker.pitch / pitch))

        cast = sorted(pool, key=fit)[-case.players :]
        cast[1] = cast[0 if case.twins else 1]
        mean, evened = np.exp(np.log([one.colour for one in cast]).mean(axis=0)), rng.choice([0.5, 1, 1])
        speech = []
        for one in cast:
            taps = np.fft.fftshift(np.fft.irfft(np.clip(mean / one.colour, 0.1, 10) ** evened)) * np.hanning(64)
            speed = rng.uniform(1, 1.2) if case.children and not real_children else rng.uniform(0.93, 1.07)
            # Starting anywhere makes other words the introduction.
            speech.append(np.convolve(shifted(excerpt(one.speech, 26, rng), speed), taps.astype(np.float32)))
        return speech

    def _turn(self, player: str, at: float, seconds: float) -> Turn:
        rng, talk = self._rng, self._talk(player, seconds)
        if rng.random() < 0.5:
            # The rest may begin in a pause, as when the floor is taken with a breath or a look.
            talk = talk[np.argmax(abs(talk) > 0.15 * abs(talk).max()) :]
        if rng.random() < 0.15 and len(talk) > 2 * RATE:
            think = np.zeros(round(rng.uniform(0.4, 1.1) * RATE), np.float32)
            talk = np.insert(talk, rng.integers(RATE, len(talk) - RATE // 2), think)[: len(talk)]
        soft = rng.uniform(4, 12) * (rng.random() < 0.06)
        return Turn(player, at, self._add(player, talk, at, gain=-soft))

    def _gap(self, passing: Passing) -> float:
        rng = self._rng
        if self._case.rowdy and rng.random() < 0.25:
            return rng.uniform(-0.7, 0)
        return (
            rng.uniform(0.5, 2) if rng.random() < (0.7 if passing is Passing.PROPS else 0.15) else rng.uniform(0, 0.6)
        )

    def _butt_in(self, played: Played, at: float) -> None:
        rng, laughs = self._rng, self._stock.laughs
        holder = [turn.player for turn in played.turns if turn.start <= at][-1]
        if laughs and rng.random() < 0.45:
            for player in rng.permutation(self.players)[: rng.integers(1, 4)]:
                laugh = shifted(laughs[rng.integers(len(laughs))], rng.uniform(0.85, 1.2))
                self._add(player, laugh, at + rng.uniform(0, 0.3), Kind.LAUGHTER, rng.uniform(-6, 3))
        else:
            player = str(rng.choice([other for other in self.players if other != holder]))
            end = self._add(player, self._talk(player, rng.uniform(0.4, 2)), at, gain=rng.uniform(-5, 2))
            played.heckles.append(Turn(player, at, end))

    def _talk(self, player: str, seconds: float) -> Samples:
        rng = self._rng
        mimicked = self._manners and rng.random() < 0.12 and str(rng.choice(self.players))
        talk = excerpt(self._speech[mimicked or player][round(INTRODUCTION_S * RATE) :], 1.4 * seconds, rng)
        if not mimicked and (self._manners or rng.random() < 0.03):
            talk = throat.put_on(talk, self._manners.get(player) or throat.Manner.any(rng), rng)
        elif rng.random() < 0.5:
            # Nobody tells a story in quite the voice that they introduced themselves in.
            talk = shifted(talk, 2 ** rng.normal(0, 0.03))
        return talk[: round(seconds * RATE)]

    def _add(self, player: str, sound: Samples, at: float, kind: Kind = Kind.TALK, gain: float = 0) -> float:
        return self.tape.add(sound, at, self.seats.index(player), kind, gain + self._gains[player])
