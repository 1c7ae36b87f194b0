"""What to tell the recogniser to expect."""

from collections.abc import Sequence

from facilitator.hearing.observations import Expectation, Talk, Utterance, Word
from facilitator.host.questions import Question
from facilitator.language.words import tokens
from facilitator.understanding.interruptions import Hearer

_HAND_OFFS = ("pass", "next", "done")
"""Unprompted, a lone "pass" from across a table is heard as "yes"."""


def for_question(question: Question | None, hearer: Hearer, id: int) -> Expectation:
    """With no question, only a command is expected."""
    answers = (*(question.answers() if question else ()), *(hearer.prompted if hearer.attentive else ()))
    wake = tokens(hearer.wake)
    whole = {command.name for command in hearer.commands if command.prompted and not command.open_ended}

    def complete(text: str) -> bool:
        words = tokens(text)
        if words[: len(wake)] == wake:
            return " ".join(words[len(wake) :]) in whole
        reading = question and question.read(text)
        return bool(question and reading and reading.sure and question.complete(words, reading.value))

    def understood(text: str) -> bool:
        said = Utterance(0, 0, tuple(Word(word, 0, 0) for word in text.split()))
        return bool(hearer.find(said) or (question and question.read(text)))

    talk, favoured = (question.talk, question.favoured()) if question else (Talk.ANSWER, ())
    return Expectation(talk, id, answers, _commands(hearer), favoured, complete, understood=understood)


def for_story(hearer: Hearer, nouns: Sequence[str], id: int) -> Expectation:
    words = (*hearer.names, *_HAND_OFFS, *nouns)
    return Expectation(Talk.STORY, id, commands=_commands(hearer), words=words, nouns=tuple(nouns))


def _commands(hearer: Hearer) -> tuple[str, ...]:
    wake = hearer.wake.lower()
    return (wake, *(f"{wake} {name}" for name in hearer.prompted), *(shout.command.name for shout in hearer.shouts))
