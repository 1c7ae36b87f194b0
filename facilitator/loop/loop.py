"""The one loop: take the room's next input, let the conversation step, and perform what comes of it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from queue import SimpleQueue

from facilitator.hearing.ear import Ear
from facilitator.hearing.observations import Activity, Expectation, Observation, Sound, Talk, Utterance, Word
from facilitator.host import inputs
from facilitator.host.character.patter import Patter
from facilitator.host.game_host import GameHost
from facilitator.host.host import Host
from facilitator.host.modes import Collecting
from facilitator.host.prompts import prompt
from facilitator.host.referee import Referee
from facilitator.language.sounds import plain
from facilitator.lines import troubles
from facilitator.loop.conversation import Conversation
from facilitator.loop.performer import Keeper, Performer, Reply
from facilitator.loop.rehearsal import likely_lines
from facilitator.room import protocol as room
from facilitator.rules.shape import Laid
from facilitator.speaking.speech import Cut, Line
from facilitator.understanding.intents import Request
from facilitator.views.events import Idle, Level, Notice, View

LEVEL_EVERY_S = 0.1
WORDS_PATIENCE_S = 3.0
"""How long a ruling waits for the words before it."""


@dataclass(frozen=True)
class Hosting:
    """A conversation's first state, and what a game brings with it."""

    host: Host
    referee: Callable[..., Referee] = Referee
    patter: Patter = field(default_factory=Patter)
    keeper: Keeper | None = None


