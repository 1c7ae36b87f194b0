"""Frames in, utterances out: decides when talk is recognised, and when it is over."""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf

from facilitator.hearing.activity import GOES_ON
from facilitator.hearing.audio import FRAME_S, RATE, Samples
from facilitator.hearing.listener.segmenter import PAUSE_S, Segmenter
from facilitator.hearing.listener.spotter import Spotter
from facilitator.hearing.listener.stretch import MARGIN_S, TAIL_S, Stretch, settled, unfinished_command
from facilitator.hearing.listener.worker import Job, Worker
from facilitator.hearing.observations import BEYOND_DOUBT, SURE, Activity, Expectation, Talk, Utterance, Word
from facilitator.hearing.recognisers.engines import SHELF, Shelf
from facilitator.hearing.recognisers.protocol import SHORT_S, Hints, Transcript
from facilitator.lines.hearing import BEHIND

PIECE_S = {Talk.ANSWER: 7.0, Talk.FREE: 14.0, Talk.STORY: 2.0}
"""How much unbroken talk is gathered before a piece of it is recognised. A short piece costs as much as a long one."""
_BACKLOG_S = 6.0
"""How much more may wait. A slow recogniser thus gets longer pieces, and only then loses the oldest talk."""
_EARLY_S, _FAIRLY_EARLY_S = 0.16, 0.4
"""Quiet that is enough after a bare answer that is beyond doubt, and after any other that is whole and sure."""
_COMMAND_PAUSE_S = 0.7
"""The pause allowed inside a command, as in "Referee... undo"."""


@dataclass(frozen=True)
class _Attempt:
    job: Job
    voiced: float
    """The stretch's last speech when the clip was taken."""
    end: float
    cut: bool = False
    """The clip stops in the middle of talk."""
    flushed: bool = False
    """A flush asked for it."""


