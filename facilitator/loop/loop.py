"""The one loop: the room's inputs go through the ear to the host, whose outputs are performed."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from queue import SimpleQueue

from facilitator.hearing.ear import Ear
from facilitator.hearing.observations import Activity, Expectation, Observation, Sound, Talk, Utterance, Word
from facilitator.host.host import Host
from facilitator.host.prompts import prompt
from facilitator.host.talk_over import TalkOver
from facilitator.language.sounds import plain
from facilitator.lines import troubles
from facilitator.loop.performer import Keeper, Performer, Reply
from facilitator.room import protocol as inputs
from facilitator.room.protocol import Room
from facilitator.speaking.speech import Cut
from facilitator.views.events import Idle, Level, Notice, View

LEVEL_EVERY_S = 0.1
WORDS_PATIENCE_S = 3.0
"""How long a ruling waits for the words before it."""


class Loop:
    """One evening's hosts take turns in it: the set-up, a game, a rematch."""

    def __init__(
        self, room: Room, views: Sequence[View], engine: str, *, live: bool, remarks: SimpleQueue[str] | None = None
    ) -> None:
        self.remarks = remarks or SimpleQueue()
        """For the table, from any thread."""
        self.ear = Ear(engine, inline=not live, remark=self.remarks.put)
        self.performer = Performer(room, views, lambda: self.ear.now, rehearse=live)
        self._live = live
        self._expected = Expectation(Talk.FREE)
        """What was being listened for before any leftover began."""
        self._stale = True
        self._performing = False
        self._speaking = False
        self._running_on = False
        """Someone who was speaking before the host talked has not paused since."""
        self._levelled = 0.0
        self._flushed: float | None = None
        """When words were asked for, until the ruling."""

    def run(self, host: Host, keeper: Keeper | None = None) -> bool:
        """Until the host is done, or with False, until the tape runs out."""
        self.begin(host, keeper)
        while not host.over or self._held:
            heard = self.performer.room.listen()
            if isinstance(heard, inputs.End | inputs.Typed) and self._held:  # A recording that was cut short.
                self.take(inputs.Overlap())
            if isinstance(heard, inputs.End):
                self._observe([*self.ear.splice(), *self.ear.flush()])
                if host.wants_words:
                    self._rule(last=True)
                host.talk.lapse()
                self._perform()
                return host.over
            self.take(heard)
            while not self.remarks.empty() and not host.over:
                self.take(inputs.Remark(self.remarks.get()))
        return True

    def begin(self, host: Host, keeper: Keeper | None = None) -> None:
        self.host, self.ear.voices = host, host.hears_voices
        self._talk_over = TalkOver(host)
        self.performer.keeper = keeper
        host.now = self.ear.now
        host.begin()
        self._perform()

    def close(self) -> None:
        self.ear.close()

    def take(self, heard: inputs.Input | None) -> None:
        host = self.host
        match heard:
            case inputs.Audio(samples, leftover, channels):
                self.performer.keep(samples)
                self._expect(leftover)
                for observations in self.ear.hear(samples, channels):
                    self._observe(observations, leftover)
                if self.ear.din.worth_a_word and self._expected.talk is Talk.ANSWER and not (leftover or host.over):
                    self.take(inputs.Remark(troubles.NOISY))
            case inputs.Unheard(seconds):
                for activity in list(self.ear.skip(seconds, Sound.LOST)):
                    self._observe([activity, *self.ear.poll()])
            case inputs.Typed():
                self._typed(heard)
            case inputs.Splice():
                self._running_on = self._speaking = False
                self._talk_over.splice()
                self._observe(self.ear.splice())
            case inputs.Overlap(under, into):
                self._talk_over.overlap(under, into, self.ear.now)
            case inputs.TalkedOver():
                self._talk_over.missed()
            case inputs.Fault(reason):
                host.fault(reason)
            case inputs.Mended():
                host.mended()
            case inputs.Remark(troubles.NOISY) if self.ear.din.mentioned:
                pass  # The live room may notice it too.
            case inputs.Remark(text, aloud):
                self.ear.din.mentioned |= text == troubles.NOISY
                host.remark(text) if aloud else self.performer.show(Notice(text))
            case inputs.Waiting():
                self.performer.show(Idle(host.asking, host.floor), self.ear.given)
            case None:
                self._observe(self.ear.poll())
        self._perform()

    def _observe(self, observations: Iterable[Observation], leftover: bool = False, *, rule: bool = True) -> None:
        for observation in observations:
            if isinstance(observation, Activity):
                self._speaking = observation.sound == Sound.SPEECH
                self._running_on &= self._speaking
                if self._live and observation.sound != Sound.LOST and observation.end - self._levelled >= LEVEL_EVERY_S:
                    self._levelled = observation.end
                    self.performer.show(Level(observation.level, self._speaking))
            self._talk_over.observe(observation, leftover=leftover, running_on=self._running_on)
        self._perform()
        if rule and self.host.wants_words and not self._held:
            self._rule()

    def _rule(self, *last_words: Utterance, last: bool = False) -> None:
        """Live, the words take a while, and the loop goes on listening until they are in."""
        ear = self.ear
        observations: list[Observation] = []
        if self._flushed is None:
            self._flushed, observations = ear.now, ear.flush()
        self._observe([*observations, *last_words], rule=False)
        if last or not ear.flushing or ear.now - self._flushed >= WORDS_PATIENCE_S:
            self._flushed = None
            self.host.rule(heard_all=ear.heard_all)
            self._perform()

    @property
    def _held(self) -> bool:
        """The host is still speaking, live or in a recording, so whatever it has to add must wait."""
        return self._performing or self._talk_over.overlapping

    def _perform(self) -> None:
        host, talk_over = self.host, self._talk_over
        self._stale |= bool(host.talk.out)
        if self._held:
            self.performer.save(host.talk.out)
            return
        while outputs := host.drain():
            talk_over.speaking(outputs)
            reply = Reply(outputs, prompt(host), host.clock(), host.asking, host.foresee, lambda: talk_over.overtaken)
            self._stale = self._performing = True
            try:
                if self.performer.perform(reply, self._overhear):
                    self._running_on = self._speaking
            finally:
                self._performing = False
        self.performer.set_clock(host.clock())

    def _overhear(self, heard: inputs.Input | None) -> Cut:
        self.take(heard)
        return self._talk_over.cut

    def _expect(self, leftover: bool) -> None:
        if not self._stale:
            return
        expectation, self._stale = self._talk_over.expectation(), leftover
        if not leftover:
            self._expected = expectation
        elif expectation.talk != Talk.STORY or self._expected.talk == Talk.STORY:
            # The rest of a cue answers nothing, and tells no story but that of the scene it began in or led to.
            expectation = replace(expectation, question=self._expected.question)
        self.ear.expect(expectation)

    def _typed(self, typed: inputs.Typed) -> None:
        host = self.host
        if typed.question is not None and not self.performer.accepts_tap(typed.question):
            self.performer.room.dropped(typed)
            return
        if typed.seconds:
            self._running_on = False
            self._observe(self.ear.splice())
        utterance = _utterance(typed, self.ear.given, host.expectation().question, host.names)
        stop = host.interrupted_at(utterance) if typed.seconds else None
        for activity in self.ear.skip(typed.seconds, Sound.SPEECH):
            if stop is not None and activity.end > stop + 1e-6:
                host.hold(stop)
                stop = None
            self._observe([activity], rule=False)
            if host.wants_words:
                said, utterance = _split(utterance, activity.end)
                self._rule(*[said] if said.words else [])
        host.now = self.ear.now
        self._speaking = False
        if utterance.words:
            self._observe([utterance])


def _utterance(typed: inputs.Typed, start: float, question: int | None, players: Sequence[str]) -> Utterance:
    # A cue's label is free text, and everything past here takes a speaker for a player.
    speaker = next((name for name in players if plain(name) == plain(typed.speaker or "")), None)
    texts = typed.text.split()
    each = typed.seconds / max(len(texts), 1)
    words = tuple(Word(text, start + n * each, start + (n + 1) * each) for n, text in enumerate(texts))
    return Utterance(start, start + typed.seconds, words, question=question, exact=True, speaker=speaker)


def _split(utterance: Utterance, at: float) -> tuple[Utterance, Utterance]:
    said = tuple(word for word in utterance.words if word.end <= at + 1e-6)
    rest = utterance.words[len(said) :]
    return replace(utterance, words=said, end=at, finished=not rest), replace(utterance, words=rest, start=at)
