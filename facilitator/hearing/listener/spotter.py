"""Finds an answer in a stretch without waiting for a pause, which a song or a neighbour may never leave."""

from facilitator.hearing.audio import FRAME_S
from facilitator.hearing.listener.stretch import MARGIN_S, Stretch
from facilitator.hearing.listener.worker import Job, Worker
from facilitator.hearing.observations import BEYOND_DOUBT, DOUBTFUL, PLAUSIBLE, Talk
from facilitator.hearing.recognisers.protocol import Hints, Transcript, spread

_GLANCES_S = (0.12, 0.18, 0.25, 0.34, 0.44, 0.56)
"""How long after the loud part of a word each glance is taken. The last is for an answer that could go on."""
_WORD_S, _REPLY_S = 1.1, 4.0
"""The longest loud part that is glanced at, and how far back one is looked for that can be heard by itself."""


class Spotter:
    """It has two ways. A glance is cheap, and knows only the commonest answers. An excerpt is heard in full."""

    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._job: Job | None = None
        self._part = (0.0, 0.0)

    @property
    def busy(self) -> bool:
        return self._job is not None

    def look(self, stretch: Stretch, *, in_doubt: bool) -> Transcript | None:
        """The answer, with its times on the tape. `in_doubt` if the stretch as a whole was heard, and gave none."""
        if not self._job and stretch.expectation.talk is Talk.ANSWER:
            self._job = self._glance(stretch) or self._excerpt(stretch, in_doubt)
        if not (self._job and self._worker.finished(self._job)):
            return None
        job, self._job, (start, end), expectation = self._job, None, self._part, stretch.expectation
        heard = job.transcript or Transcript()
        meant = heard.confidence >= PLAUSIBLE and expectation.understood(heard.text)
        early = job.hints.glance and stretch.glanced < end + _GLANCES_S[-1]
        went_on = meant and stretch.loud_part(stretch.end - start)[1] > end + FRAME_S
        if not meant or went_on or (early and not expectation.complete(heard.text)):
            return self.look(stretch, in_doubt=in_doubt)
        if job.hints.glance:
            start, end = max(stretch.start, start - MARGIN_S), end + MARGIN_S / 2
        # Cut from its surroundings, a scrap of talk is easily taken for an answer.
        confidence = heard.confidence if heard.confidence >= BEYOND_DOUBT else min(heard.confidence, DOUBTFUL)
        return Transcript(spread(heard.text.split(), start, end), confidence)

    def _glance(self, stretch: Stretch) -> Job | None:
        self._part = start, end = stretch.loud_part(_WORD_S + 2 * _GLANCES_S[-1])
        due = any(stretch.glanced < end + wait <= stretch.end for wait in _GLANCES_S)
        if not (due and end - start <= _WORD_S and stretch.expectation.answers):
            return None
        stretch.glanced = min(stretch.end, end + _GLANCES_S[-1])
        hints = Hints(stretch.expectation.answers, glance=True)
        return self._worker.submit(stretch.clip(start - _WORD_S - MARGIN_S, stretch.glanced), hints)

    def _excerpt(self, stretch: Stretch, in_doubt: bool) -> Job | None:
        part = stretch.standout(_REPLY_S) if stretch.spoken else None
        if not part or part[0] < stretch.excerpted:
            return None
        start, end = self._part = part
        if not (stretch.voiced > end + _GLANCES_S[-2] or (in_doubt and stretch.closed)):
            return None
        stretch.excerpted, expectation, lead = end, stretch.expectation, min(MARGIN_S, start - stretch.origin)
        hints = Hints(expectation.answers, expectation.commands, expectation.words, speech=(lead, lead + end - start))
        return self._worker.submit(stretch.clip(start - lead, end + MARGIN_S), hints)
