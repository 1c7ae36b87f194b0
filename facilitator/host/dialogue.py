"""One open question at a time: putting it, confirming a doubtful answer, and asking again."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from typing import Any

from facilitator.hearing.observations import SURE, Activity, Sound, Utterance
from facilitator.host.outputs import Answered, Output
from facilitator.host.questions import Question, YesNoQuestion
from facilitator.host.wording import Wording
from facilitator.language.words import EXCLAMATIONS, Reading, tokens
from facilitator.speaking.speech import Line
from facilitator.views.events import Asked

HUSH_S = 2.5
REMINDERS = 2
MISSES = 2
LONGEST_MISS = 2
"""In words. Longer talk that answers nothing is chatter, not an attempt."""

Take = Callable[[Any], None]


@dataclass
class OpenQuestion:
    question: Question
    take: Take
    id: int
    aside: bool
    """It came up on the way, and is not the question that the game itself is waiting on."""
    about: "OpenQuestion | None" = None
    """For a confirmation, the question whose answer it is checking."""
    quiet: float = 0
    waited: float = 0
    reminders: int = 0
    mumbled: bool = False
    """The last thing heard was short and made no sense. If a hush follows, it was meant as the answer."""


class Dialogue:
    def __init__(self, wording: Callable[[], Wording]) -> None:
        self.out: list[Output] = []
        self.open: OpenQuestion | None = None
        self.ids = count(1)
        self._wording = wording
        self._missed: dict[str, object] = {}
        self._misses = 0

    def say(self, key: str, /, **details: Any) -> None:
        self.out.append(self._wording()(key, **details))

    def ask(self, question: Question, take: Take, *, aside: bool = False, full: bool = False) -> None:
        self._put(OpenQuestion(question, take, 0, aside), full)

    def confirm(
        self,
        question: str | YesNoQuestion,
        yes: Callable[[], None],
        no: Callable[[], None],
        about: OpenQuestion | None = None,
    ) -> None:
        """While it is open, a fresh answer to the question it is `about` is taken as well."""
        put = YesNoQuestion(question) if isinstance(question, str) else question
        self._put(OpenQuestion(put, lambda agreed: yes() if agreed else no(), 0, aside=True, about=about), full=False)

    def again(self, asked: OpenQuestion | None = None) -> None:
        if asked := asked or self.open:
            self._put(asked, full=True)

    def hear(self, utterance: Utterance, *, woken: bool = False) -> bool:
        """Whether it was an answer, or an attempt at one that has had its reply."""
        asked = self.open
        if asked is None or utterance.question != asked.id:
            return False
        for candidate in (asked.about, asked):
            if candidate is None or (
                candidate is not asked and not _fresh(candidate.question, asked.question, utterance)
            ):
                continue
            if reading := candidate.question.understand(utterance):
                self._answer(candidate, reading)
                return True
        if woken:
            return False
        if utterance.finished and utterance.confidence >= SURE and asked.question.attempted(utterance.text):
            if not self.missed(asked.question):
                self.say("not_an_answer")
            self.again()
            return True
        words = tokens(utterance.text)
        attempted = 0 < len(words) <= LONGEST_MISS and not set(words) <= EXCLAMATIONS
        if attempted and not asked.question.sample:
            if self.missed(asked.question):
                self._put(asked, full=False)
            else:
                asked.mumbled = not utterance.exact and self._misses == 1
        elif words:
            asked.mumbled = False
        return False

    def missed(self, question: Question) -> bool:
        """Count a failed answer; the second is met with an easier way to give one."""
        self._misses = self._misses + 1 if question.fields == self._missed else 1
        self._missed = question.fields
        if self._misses == MISSES:
            self.out.append(Line(question.easier(self._wording())))
        return self._misses == MISSES

    def understood(self) -> None:
        self._misses = 0

    def wait(self, activity: Activity) -> None:
        asked = self.open
        if asked and asked.question.lapse:
            asked.waited += activity.end - activity.start
            if asked.waited >= asked.question.lapse:
                self.lapse()
                return
        if asked is None or activity.sound == Sound.LOST:
            return
        asked.quiet = asked.quiet + activity.end - activity.start if activity.sound == Sound.QUIET else 0
        if asked.mumbled and asked.quiet >= HUSH_S:
            self._ask_to_repeat(asked)
        elif asked.reminders < REMINDERS and asked.quiet >= asked.question.patience:
            asked.reminders += 1
            self.again()

    def lapse(self) -> None:
        if self.open and self.open.question.lapse:
            self._answer(self.open, Reading(True))

    @property
    def ignored(self) -> bool:
        """The question has had its reminders, and the table is still quiet."""
        asked = self.open
        return asked is not None and asked.reminders == REMINDERS and asked.quiet >= asked.question.patience

    def _put(self, asked: OpenQuestion, full: bool) -> None:
        asked.id, asked.quiet, asked.mumbled = next(self.ids), 0, False
        self.open = asked
        text = (full and asked.question.full) or asked.question.text
        self.out += [Line(text, dispensable=True), Asked(asked.question.fields)]

    def _ask_to_repeat(self, asked: OpenQuestion) -> None:
        asked.quiet, asked.mumbled = 0, False
        self.say("say_again")
        self.out.append(Asked(asked.question.fields))

    def _answer(self, asked: OpenQuestion, reading: Reading[Any]) -> None:
        question, words = asked.question, asked.question.in_words(reading.value)

        def take() -> None:
            self.open = None
            self.out.append(Answered(question.fields, words))
            asked.take(reading.value)

        def decline() -> None:
            self.missed(question)
            self.again(asked)

        if reading.sure or question.harmless:
            take()
        elif check := question.doubt(reading.value, self._wording()):
            self.confirm(check, take, decline, asked)
        else:
            self.missed(question)
            self._ask_to_repeat(asked)


def _fresh(question: Question, confirming: Question, utterance: Utterance) -> bool:
    """So "no, sixty" answers the first question anew. Where any words would, a plain yes or no must not."""
    verdict = confirming.understand(utterance)
    return not question.any_words and not (verdict and (verdict.value or len(utterance.words) == 1))
