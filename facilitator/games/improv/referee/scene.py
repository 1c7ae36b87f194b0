"""One scene or pitch, refereed: sound and words in, calls out."""

from dataclasses import replace
from itertools import groupby
from math import inf

from facilitator.games.improv.referee.calls import (
    Call,
    FloorPassed,
    Misdirected,
    Nudge,
    Passing,
    PitchOver,
    SceneRules,
    Told,
    Turn,
    WordsNeeded,
)
from facilitator.games.improv.referee.clock import INSTANT, Countdown
from facilitator.games.improv.referee.floor.belief import Timeline, Trail, ranked, unwound
from facilitator.games.improv.referee.floor.by_ear import ByEar
from facilitator.games.improv.referee.floor.evidence import Evidence, Given, HandOff, Voice
from facilitator.games.improv.referee.floor.guesses import STORY, Guess, Seating
from facilitator.games.improv.referee.remarks import is_filler, is_story
from facilitator.games.improv.referee.silence import Silence
from facilitator.games.improv.referee.soundtrack import Soundtrack
from facilitator.games.improv.referee.story import Story, middle, teller, trailing_fillers
from facilitator.games.improv.referee.verdicts import Judge
from facilitator.games.improv.referee.voices.lessons import Lessons
from facilitator.games.improv.referee.voices.voices import Voices
from facilitator.hearing.observations import Activity, Sound, Utterance

LOOK_AHEAD_S = 0.5
"""A voice that began just before the buzzer is told by how it goes on."""
PROPS_PAUSE_S = 1.2
PAUSE_PASSES = 0.8
"""The share of the belief. Lower than for an ejection: the name is called aloud, so a mistake can be protested."""
RECENT_S = 15.0
"""How far back a call-out looks."""
FILLER_WORDS = 3
STILL_SHOWN = 0.25
"""The floor is announced as passed once the chance that it has not falls below this."""


