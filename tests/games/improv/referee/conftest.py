"""A scene driven by a script of who makes what sound, with made-up voiceprints."""

import numpy as np
import pytest

from benchmarks.party.sitting import NETWORKS
from facilitator.games.improv.referee.calls import (
    Doubt,
    Ejection,
    FloorPassed,
    Passing,
    PitchOver,
    SceneRules,
    WordsNeeded,
)
from facilitator.games.improv.referee.scene import Scene
from facilitator.games.improv.referee.voices.voices import Voices
from facilitator.hearing.observations import Activity, Bearing, Sound, Utterance, Voiceprint, Word

PLAYERS = ("Ann", "Ben", "Cy", "Di")
STEP = 0.05


class Throats:
    """Each name has a point of its own, and its prints scatter round it. As real prints do, all share a part."""

    def __init__(self, players=PLAYERS):
        self.rng = np.random.default_rng(0)
        self.centres = {name: self.rng.normal(size=48) for name in (*players, "Stranger")}
        self.human = 1.3 * self.rng.normal(size=48)
        self.seats, self.levels = {}, {}

    def print(self, name, start, end):
        vector = self.human + self.centres[name] + 0.7 * self.rng.normal(size=48)
        return Voiceprint(start, end, (vector / np.linalg.norm(vector)).astype(np.float32))

    def bearing(self, name, start, end):
        ripple = self.seats[name] + 1.3 * self.rng.normal(size=400)
        return Bearing(start, end, self.levels.get(name, -26), ripple.astype(np.float32))

    def sit(self):
        """From now on talk comes from somewhere."""
        self.seats = {name: self.rng.normal(size=400) for name in self.centres}

    def utter(self, voices, name, start, end):
        if name in self.seats:
            voices.observe(self.bearing(name, start, end))
        voices.observe(self.print(name, start, end))

    def blend(self, **shares):
        self.centres["Blend"] = sum(share * self.centres[name] for name, share in shares.items())
        return "Blend"

    def speak(self, voices, name, start, seconds):
        for at in np.arange(start, start + seconds - 0.01, 0.25):
            self.utter(voices, name, at, at + 0.25)

    def enrol(self, voices, names):
        for seat, name in enumerate(names):
            self.speak(voices, name, 10 * seat, 8)
            assert voices.learn(name, 10 * seat, 10 * seat + 8)


class Play:
    def __init__(
        self,
        passing=Passing.ROTATION,
        seconds=60,
        known=(),
        out=(),
        twins=None,
        players=PLAYERS,
        **more,
    ):
        self.throats, self.voices, self.now, self.calls = Throats(players), Voices(NETWORKS), 100.0, []
        if twins:
            self.throats.centres[twins[1]] = self.throats.centres[twins[0]]
        if more.pop("seated", False):
            self.throats.sit()
        self.throats.enrol(self.voices, known)
        survivors = tuple(player for player in players if player not in out)
        allowances = dict.fromkeys(players, 3.0) | more.pop("allowances", {})
        self.rules = SceneRules(passing, survivors, out, allowances, **more)
        self.scene = Scene(self.rules, self.voices, "Ann", seconds, self.now)
        self.late = []
        """Utterances that the recogniser hands over only when a ruling is due."""

    def sound(self, sound, seconds, voice=None, murmur=0.0, margin=np.inf):
        for frame in range(1, round(seconds / STEP) + 1):
            self.now += STEP
            if voice and frame % 5 == 0:
                self.throats.utter(self.voices, voice, self.now - 0.25, self.now)
            calls = self.scene.observe(Activity(self.now - STEP, self.now, sound, margin=margin, voice=murmur))
            self.calls += calls
            if WordsNeeded() in calls:
                while self.late:
                    self.tell(self.late.pop(0))
                self.calls += self.scene.rule()

    def wait(self, seconds):
        self.sound(Sound.QUIET, seconds)

    def talk(self, voice, seconds):
        """Speech that is never transcribed."""
        self.sound(Sound.SPEECH, seconds, voice)

    def words(self, text, each=0.4, **fields):
        """The utterance that would begin now."""
        words = tuple(Word(word, self.now + n * each, self.now + (n + 1) * each) for n, word in enumerate(text.split()))
        return Utterance(self.now, words[-1].end, words, **fields)

    def tell(self, utterance):
        self.calls += self.scene.story(utterance)

    def speak(self, voice, text, pause=0.4):
        """Real speech, recognised once the pause after it has passed."""
        utterance = self.words(text, finished=pause > 0)
        self.talk(voice, utterance.end - utterance.start)
        self.wait(pause)
        self.tell(utterance)

    def say(self, cue):
        speaker, _, text = cue.rpartition(": ")
        utterance = self.words(text, exact=True, speaker=speaker or None)
        self.sound(Sound.SPEECH, utterance.end - utterance.start)
        self.tell(utterance)

    def type(self, text):
        self.tell(self.words(text, each=0, exact=True))

    def only(self, kind):
        return [call for call in self.calls if isinstance(call, kind)]

    @property
    def passes(self):
        return [call.player for call in self.only(FloorPassed)]

    @property
    def verdict(self):
        verdicts = self.only(Ejection | Doubt | PitchOver)
        assert len(verdicts) <= 1
        return verdicts[0] if verdicts else None


@pytest.fixture
def play():
    return Play


@pytest.fixture
def throats():
    return Throats()
