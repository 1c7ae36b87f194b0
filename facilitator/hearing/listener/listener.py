"""Frames in, utterances out: decides when talk is recognised, and when it is over."""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf

from facilitator.hearing.audio import FRAME_S, RATE, Samples
from facilitator.hearing.listener.foreground import Apart, Standout
from facilitator.hearing.listener.load import PIECE_S, Load, Shed
from facilitator.hearing.listener.segmenter import EVIDENCE, PAUSE_S, Segmenter
from facilitator.hearing.listener.stretch import TAIL_S, Stretch, settled, unfinished_command
from facilitator.hearing.listener.worker import Job, Worker
from facilitator.hearing.observations import DOUBTFUL, PLAUSIBLE, SURE, Activity, Expectation, Talk, Utterance, Word
from facilitator.hearing.recognisers.engines import SHELF, Shelf
from facilitator.hearing.recognisers.protocol import Hints, Transcript, spread

_BLIP_S = 0.2
"""In a story, a lone sound shorter than this is a breath or a fork, which would come out as "thank you"."""
_GUESS_S = 0.06
"""Quiet after which a short answer is recognised, in case it is over."""
_GUESSES, _SHORT_S = 3, 3.0
"""How many such guesses are made, and in talk up to how long."""
_WORD_S = 0.35
"""No guess is made sooner after the onset, since the detector may catch only the vowel of a word."""
_EARLY_S, _FAIRLY_EARLY_S = 0.16, 0.4
"""Quiet that is enough after a bare answer that is beyond doubt, and after any other that is whole and sure."""
_CLIPPED_S, _ENDING_S = 0.42, 0.19
"""A word as short as this may have a soft ending to come, as "six" has; and how long that may go on."""
_EVIDENT = 0.85
"""A confidence."""
_COMMAND_PAUSE_S = 0.7
"""The pause allowed inside a command, as in "Referee... undo"."""
_LONGEST_CLIP_S = 22.0
_BACKLOG_S = 12.0
"""Talk that may wait for the recogniser."""
_TURN_END_S = 2.5
"""What is kept of talk that has to be dropped, since hand-offs come last."""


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
    burst: Standout | None = None
    """Only this part is in the clip."""


