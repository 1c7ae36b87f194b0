"""A recording's marks, sorted into what each stretch of tape was a reply to."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from facilitator.hearing.audio import RATE
from facilitator.room.protocol import Phones, Tapped, Typed, seconds_in
from facilitator.room.tape.recording.kinds import QuestionKinds
from facilitator.room.tape.recording.marks import Dropped, Kept, Leftover, Mark, Opened, Settled

ASIDES = ("confirm", "player", "nickname", "words")
"""The kinds of question that any game asks only when in doubt."""


@dataclass(frozen=True)
class Heading:
    """What identifies a question. Its limits are left out: they differ as soon as one score does."""

    kind: str
    player: str = ""
    round: str = ""
    deck: str = ""
    is_aside: bool = field(default=False, compare=False)

    @classmethod
    def of(cls, fields: Mapping[str, object] | None, kinds: QuestionKinds) -> "Heading":
        if not fields:
            return SCENE
        kind, player, round, deck = (str(fields.get(name) or "") for name in ("kind", "player", "round", "deck"))
        return cls(kind, player, round, deck, is_aside=kind in (*ASIDES, *kinds.asides))

    def __str__(self) -> str:
        return "the scene" if self == SCENE else f"the {self.kind} question" + f" for {self.player}" * bool(self.player)


SCENE = Heading("scene")
START = Heading("start")


@dataclass(frozen=True)
class Footage:
    """A stretch of the tape, in samples."""

    start: int
    end: int
    leftover: bool = False


@dataclass
class Take:
    """The players' side from one stretch of host talk to the next."""

    question: Heading
    items: list[Footage | Kept] = field(default_factory=list)
    answers: dict[Heading, str] = field(default_factory=dict)

    def words_for(self, question: Heading) -> str | None:
        """What the host ruled without asking is recorded with a kind and no player."""
        return self.answers.get(question) or self.answers.get(Heading(question.kind))


@dataclass
class Exchange:
    """One question, or one scene, with every repeat and aside that it took to settle."""

    question: Heading
    takes: list[Take] = field(default_factory=list)

    def words_for(self, question: Heading) -> str | None:
        return next((take.answers[question] for take in reversed(self.takes) if question in take.answers), None)


def seconds_of(item: Footage | Kept) -> float:
    if isinstance(item, Footage):
        return (item.end - item.start) / RATE
    return seconds_in(item)


def sort_marks(marks: Iterable[tuple[int, Mark]], length: int, kinds: QuestionKinds) -> list[Exchange]:
    """`length` is the samples of tape that there are. Marks beyond it are ignored."""
    take = Take(START)
    exchanges = [Exchange(START, [take])]
    start, leftover = 0, False
    for at, mark in marks:
        if at > length:
            break
        if at > start:
            take.items.append(Footage(start, at, leftover))
            start = at
        match mark:
            case Opened():
                # A replay skips what came before the first question, but must know who had a phone by then.
                phones = [item for item in take.items if isinstance(item, Phones) and take.question == START]
                take = Take(Heading.of(mark.question, kinds), [*phones])
                if _begins_exchange(take.question, mark.full_clock, exchanges[-1]):
                    exchanges.append(Exchange(take.question))
                exchanges[-1].takes.append(take)
            case Settled(question, words):
                take.answers[Heading.of(question, kinds)] = words
            case Dropped(text):
                stale = [i for i, item in enumerate(take.items) if _typed(item) == text]
                if stale:
                    del take.items[stale[-1]]
            case Leftover(on):
                leftover = on
            case Typed() | Tapped():
                take.items.append(replace(mark, question=None))
            case _:
                take.items.append(mark)
    if length > start:
        take.items.append(Footage(start, length, leftover))
    return exchanges


def _typed(item: Footage | Kept) -> str | None:
    return item.text if isinstance(item, Typed) else "" if isinstance(item, Tapped) else None


def _begins_exchange(question: Heading, full_clock: bool, current: Exchange) -> bool:
    if question.is_aside:
        return False
    if question != current.question:
        return True
    return full_clock if question == SCENE else current.words_for(question) is not None