class Scene:
    def __init__(self, rules: SceneRules, voices: Voices, holder: str, seconds: float, now: float) -> None:
        if holder not in rules.survivors:
            rules = replace(rules, survivors=(holder, *rules.survivors))
        self._seating, self._voices = Seating(rules, voices), voices
        self._clock = Countdown(seconds, now)
        self._soundtrack = Soundtrack()
        self._timeline = Timeline(self._seating, holder, now)
        self._story = Story(self._timeline, self._soundtrack)
        self._silence = Silence(self._seating, self._soundtrack, self._story, voices)
        self._judge = Judge(self._seating, self._timeline, self._soundtrack, voices)
        self._by_ear = ByEar(self._seating, self._timeline, voices, holder, now)
        self._lessons = Lessons(voices, self._timeline, now)
        self.holder = self._announced = holder
        self._now = self._opened = now
        self._due: float | None = None
        """When words were asked for, until the ruling."""
        self._over = False
        self._nudged = False
        self._filler_nudged: float | None = None
        self._prompted = now

    @property
    def seconds_left(self) -> float:
        return self._clock.left

    @property
    def running(self) -> bool:
        return self._clock.running

    @property
    def turns(self) -> list[Turn]:
        """Every turn so far, the holder's last."""
        guess, trail = self._likeliest()
        turns = self._story.turns(unwound(trail), self._now)
        return turns[:-1] if guess.taken_from else turns

    def observe(self, activity: Activity) -> list[Call]:
        if not self.running or activity.end <= self._clock.started_at:
            return []
        self._now = activity.end
        activity = replace(activity, start=max(activity.start, self._clock.started_at))
        if self._cut_off(activity.start):
            activity = replace(activity, sound=Sound.LOST)
        if talk := self._soundtrack.add(activity, trusted=self._seating.audible):
            self._timeline.add(talk)
            self._nudged = False
        self._read_prints()
        calls = self._clock.advance(self._now)
        if self._clock.ran_out_at is None:
            calls += self._announce()
            self._lessons.give(self._now, self._rules)
            return calls + self._watch_silence()
        heard_out = self._now >= self._buzzer + LOOK_AHEAD_S - INSTANT or self._rules.passing is Passing.PITCH
        return calls + (self._ask_for_words() if heard_out else [])

    def story(self, utterance: Utterance) -> list[Call]:
        in_play = tuple(word for word in utterance.words if self._clock.ran_at(middle(word)) or word.end > self._buzzer)
        if self._over or (utterance.words and not in_play):
            return []
        self._read_prints()
        speaker = utterance.speaker if utterance.speaker in self._seating.players else None
        utterance = replace(utterance, words=in_play, speaker=speaker)
        words, hand_offs = self._story.add(utterance, self._rules, self._buzzer)
        self._nudged = self._nudged and not utterance.exact
        moved = self._announce()
        changes = unwound(self._likeliest()[1])
        tellers = groupby(words, key=lambda word: teller(word, speaker, changes))
        calls: list[Call] = [Told(player, tuple(told)) for player, told in tellers if player]
        named = [hand_off.to for hand_off in hand_offs if self._by_holder(hand_off)]
        if self._rules.passing is Passing.PITCH and set(named) - set(self._rules.onlookers):
            return [*calls, *self._end(PitchOver())]
        calls += [Misdirected(player) for player in self._rules.onlookers if player in named and self._buzzer == inf]
        return calls + moved + self._watch_fillers()

    def rule(self, *, heard_all: bool = True) -> list[Call]:
        """Words that went unrecognised may have passed the floor, so without `heard_all` the table is asked."""
        due, self._due = self._due, None
        if due is None or self._over:
            return []
        self._read_prints(afresh=True)
        calls = self._announce()
        if due < self._buzzer - INSTANT:
            if not self._hesitated(due):
                return calls
            spoken = self._likeliest()[0].spoken >= STORY
            doubtful = self._silence.doubtful(self.turns[-1], spoken, self._silent_since(due), due)
            # A stare-down speaker who stops may be staring at someone, however soon.
            doubtful = doubtful or (spoken and (self._rules.passing is Passing.STARE or self._only_laughter()))
            return calls + self._end(self._judge.call("hesitation", due, self.holder, deaf=doubtful or not heard_all))
        if self._rules.passing is Passing.PITCH:
            return self._end(PitchOver())
        return calls + self._end(self._judge.call("timer", self._buzzer, self.holder, deaf=not heard_all))

    def hand_to(self, player: str | None, now: float) -> list[Call]:
        """None is the next player."""
        if self._over or now > self._buzzer:
            return []
        if self._rules.passing is Passing.PITCH:
            return self._end(PitchOver())
        player = player or next(iter(self._seating.after(self.holder)), None)
        if player is None or player not in self._rules.survivors:
            return []
        self._timeline.add(Given(now, player))
        return self._announce()

    def stop(self, at: float) -> None:
        at = max(at, self._opened)
        self._read_prints(afresh=True)
        self._clock.stop(at)
        self._soundtrack.cut(at)
        self._story.cut(at)
        self._timeline.revise(at - 1, inf, lambda evidence: _until(at, evidence))
        self._now = at
        if self._due is not None and at < min(self._due, self._buzzer):
            self._due = None
        self._update_holder()

    def start(self, now: float) -> None:
        """After a ruling on the buzzer, the clock is full again."""
        if self.running:
            return
        if self._over and self._clock.ran_out_at is not None:
            self._clock.refill(now)
        self._clock.start(now)
        self._lessons.skip_to(now)
        self._now = now
        self._over, self._due = False, None

    def change(self, rules: SceneRules) -> None:
        """The survivors stay as they are: an ejection ends the scene."""
        self._seating.rules = replace(rules, survivors=self._rules.survivors, onlookers=self._rules.onlookers)

    def prompted(self) -> None:
        """The holder has only now been told what they need, so their silence counts from here."""
        self._prompted = self._now

    def talked_over(self) -> None:
        self._silence.talked_over = self._now

    def last_turn(self) -> Turn | None:
        turns = self.turns
        return turns[-2] if len(turns) > 1 else None

    def longest_pause(self) -> float:
        return self._soundtrack.longest_silence(max(self._turn_began(), self._now - RECENT_S), self._now)

    def fillers(self) -> int:
        return sum(map(is_filler, self.turns[-1].words))

    @property
    def _rules(self) -> SceneRules:
        return self._seating.rules

    @property
    def _buzzer(self) -> float:
        return inf if self._clock.ran_out_at is None else self._clock.ran_out_at

    def _cut_off(self, at: float) -> bool:
        """Once the buzzer has drowned the room, what follows is the table's groans and no longer the turn."""
        return self._soundtrack.lost_between(self._buzzer, at)

    def _read_prints(self, *, afresh: bool = False) -> None:
        if not self.running:
            return self._by_ear.skip()
        until = self._buzzer if self._cut_off(self._now) else inf
        self._by_ear.read(self._clock.started_at, lambda at: bool(self._story.cued(at, at)) or self._cut_off(at))
        return self._by_ear.weigh_moves(self._clock.started_at, until, self._now, afresh=afresh)

    def _update_holder(self) -> None:
        belief = self._timeline.belief(self._buzzer)
        holders = ranked((guess.settled_holder, chance) for guess, (chance, _) in belief.items())
        if dict(holders).get(self.holder, 0.0) < min(STILL_SHOWN, holders[0][1]):
            self.holder = holders[0][0]

    def _announce(self) -> list[Call]:
        self._update_holder()
        if self.holder == self._announced:
            return []
        self._announced, self._nudged = self.holder, False
        return [FloorPassed(self.holder)]

    def _likeliest(self) -> tuple[Guess, Trail]:
        """Of the guesses that agree with what the table was told."""
        belief = self._timeline.belief(self._buzzer)
        guess = max(belief, key=lambda guess: (guess.settled_holder == self.holder, belief[guess][0]))
        return guess, belief[guess][1]

    def _turn_began(self) -> float:
        return self._likeliest()[1].began

    def _by_holder(self, hand_off: HandOff) -> bool:
        if hand_off.exact:
            return hand_off.speaker in (None, self.holder)
        belief = self._timeline.belief(hand_off.at - INSTANT)
        return sum(chance for guess, (chance, _) in belief.items() if guess.speaker == guess.holder) > 0.5

    def _silent_since(self, at: float) -> float:
        return self._silence.began(max(self._clock.started_at, self._prompted, self._turn_began()), at)

    def _hesitated(self, at: float) -> bool:
        return not self._rules.silent and at - self._silent_since(at) >= self._rules.allowances[self.holder] - INSTANT

    def _watch_silence(self) -> list[Call]:
        passing = self._rules.passing
        if passing is Passing.PITCH or self._rules.silent or not self._soundtrack.quiet_now() or self._due is not None:
            return []
        if passing is Passing.PROPS and (calls := self._pass_on_pause()):
            return calls
        if not self._hesitated(self._now):
            return []
        if passing is not Passing.ROTATION:
            return self._ask_for_words()
        nudged, self._nudged = self._nudged, True
        return [] if nudged else [Nudge(self.holder)]

    def _pass_on_pause(self) -> list[Call]:
        since = self._silent_since(self._now)
        # After a command or a wrench the holder gets to go on.
        resumed = since <= self._clock.started_at and not self._story.cued(since, since)
        if resumed or self._now - since < PROPS_PAUSE_S - INSTANT:
            return []
        spoken = [(guess, chance) for guess, (chance, _) in self._timeline.belief().items() if guess.spoken >= STORY]
        if sum(chance for _, chance in spoken) < 0.5 or len(self._rules.survivors) < 2:
            return []
        speaker, _ = ranked((guess.holder, chance) for guess, chance in spoken)[0]
        if self._only_laughter():
            # The pause can end only the turn that the laugh broke into.
            if (interrupted := self._likeliest()[0].taken_from) is None:
                return []
            speaker = interrupted
        certainty = sum(chance for guess, chance in spoken if guess.holder == guess.settled_holder == speaker)
        self.holder = self._announced = self._seating.after(speaker)[0]
        self._timeline.add(Given(self._now, self.holder, speaker, doubtful=certainty < PAUSE_PASSES))
        return [FloorPassed(self.holder, by_pause=True)]

    def _only_laughter(self) -> bool:
        """Whether what passed for the last turn had neither the words of a story nor the holder's voice."""
        turn, rules = self._story.turns(unwound(self._likeliest()[1]), self._now)[-1], self._rules
        if any(map(is_story, turn.words)) or not self._voices.knows(turn.player):
            return False
        return self._voices.chances(turn.start, turn.end, rules.players, disguised=rules.disguised)[turn.player] < 0.5

    def _watch_fillers(self) -> list[Call]:
        run = trailing_fillers(self.turns[-1])
        if len(run) < 2 or run[0].start == self._filler_nudged or self._rules.silent or self._buzzer < inf:
            return []
        if len(run) < FILLER_WORDS and run[-1].end - run[0].start < self._rules.allowances[self.holder]:
            return []
        self._filler_nudged = run[0].start
        return [Nudge(self.holder, fillers=True)]

    def _ask_for_words(self) -> list[Call]:
        if self._due is not None:
            return []
        self._due = self._now
        return [WordsNeeded()]

    def _end(self, call: Call) -> list[Call]:
        self._lessons.give(self._now, self._rules, ended=True)
        self._clock.stop(self._now)
        self._soundtrack.cut(self._now)
        self._over = True
        return [call]


def _until(at: float, evidence: Evidence) -> Evidence | None:
    """What is left of a piece of evidence when play turns out to have stopped at `at`."""
    match evidence:
        case Voice():
            return evidence if evidence.voiceprint.end <= at + 0.1 else None
        case HandOff():
            stands = evidence.word_end <= at + 0.05
        case Given():
            # A pause that had all but run its length stands. One that followed the command was no story's.
            stands = evidence.taken_from is None or evidence.at - at < PROPS_PAUSE_S / 2
        case _:
            stands = evidence.at <= at + INSTANT
    return replace(evidence, at=min(evidence.at, at)) if stands else None
