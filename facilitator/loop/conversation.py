"""A conversation under way: what is heard becomes its inputs, and its outputs go to the performer."""

from collections.abc import Iterable
from dataclasses import replace

from facilitator.hearing.observations import Activity, Expectation, Observation, Utterance
from facilitator.host import inputs
from facilitator.host.character.patter import Patter
from facilitator.host.context import context_of
from facilitator.host.host import Host
from facilitator.host.modes import Aside, Attending, InScene
from facilitator.host.referee import Referee
from facilitator.host.step import step
from facilitator.loop import listening
from facilitator.loop.performer import Performer
from facilitator.loop.pieces import Pieces
from facilitator.loop.talk_over import TalkOver
from facilitator.room.protocol import Tapped
from facilitator.speaking.speech import Under
from facilitator.understanding.attention import Attention
from facilitator.understanding.intents import Intent, Meant, Request, Talk
from facilitator.understanding.requests import UNCLEAR
from facilitator.understanding.understand import understand
from facilitator.views.events import Heard

SPEAKER_S = 2.0
"""How much of an utterance its speaker is told by."""


class Conversation:
    def __init__(self, host: Host, referee: Referee, patter: Patter, performer: Performer) -> None:
        self.host, self.referee, self.patter = host, referee, patter
        self.talk_over = TalkOver()
        self._performer = performer
        self._pieces = Pieces()
        self._still: float | None = None
        """Since when the tape has run without the game."""

    def give(self, given: inputs.Input) -> None:
        """The only place where the state is replaced."""
        self.host, outputs = step(self.host, given)
        self.referee.follow(self.host)
        self._performer.keep_private(self.host.private)
        self._performer.queue(outputs)

    def call(self, calls: Iterable[object]) -> None:
        for call in calls:
            self.give(inputs.Called(call))

    def expectation(self) -> Expectation:
        host, context = self.host, context_of(self.host)
        if not (host.paused or isinstance(host.mode, Attending)) and (story := self.referee.story_due()):
            return listening.for_story(context, *story)
        return listening.for_question(context, host.asked.id if host.asked else 0)

    def observe(self, observation: Observation, *, leftover: bool = False, running_on: bool = False) -> None:
        """`leftover` is the rest of a cue, and `running_on` talk that began before the host's."""
        overlapping = self.talk_over.overlapping
        if isinstance(observation, Utterance):
            return self.hear(observation)
        if isinstance(observation, Activity):
            self.talk_over.note(observation, leftover=leftover, story=bool(self.host.floor))
            self.give(inputs.TimePassed(observation, overlapping))
        # The canceller leaves words, but not the whole of a voice.
        if not (overlapping or self.host.private):
            self.patter.hear(observation, self.host.floor)
            self.call(self.referee.observe(observation, leftover=leftover or running_on))
        return None

    def tap(self, intent: Intent, label: str = "") -> None:
        self._catch_up()
        self._performer.queue([Heard(label)] if label else [])
        self.call(self.referee.hold(self.host.now))
        self.give(inputs.Understood(intent, self.host.asked.id if self.host.asked else None))

    def interrupted_at(self, utterance: Utterance) -> float | None:
        """A cue's words are known before they are spoken, so a command in them can stop a running clock on time."""
        if not isinstance(self.host.mode, InScene):
            return None
        context = context_of(self.host)
        utterance = listening.as_meant(utterance, context)
        intent = understand(utterance, context)
        return utterance.words[intent.start].start if intent.woken else None

    def overlap(self, under: Under | None, into: float) -> None:
        self.give(inputs.StoodStill(self.talk_over.overlap(under, into, self.host.now)))
        if under:
            self._still = self.host.now if self._still is None else self._still
            return
        self._catch_up()
        if self.talk_over.stirred:
            self.referee.talked_over()

    def drowned(self) -> None:
        """Someone spoke under the host's voice, and the room could not make it out."""
        self.give(inputs.Drowned(self.host.now))
        if self.talk_over.overlapping:
            self.talk_over.disown(self.host.now)
        else:
            self.referee.talked_over()

    def _catch_up(self) -> None:
        if self._still is not None:
            self.referee.stand_still(self._still, self.host.now)
            self._still = self.host.now if self.talk_over.overlapping else None

    def hear(self, piece: Utterance, *, addressed: bool = False) -> None:
        """What is typed into the board's box is `addressed` to the host, and always gets a reply."""
        self._catch_up()
        host, talk_over = self.host, self.talk_over
        utterance, context = self._pieces.join(piece, context_of(host), aside=isinstance(host.mode, Aside))
        context = replace(context, attention=Attention()) if addressed else context
        utterance = listening.as_meant(utterance, context)
        by_voice = None if host.floor else self._speaker(utterance, max(utterance.start, utterance.end - SPEAKER_S))
        intent = understand(replace(utterance, speaker=utterance.speaker or by_voice), context)
        if addressed and isinstance(intent, Talk):
            intent = intent.perhaps or Talk(attempted=True)
        under_voice = talk_over.under_voice(piece)
        if under_voice and talk_over.is_own(piece, woken=intent.woken):
            return
        wordless = talk_over.wordless_before(piece)
        if under_voice and talk_over.is_disowned(piece):
            self.give(inputs.Drowned(piece.end, worded=True))
            return
        self._show(piece, intent)
        if not self._pieces.is_new(utterance, intent):
            return
        if intent.woken:
            began = utterance.words[intent.start].start
            intent = intent.but(speaker=intent.speaker or self._speaker(utterance, began))
            if before := utterance.words[: intent.start]:
                self.call(self.referee.story(replace(utterance, words=before, end=before[-1].end, finished=True)))
            self.call(self.referee.hold(began))
        elif not host.private and (isinstance(intent, Talk) or not (host.asked and host.asked.id == piece.question)):
            self.call(self.referee.story(utterance))
        heard = inputs.Understood(
            intent,
            piece.question,
            piece.start,
            piece.end,
            len(utterance.words),
            piece.confidence,
            piece.exact,
            talk_over.is_leftover(piece),
            under_voice,
            wordless,
        )
        self.give(heard)

    def _speaker(self, utterance: Utterance, start: float) -> str | None:
        return None if utterance.exact else self.referee.speaker(start, min(utterance.end, start + SPEAKER_S))

    def _show(self, piece: Utterance, intent: Intent) -> None:
        """Of private talk, a recording gets only what the host acts on, and the screens only a command's name."""
        unclear = isinstance(intent, Request) and intent.command in UNCLEAR
        if not self.host.private:
            self._performer.queue([Heard(piece.text, piece.finished)] if piece.words else [])
        elif isinstance(intent, Meant) and not unclear:
            self._performer.room.noted(Tapped(intent.but(start=0)))
            self._performer.queue([Heard(f"{self.host.wake}, {intent.command}")] if isinstance(intent, Request) else [])