class Loop:
    """One evening's conversations take turns in it: the set-up, a game, a rematch."""

    def __init__(
        self,
        room: room.Room,
        views: Sequence[View],
        engine: str,
        *,
        live: bool,
        remarks: SimpleQueue[str] | None = None,
    ) -> None:
        self.remarks = remarks or SimpleQueue()
        """For the table, from any thread."""
        self.equipment: Callable[[], inputs.Equipment] = lambda: inputs.Equipment(screen=False, microphone=None)
        self.ear = Ear(engine, inline=not live, remark=self.remarks.put, wake=room.wake)
        self.performer = Performer(room, views, lambda: self.ear.now, live=live)
        self._live = live
        self._equipped: inputs.Equipment | None = None
        self._expected = Expectation(Talk.FREE)
        """What was being listened for before any leftover began."""
        self._expected_of: object = None
        self._speech = False
        self._running_on = False
        """Someone who was speaking before the host talked has not paused since."""
        self._levelled = 0.0
        self._flushed: float | None = None
        """When words were asked for, until the ruling."""

    @property
    def host(self) -> Host:
        return self.conversation.host

    def run(self, hosting: Hosting) -> bool:
        """Until the conversation is over, or with False, until the tape runs out."""
        self.begin(hosting)
        while not self.host.over or self._overlapping:
            heard = self.performer.room.listen()
            if isinstance(heard, room.End | room.Typed | room.Tapped) and self._overlapping:  # A recording cut short.
                self.take(room.Overlap())
            self.take(heard)
            if isinstance(heard, room.End):
                return self.host.over
            while not self.remarks.empty() and not self.host.over:
                self.take(room.Remark(self.remarks.get()))
        return True

    def begin(self, hosting: Hosting) -> None:
        self.performer.begin(hosting.keeper)
        self.conversation = Conversation(hosting.host, hosting.referee(hosting.host), hosting.patter, self.performer)
        self.ear.voices, self._equipped, self._expected_of = self.conversation.referee.hears_voices, None, None
        self._equip()
        self.conversation.give(inputs.Begin(self.ear.now))
        self._perform()

    def take(self, heard: room.Input | None) -> None:
        self._equip()
        for _ in self._moments(heard):
            self._respond()
        self._respond()

    def close(self) -> None:
        self.ear.close()

    @property
    def _overlapping(self) -> bool:
        """In a recording, the host is still speaking, so whatever it has to add must wait."""
        return self.conversation.talk_over.overlapping

    def _equip(self) -> None:
        if (equipment := self.equipment()) != self._equipped:
            if equipment.phones != (self._equipped.phones if self._equipped else ()):
                self.performer.room.noted(room.Phones(equipment.phones))
            self._equipped = equipment
            self.conversation.give(equipment)

    def _moments(self, heard: room.Input | None) -> Iterator[None]:
        """Give the conversation this input. It yields wherever the host might speak in the middle of it."""
        conversation, ear = self.conversation, self.ear
        match heard:
            case room.Audio(samples, leftover, channels):
                self.performer.keep(samples)
                self._expect(leftover)
                for observations in ear.hear(samples, channels):
                    self._observe(observations, leftover)
                    yield
                if ear.din.worth_a_word and self._expected.talk is Talk.ANSWER and not (leftover or self.host.private):
                    self._remark(room.Remark(troubles.NOISY))
            case room.Unheard(seconds):
                for activity in list(ear.skip(seconds, Sound.LOST)):
                    self._observe([activity, *ear.poll()])
                    yield
            case room.Typed(question=int(tapped)) | room.Tapped(question=int(tapped)) if not self.performer.accepts(
                tapped
            ):
                self.performer.room.dropped(heard)
            case room.Typed(question=int()):
                conversation.hear(self._utterance(heard), addressed=True)
            case room.Typed():
                yield from self._typed(heard)
            case room.Tapped(intent, label=label):
                conversation.tap(intent, label)
            case room.PhoneClaimed(player):
                conversation.tap(Request("phone claimed", player, woken=True))
            case room.Slipped(identity, about, picks):
                conversation.give(Laid(identity, about, picks))
            case room.Phones(players):
                self.equipment = partial(replace, self.equipment(), phones=players)
                self._equip()
            case room.Splice():
                self._running_on = self._speech = False
                conversation.talk_over.splice()
                self._observe(ear.splice())
            case room.Overlap(under, into):
                conversation.overlap(under, into)
            case room.TalkedOver():
                conversation.drowned()
            case room.Fault(reason):
                self._trouble(reason, deaf=True)
            case room.Mended():
                self._trouble(self.host.wording.text("mended"), deaf=False)
            case room.Remark():
                self._remark(heard)
            case room.Waiting():
                question = self.host.question
                self.performer.show(Idle(question.fields if question else None, self.host.floor), ear.given)
            case room.End():
                self._observe([*ear.splice(), *ear.flush()])
                if conversation.referee.wants_words:
                    conversation.call(conversation.referee.rule(heard_all=ear.heard_all))
                yield
                conversation.give(inputs.TapeEnded())
            case None:
                self._observe(ear.poll())

    def _observe(self, observations: Iterable[Observation], leftover: bool = False) -> None:
        for observation in observations:
            if isinstance(observation, Activity):
                self._speech = observation.sound == Sound.SPEECH
                self._running_on &= self._speech
                if self._live and observation.sound != Sound.LOST and observation.end - self._levelled >= LEVEL_EVERY_S:
                    self._levelled = observation.end
                    self.performer.show(Level(observation.level, self._speech))
            self.conversation.observe(observation, leftover=leftover, running_on=self._running_on)

    def _typed(self, typed: room.Typed) -> Iterator[None]:
        conversation, referee = self.conversation, self.conversation.referee
        if typed.seconds:
            self._running_on = False
            self._observe(self.ear.splice())
            yield
        utterance = self._utterance(typed)
        stop = conversation.interrupted_at(utterance) if typed.seconds else None
        for activity in self.ear.skip(typed.seconds, Sound.SPEECH):
            if stop is not None and activity.end > stop + 1e-6:
                conversation.call(referee.hold(stop))
                stop = None
            self._observe([activity])
            if referee.wants_words:
                said, utterance = _split(utterance, activity.end)
                self._observe([said] if said.words else [])
            yield
        self._speech = False
        self._observe([utterance] if utterance.words else [])

    def _utterance(self, typed: room.Typed) -> Utterance:
        # A cue's label is free text, and everything past here takes a speaker for a player.
        speaker = next((name for name in self.host.names if plain(name) == plain(typed.speaker or "")), None)
        texts, start, question = typed.text.split(), self.ear.given, self.conversation.expectation().question
        each = typed.seconds / max(len(texts), 1)
        words = tuple(Word(text, start + n * each, start + (n + 1) * each) for n, text in enumerate(texts))
        return Utterance(start, start + typed.seconds, words, question=question, exact=True, speaker=speaker)

    def _remark(self, remark: room.Remark) -> None:
        noisy, din = remark.text == troubles.NOISY, self.ear.din
        if not (noisy and din.mentioned):  # The live room may notice it too.
            din.mentioned |= noisy
            self._trouble(remark.text) if remark.aloud else self.performer.show(Notice(remark.text))

    def _trouble(self, text: str, deaf: bool | None = None) -> None:
        self.conversation.call(self.conversation.referee.hold(self.host.now))
        self.conversation.give(inputs.Trouble(text, deaf))

    def _respond(self) -> None:
        if self._overlapping:
            return
        self._perform()
        if self.conversation.referee.wants_words and not self._overlapping:
            self._rule()
            self._perform()

    def _rule(self) -> None:
        """Live, the words take a while, and the loop goes on listening until they are in."""
        ear, conversation = self.ear, self.conversation
        if self._flushed is None:
            self._flushed = ear.now
            self._observe(ear.flush())
        if not ear.flushing or ear.now - self._flushed >= WORDS_PATIENCE_S:
            self._flushed = None
            conversation.call(conversation.referee.rule(heard_all=ear.heard_all))

    def _perform(self) -> None:
        conversation, performer = self.conversation, self.performer
        while outputs := performer.next_breath():
            host = self.host
            outputs.append(host.tableau())
            if isinstance(host, GameHost):
                outputs = conversation.patter.reword(outputs, host)
            if lines := [output.text for output in outputs if isinstance(output, Line)]:
                conversation.talk_over.speaking(" ".join(lines))
                conversation.give(inputs.Spoke())
            reply = Reply(outputs, host, prompt(host), conversation.referee.clock())
            if performer.perform(reply, lambda: likely_lines(conversation), self._overhear):
                self._running_on = self._speech
        performer.set_clock(conversation.referee.clock())

    def _overhear(self, heard: room.Input | None) -> Cut:
        """The host is speaking. The conversation steps on, and what it has to say waits in the performer's queue."""
        for _ in self._moments(heard):
            pass
        overtaken = self.performer.overtaken or isinstance(self.host.mode, Collecting)
        return Cut.ALL if overtaken else self.conversation.talk_over.cut

    def _expect(self, leftover: bool) -> None:
        host = self.host
        moment = (host.serial, type(host.mode), self.performer.queued, leftover)
        if moment == self._expected_of:
            return
        expectation, self._expected_of = self.conversation.expectation(), moment
        if not leftover:
            self._expected = expectation
        elif expectation.talk != Talk.STORY or self._expected.talk == Talk.STORY:
            # A leftover stays with the question that it began under. It may only open a scene that it led to.
            expectation = replace(expectation, question=self._expected.question)
        self.ear.expect(expectation)


def _split(utterance: Utterance, at: float) -> tuple[Utterance, Utterance]:
    said = tuple(word for word in utterance.words if word.end <= at + 1e-6)
    rest = utterance.words[len(said) :]
    return replace(utterance, words=said, end=at, finished=not rest), replace(utterance, words=rest, start=at)
