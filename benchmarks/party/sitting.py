"""An evening played to the referee. The same sound serves for many sittings, and each scene for many buzzers."""

from collections import deque
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from math import exp, inf
from typing import Any

import numpy as np

from benchmarks.party.evening import INTRODUCTION_S, PEEK, SCENE_S, Evening, Heard, Played
from facilitator.games.improv.referee.calls import Call, Doubt, Ejection, Passing, SceneRules, WordsNeeded
from facilitator.games.improv.referee.scene import LOOK_AHEAD_S, PROPS_PAUSE_S, Scene
from facilitator.games.improv.referee.voices.voices import Voices
from facilitator.hearing.audio import FRAME_S
from facilitator.hearing.observations import Activity, Bearing, Sound, Utterance, Word
from facilitator.host.referee import Clues, Networks
from facilitator.store.networks import weigh

NETWORKS = partial(weigh, "facilitator.games.improv")
EITHER_S = 0.4
"""A turn that began this close to the buzzer may be called either way."""
BUZZER_S = 0.4


@dataclass(frozen=True)
class Habits:
    skipped: float = 0
    """The share of the players who do not introduce themselves."""
    aloud: float = 0
    """The share of turns that end in "pass" or a name."""
    ripples: str = "kept"
    """Or "ironed" out, as by some microphones, or "gone" with the rest of the bearings."""
    warned: bool = True
    """The referee knows when voices are put on."""

    @classmethod
    def any(cls, rng: np.random.Generator) -> "Habits":
        return cls(
            rng.choice([0, 0.3, 1], p=[0.78, 0.1, 0.12]),
            rng.choice([0, 0.5, 0.95], p=[0.6, 0.15, 0.25]),
            rng.choice(["kept", "ironed", "gone"], p=[0.86, 0.06, 0.08]),
            rng.random() < 0.9,
        )


@dataclass(frozen=True)
class Ruling:
    verdict: Ejection | Doubt
    played: Played
    fair: set[str]
    """Who could rightly be ejected: nobody, for a silence that was none."""
    cut_off: bool
    """The buzzer was audible, as it is live, and hid what followed."""
    rows: Sequence[Clues]
    chances: Sequence[float]
    """For each survivor, if the network was asked."""

    @property
    def outcome(self) -> str:
        return "asked" if isinstance(self.verdict, Doubt) else "right" if self.verdict.player in self.fair else "wrong"