class Listener:
    """One logic for tape and microphone: inline, a job is simply finished as soon as it is submitted.

    After a piece with `finished=False`, a finished one always follows, with no words if there were no more.
    """

    def __init__(self, engine: str, *, inline: bool, remark: Callable[[str], None], shelf: Shelf = SHELF) -> None:
        self._worker = Worker(engine, shelf, inline=inline, remark=remark)
        self._load = Load(remark)
        self._segmenter = Segmenter()
        self._stretches = self._segmenter.stretches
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
        self._bound_backlog()
        return self.poll()

    def poll(self) -> list[Utterance]:
        """Whatever has been recognised since the last call."""
        heard: list[Utterance] = []
        while self._stretches and self._advance(self._stretches[0], heard):
            pass
        if not (self._attempt and self._stretches[0].start < self._flush_until):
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

    def _bound_backlog(self) -> None:
        """Let talk that waits too long go unheard, rather than fall ever further behind."""
        waiting = list(self._stretches)[1:]
        if sum(stretch.end - stretch.origin for stretch in waiting) > _BACKLOG_S:
            self._overflow()
            if len(waiting) > 1:
                del self._stretches[1]
            else:
                waiting[0].skip(waiting[0].voiced - _TURN_END_S)

    def _overflow(self) -> None:
        self.missed = self._now
        self._load.overflow()

    def _advance(self, stretch: Stretch, heard: list[Utterance]) -> bool:
        """Take the oldest stretch one step on; false when it has to wait."""
        attempt = self._attempt
        if attempt is None:
            return self._begin(stretch, heard)
        if not self._worker.finished(attempt.job):
            return False
        transcript = attempt.job.transcript or Transcript()
        if attempt.job.transcript is None:
            self.missed = self._now
        if attempt.burst:
            return self._weigh_burst(stretch, attempt.burst, transcript, heard)
        flushing = stretch.start < self._flush_until
        words = stretch.on_tape(transcript.words, min(attempt.voiced, attempt.end))
        story, went_on = stretch.expectation.talk is Talk.STORY, attempt.voiced != stretch.voiced
        # Where a story's pause was only a breath, the guess serves as the next piece.
        if attempt.cut or (story and went_on and not attempt.flushed):
            stretch.tried = attempt.end
            words = settled(words, attempt.end, stretch.expectation.commands)
            self._report(stretch, words, transcript.confidence, heard)
            if not words and attempt.end - stretch.start > self._piece(stretch) + 2 * _TURN_END_S:
                stretch.skip(attempt.end - _TURN_END_S)
        elif went_on:
            # The talk went on, so a guess is void. What a flush asked for stands, or talk could put it off for ever.
            if flushing and attempt.flushed:
                self._report(stretch, words, transcript.confidence, heard)
                stretch.start = max(attempt.voiced, self._flush_until)
        elif stretch.burst not in (None, stretch.spurned) and not (flushing or _whole(stretch, transcript)):
            pass  # A part has since proved to stand out, and is heard by itself first.
        elif attempt.job.hints.hasty and not _whole(stretch, transcript):
            if not (stretch.closed or flushing or stretch.quiet >= _ENDING_S):
                return False  # It will be heard again with its ending.
        elif stretch.closed and not flushing and self._may_go_on(stretch, words):
            if len(self._stretches) == 1:
                return False
            self._stretches.popleft()
            self._stretches[0].follow(stretch)
        elif stretch.closed or (stretch.quiet >= _EARLY_S and (flushing or self._answered(stretch, transcript))):
            self._finish(stretch, words, transcript.confidence, heard)
        elif flushing:
            self._report(stretch, words, transcript.confidence, heard)
            stretch.start = stretch.voiced
        else:
            return False
        self._attempt = None
        if story:
            self._load.weigh(attempt.job.seconds)
        return True

    def _weigh_burst(self, stretch: Stretch, burst: Standout, transcript: Transcript, heard: list[Utterance]) -> bool:
        """What stands out is the whole utterance only if it means something. Otherwise no word is given up."""
        expectation, quiet = stretch.expectation, self._now - burst.end
        if stretch.burst == burst and transcript.confidence >= PLAUSIBLE and expectation.understood(transcript.text):
            likely = stretch.burst.apart is Apart.LIKELY
            whole = likely and transcript.confidence >= SURE and expectation.complete(transcript.text)
            if not stretch.closed and quiet < (_FAIRLY_EARLY_S if whole else PAUSE_S[Talk.ANSWER]):
                return False
            if stretch.continued:
                heard.append(Utterance(stretch.start, stretch.start, (), question=expectation.question))
            stretch.onset = stretch.start = burst.start
            stretch.voiced, stretch.continued = burst.end, False
            words = list(spread(transcript.text.split(), burst.start, burst.end))
            confidence = transcript.confidence if likely else min(transcript.confidence, DOUBTFUL)
            self._finish(stretch, words, confidence, heard)
        stretch.spurned, self._attempt = burst, None
        return True

    def _begin(self, stretch: Stretch, heard: list[Utterance]) -> bool:
        expectation = stretch.expectation
        story = expectation.talk is Talk.STORY
        shortest = 2 * FRAME_S if stretch.continued else _BLIP_S if story else FRAME_S
        if stretch.evidence < EVIDENCE or stretch.voiced - stretch.start < shortest:
            if stretch.closed:
                self._finish(stretch, [], 1.0, heard)
            return stretch.closed
        if stretch.voiced - stretch.origin > _LONGEST_CLIP_S:
            self._overflow()
            stretch.skip(stretch.voiced - 2 * _TURN_END_S)
        if story and self._load.shed is Shed.MIDDLES:
            stretch.skip(stretch.voiced - _TURN_END_S)
        flushed = stretch.start < self._flush_until
        if (burst := stretch.burst) and burst != stretch.spurned and not flushed:
            if not stretch.closed and self._now - burst.end < TAIL_S:
                return False
            samples, speech = stretch.excerpt(burst)
            hints = Hints(expectation.answers, expectation.commands, expectation.words, speech=speech)
            self._attempt = _Attempt(self._worker.submit(samples, hints), stretch.voiced, burst.end, burst=burst)
            return True
        if stretch.closed or flushed:
            cut = False
        elif self._worth_a_guess(stretch):
            stretch.guesses += 1
            cut = False
        elif stretch.voiced - max(stretch.tried, stretch.start) >= self._piece(stretch):
            cut = True
        else:
            return False
        samples = stretch.clip()
        end = stretch.origin + len(samples) / RATE
        lean = story and self._load.shed is not Shed.NOTHING
        clipped = stretch.voiced - stretch.start < _CLIPPED_S and stretch.quiet < _ENDING_S
        hints = Hints(
            answers=() if stretch.continued or cut else expectation.answers,
            commands=expectation.commands,
            words=() if lean else expectation.words,
            known=stretch.in_clip(stretch.known),
            speech=(stretch.start - stretch.origin, min(stretch.voiced, end) - stretch.origin),
            timed=(story or cut) and not lean,
            nouns=expectation.nouns,
            hasty=bool(expectation.answers) and clipped and not (stretch.closed or flushed or stretch.continued),
        )
        self._attempt = _Attempt(self._worker.submit(samples, hints), stretch.voiced, end, cut, flushed)
        return True

    def _piece(self, stretch: Stretch) -> float:
        talk = stretch.expectation.talk
        return self._load.piece if talk is Talk.STORY else PIECE_S[talk]

    def _may_go_on(self, stretch: Stretch, words: list[Word]) -> bool:
        """Whether talk that stopped half way through a command may yet resume, or has."""
        if stretch.sealed or unfinished_command(words, stretch.expectation.commands) is None:
            return False
        if len(self._stretches) == 1:
            return self._now - stretch.voiced < _COMMAND_PAUSE_S
        following = self._stretches[1]
        same = following.expectation.question == stretch.expectation.question
        return same and following.start - stretch.voiced < _COMMAND_PAUSE_S

    def _worth_a_guess(self, stretch: Stretch) -> bool:
        """Whether to recognise now, so that the words are ready by the time the pause is certain."""
        talk = stretch.expectation.talk
        short = talk is Talk.ANSWER and stretch.guesses < _GUESSES and stretch.voiced - stretch.start < _SHORT_S
        if short:
            return stretch.quiet >= _GUESS_S and stretch.end - stretch.start >= _WORD_S - 1e-6
        return stretch.quiet >= PAUSE_S[talk] * 0.6

    def _answered(self, stretch: Stretch, transcript: Transcript) -> bool:
        still = self._now - stretch.stirred >= _EARLY_S - 1e-6
        bare = transcript.text in (*stretch.expectation.answers, *stretch.expectation.commands)
        if bare and still and transcript.confidence >= _EVIDENT:
            return _whole(stretch, transcript)
        # Whoever answers in a sentence may be only drawing breath, or dropping their voice.
        return stretch.quiet >= _FAIRLY_EARLY_S and (bare or still) and _whole(stretch, transcript)

    def _report(self, stretch: Stretch, words: list[Word], confidence: float, heard: list[Utterance]) -> None:
        if words:
            question = stretch.expectation.question
            heard.append(Utterance(stretch.start, words[-1].end, tuple(words), confidence, question, finished=False))
            stretch.report(words)

    def _finish(self, stretch: Stretch, words: list[Word], confidence: float, heard: list[Utterance]) -> None:
        self._stretches.popleft()
        vetted = self._segmenter.vet(stretch, " ".join(word.text for word in words), confidence)
        if vetted is not None and (words or stretch.continued):
            start = min(stretch.start, stretch.voiced)
            heard.append(Utterance(start, stretch.voiced, tuple(words), vetted, stretch.expectation.question))


def _whole(stretch: Stretch, transcript: Transcript) -> bool:
    """Whether this is a sure answer to which nothing need be added."""
    short = stretch.expectation.talk is Talk.ANSWER and not stretch.continued
    return short and transcript.confidence >= SURE and stretch.expectation.complete(transcript.text)