class Listener:
    """One logic for tape and microphone: inline, a job is simply finished as soon as it is submitted.

    After a piece with `finished=False`, a finished one always follows, with no words if there were no more.
    """

    def __init__(
        self,
        engine: str,
        *,
        inline: bool,
        remark: Callable[[str], None],
        wake: Callable[[], None] = lambda: None,
        shelf: Shelf = SHELF,
    ) -> None:
        self._worker = Worker(engine, shelf, inline=inline, remark=remark, wake=wake)
        self._segmenter = Segmenter()
        self._stretches = self._segmenter.stretches
        self._spotter = Spotter(self._worker)
        self._attempt: _Attempt | None = None
        """Always on the oldest stretch."""
        self._flush_until = -inf
        self.missed = -inf
        """When talk last went unrecognised."""

    @property
    def flushing(self) -> bool:
        """Words from before the last flush are still to come."""
        return self._flush_until > -inf

    def expect(self, expectation: Expectation) -> None:
        self._segmenter.expect(expectation)

    def hear(self, frame: Samples, activity: Activity) -> list[Utterance]:
        self._segmenter.hear(frame, activity)
        return self.poll()

    def poll(self) -> list[Utterance]:
        """Whatever has been recognised since the last call."""
        heard: list[Utterance] = []
        while self._stretches and self._advance(self._stretches[0], heard):
            pass
        if not ((self._attempt or self._spotter.busy) and self._stretches[0].start < self._flush_until):
            self._flush_until = -inf
        self._worker.report()
        return heard

    def flush(self) -> list[Utterance]:
        """Recognise everything heard so far. From a thread, the words come with later calls."""
        self._flush_until = self._now
        return self.poll()

    def splice(self) -> list[Utterance]:
        """End the current utterance here. From a thread, its words come with a later call."""
        self._segmenter.splice()
        return self.poll()

    def close(self) -> None:
        self._worker.close()

    @property
    def _now(self) -> float:
        return self._segmenter.now

    def _advance(self, stretch: Stretch, heard: list[Utterance]) -> bool:
        """Take the oldest stretch one step on; false when it has to wait."""
        attempt = self._attempt
        if attempt and not self._worker.finished(attempt.job):
            return False
        transcript, flushing = (attempt and attempt.job.transcript) or Transcript(), stretch.start < self._flush_until
        in_doubt = bool(attempt and attempt.voiced == stretch.voiced and not _whole(stretch, transcript))
        if found := self._spotter.look(stretch, in_doubt=in_doubt):
            if stretch.continued:
                heard.append(Utterance(stretch.start, stretch.start, (), question=stretch.expectation.question))
            stretch.start, stretch.voiced, stretch.continued = found.words[0].start, found.words[-1].end, False
            self._finish(stretch, list(found.words), found.confidence, heard)
            self._attempt = None
            return True
        if self._spotter.busy:
            return False
        if attempt is None:
            return self._begin(stretch, heard)
        if attempt.job.transcript is None:
            self.missed = self._now
        words = stretch.on_tape(transcript.words, min(attempt.voiced, attempt.end))
        story, went_on = stretch.expectation.talk is Talk.STORY, attempt.voiced != stretch.voiced
        # Where a story's pause was only a breath, the guess serves as the next piece.
        if attempt.cut or (story and went_on and not attempt.flushed):
            stretch.tried = attempt.end
            words = settled(words, attempt.end, stretch.expectation.commands)
            self._report(stretch, words, transcript.confidence, heard)
        elif went_on:
            # The talk went on, so a guess is void. What a flush asked for stands, or talk could put it off for ever.
            if flushing and attempt.flushed:
                self._report(stretch, words, transcript.confidence, heard)
                stretch.start = max(attempt.voiced, self._flush_until)
        elif stretch.closed and not flushing and self._may_go_on(stretch, words):
            if len(self._stretches) == 1:
                return False
            self._stretches.popleft()
            self._stretches[0].follow(stretch)
        elif stretch.closed or (stretch.quiet >= _EARLY_S and (flushing or _answered(stretch, transcript))):
            self._finish(stretch, words, transcript.confidence, heard)
        elif flushing:
            self._report(stretch, words, transcript.confidence, heard)
            stretch.start = stretch.voiced
        else:
            return False
        self._attempt = None
        return True

    def _begin(self, stretch: Stretch, heard: list[Utterance]) -> bool:
        expectation = stretch.expectation
        story = expectation.talk is Talk.STORY
        oldest = self._now - PIECE_S[expectation.talk] - _BACKLOG_S
        if max(stretch.tried, stretch.start) < min(oldest, stretch.voiced):
            self.missed = self._now
            self._worker.mention(BEHIND)
        stretch.skip(oldest)
        # In a story, a shorter sound is a breath or a fork, which would come out as "thank you".
        shortest = MARGIN_S if story and not stretch.continued else 2 * FRAME_S
        hoarse = stretch.closed and stretch.voice >= GOES_ON and stretch.length >= MARGIN_S
        if not (stretch.spoken or hoarse) or stretch.length < shortest:
            if stretch.closed:
                self._finish(stretch, [], 1.0, heard)
            return stretch.closed
        flushed = stretch.start < self._flush_until
        cut = not (stretch.closed or flushed or _worth_a_guess(stretch))
        if cut and stretch.voiced - max(stretch.tried, stretch.start) < PIECE_S[expectation.talk]:
            return False
        samples = stretch.clip(stretch.origin, stretch.voiced + TAIL_S)
        end = stretch.origin + len(samples) / RATE
        hints = Hints(
            answers=() if stretch.continued or cut else expectation.answers,
            commands=expectation.commands,
            words=expectation.words,
            known=stretch.in_clip(stretch.known),
            speech=(stretch.start - stretch.origin, min(stretch.voiced, end) - stretch.origin),
            timed=story or cut,
            nouns=expectation.nouns,
            alone=expectation.alone,
        )
        self._attempt = _Attempt(self._worker.submit(samples, hints), stretch.voiced, end, cut, flushed)
        return True

    def _may_go_on(self, stretch: Stretch, words: list[Word]) -> bool:
        """Whether talk that stopped half way through a command may yet resume, or has."""
        if stretch.sealed or unfinished_command(words, stretch.expectation.commands) is None:
            return False
        if len(self._stretches) == 1:
            return self._now - stretch.voiced < _COMMAND_PAUSE_S
        following = self._stretches[1]
        same = following.expectation.question == stretch.expectation.question
        return same and following.start - stretch.voiced < _COMMAND_PAUSE_S

    def _report(self, stretch: Stretch, words: list[Word], confidence: float, heard: list[Utterance]) -> None:
        if words:
            question = stretch.expectation.question
            heard.append(Utterance(stretch.start, words[-1].end, tuple(words), confidence, question, finished=False))
            stretch.report(words)

    def _finish(self, stretch: Stretch, words: list[Word], confidence: float, heard: list[Utterance]) -> None:
        vetted = self._segmenter.finish(" ".join(word.text for word in words), confidence)
        if vetted is not None and (words or stretch.continued):
            start = min(stretch.start, stretch.voiced)
            heard.append(Utterance(start, stretch.voiced, tuple(words), vetted, stretch.expectation.question))


def _worth_a_guess(stretch: Stretch) -> bool:
    """Whether to recognise now, so that the words are ready by the time the pause is certain."""
    talk = stretch.expectation.talk
    return stretch.quiet >= (_EARLY_S if talk is Talk.ANSWER and stretch.length <= SHORT_S else PAUSE_S[talk] * 0.6)


def _answered(stretch: Stretch, transcript: Transcript) -> bool:
    # Whoever answers in a sentence may be only drawing breath, or dropping their voice.
    bare = transcript.text in (*stretch.expectation.answers, *stretch.expectation.commands)
    evident = bare and transcript.confidence >= BEYOND_DOUBT
    return (evident or stretch.quiet >= _FAIRLY_EARLY_S) and _whole(stretch, transcript)


def _whole(stretch: Stretch, transcript: Transcript) -> bool:
    """Whether this is a sure answer to which nothing need be added."""
    short = stretch.expectation.talk is Talk.ANSWER and not stretch.continued
    return short and transcript.confidence >= SURE and stretch.expectation.complete(transcript.text)