class Sitting:
    def __init__(self, evening: Evening, habits: Habits, networks: Networks, rng: np.random.Generator) -> None:
        self._evening, self._habits, self._networks, self._rng = evening, habits, networks, rng
        self._asked: tuple[Sequence[Clues], Sequence[float]] = (), ()
        self.voices = Voices(self._watched)
        self.silences = 0
        for seat, player in enumerate(evening.players):
            for number in frames(seat * INTRODUCTION_S, INTRODUCTION_S):
                self.hear(self.voices, evening.heard[number])
            if rng.random() >= habits.skipped:
                self.voices.learn(player, seat * INTRODUCTION_S, (seat + 1) * INTRODUCTION_S)

    def rules(self, played: Played) -> SceneRules:
        players = self._evening.players
        out = tuple(player for player in players if player not in played.survivors)
        disguised = played.put_on and self._habits.warned
        return SceneRules(played.passing, played.survivors, out, dict.fromkeys(players, 3.0), disguised)

    def hear(self, voices: Voices, heard: Heard) -> None:
        for one in heard:
            if isinstance(one, Bearing) and self._habits.ripples == "ironed":
                voices.observe(replace(one, ripple=self._rng.permutation(one.ripple)))
            elif not (isinstance(one, Activity) or (isinstance(one, Bearing) and self._habits.ripples == "gone")):
                voices.observe(one)

    def rulings(self, every: int = 2 * PEEK) -> Iterator[Ruling]:
        """Each silence that is called, and what a buzzer would bring after every so many frames."""
        for played in self._evening.scenes:
            scene = Scene(self.rules(played), self.voices, played.survivors[0], 60, played.start)
            floors, words = self._words(played)
            dried = played.turns[-1].start == played.turns[-1].end
            self.silences += dried and played.passing is not Passing.ROTATION
            buzzers = self._buzzers(span := frames(played.start, SCENE_S), every)
            for number in span:
                now = (number + 1) * FRAME_S
                if verdict := self._frame(scene, self.voices, number, words):
                    fair = {played.turns[-1].player} if dried and now >= played.turns[-2].end + 2 else set()
                    yield Ruling(verdict, played, fair, False, *self._asked)
                    break
                if number in buzzers:
                    fair = {[who for start, who in floors if start <= at][-1] for at in (now, now - EITHER_S)}
                    if any(turn.start + EITHER_S < now < turn.end + EITHER_S for turn in played.out_of_turn):
                        fair = set()
                    if verdict := self._buzzer(scene, number, buzzers[number], deque(words)):
                        yield Ruling(verdict, played, fair, buzzers[number] == number, *self._asked)

    def _buzzers(self, span: range, every: int) -> dict[int, int]:
        """The frame of each, and the last of the talk: it is drowned at once, or it goes on for up to half a second."""
        rng, offset = self._rng, PEEK * self._rng.integers(every // PEEK)
        lasts = [number for number in span[3 * PEEK :] if number % every == offset]
        return {last - int(rng.choice([0, rng.integers(1, PEEK), PEEK], p=[0.45, 0.35, 0.2])): last for last in lasts}

    def _buzzer(self, scene: Scene, number: int, last: int, words: deque[Utterance]) -> Ejection | Doubt | None:
        twins: dict[int, Any] = {}
        scene, voices, now = _twin(scene, twins), _twin(self.voices, twins), (number + 1) * FRAME_S
        # The twin's clock runs out now, and it spends no time on learning voices.
        scene._clock._seconds -= scene.seconds_left - 1e-4
        scene._lessons.skip_to(inf)
        for later in range(number + 1, last + 1):
            if verdict := self._frame(scene, voices, later, words):
                return verdict
        self.hear(voices, self._evening.peeks[last])
        stopped, margin = (last + 1) * FRAME_S, scene._soundtrack.margin
        if last == number:
            scene.observe(Activity(now, stopped := now + BUZZER_S, Sound.LOST, margin=margin))
        scene.observe(Activity(stopped, now + LOOK_AHEAD_S + FRAME_S, Sound.QUIET, margin=margin))
        return self._rule(scene, words, now)

    def _frame(self, scene: Scene, voices: Voices, number: int, words: deque[Utterance]) -> Ejection | Doubt | None:
        *heard, activity = self._evening.heard[number]
        self.hear(voices, heard)
        due = WordsNeeded() in scene.observe(activity)
        while words and words[0].end + 0.5 < activity.end:
            scene.story(words.popleft())
        if not due:
            return None
        self.hear(voices, self._evening.peeks.get(number, []))
        return self._rule(scene, words, activity.end)

    def _rule(self, scene: Scene, words: deque[Utterance], now: float) -> Ejection | Doubt | None:
        while words and words[0].end < now:
            scene.story(words.popleft())
        self._asked = (), ()
        calls: list[Call] = scene.rule()
        return next((call for call in calls if isinstance(call, Ejection | Doubt)), None)

    def _words(self, played: Played) -> tuple[list[tuple[float, str]], deque[Utterance]]:
        """When the floor really passed; and what a recogniser might make of the heckles and of each turn's end."""
        rng, floors, words = self._rng, [(-inf, played.turns[0].player)], []
        for turn, following in pairwise(played.turns):
            gap, passed, text = following.start - turn.end, following.start, "the goat fell over"
            if following.start == following.end or rng.random() < self._habits.aloud:
                named = played.passing is Passing.STARE and rng.random() < 0.85
                passed, heard = min(passed, turn.end), rng.random() < (0.93 if gap > 0.35 else 0.5)
                text += f", {following.player if named else 'pass'}" * heard
            elif played.passing is Passing.PROPS:
                passed = min(passed, turn.end + PROPS_PAUSE_S)
            elif played.passing is Passing.STARE and gap > 0.6:
                passed = turn.end + rng.uniform(0.3, gap)
            floors.append((passed, following.player))
            words.append(_said(text, turn.start, turn.end))
        for turn in played.turns:
            if turn.end > turn.start + 3 and rng.random() < 0.03:
                misheard = f"and there was, {rng.choice([*played.survivors, 'pass'])}"
                words.append(_said(misheard, turn.start, rng.uniform(turn.start + 1.5, turn.end - 1)))
        words += [_said("oh so funny", each.start, each.end) for each in played.heckles if rng.random() < 0.3]
        return floors, deque(sorted(words, key=lambda utterance: utterance.end))

    def _watched(self, name: str, rows: Sequence[Clues]) -> list[float]:
        odds = self._networks(name, rows)
        if name == "verdict":
            self._asked = rows, [1 / (1 + exp(-own)) for own in odds]
        return odds


def frames(start: float, seconds: float) -> range:
    return range(int(start / FRAME_S), int((start + seconds) / FRAME_S))


def _said(text: str, earliest: float, end: float) -> Utterance:
    times = np.linspace(max(earliest, end - 1.6), end - 0.1, len(text.split()) + 1).tolist()
    words = tuple(Word(word, *span) for word, span in zip(text.split(), pairwise(times), strict=True))
    return Utterance(times[0], times[-1], words)


def _twin(thing: Any, twins: dict[int, Any]) -> Any:
    """`deepcopy`, but a hundred times as fast for knowing that only the last item of a list ever changes."""
    if id(thing) in twins:
        return twins[id(thing)]
    if isinstance(thing, list | deque | set):
        twin = copy(thing)
        if isinstance(twin, list) and twin and not isinstance(twin[-1], dict):
            twin[-1] = _twin(twin[-1], twins)
        return twin
    if isinstance(thing, dict):
        return {key: _twin(value, twins) for key, value in thing.items()}
    frozen = getattr(getattr(thing, "__dataclass_params__", None), "frozen", isinstance(thing, tuple))
    if frozen or ".referee." not in type(thing).__module__:
        return thing
    twins[id(thing)] = twin = copy(thing)
    vars(twin).update(_twin(vars(thing), twins))
    return twin
