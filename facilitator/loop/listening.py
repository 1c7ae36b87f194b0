"""Between the conversation and hearing: what the recogniser should expect, and its words as they were meant."""

from collections.abc import Sequence
from dataclasses import replace

from facilitator.hearing.mishearings import mended
from facilitator.hearing.observations import Expectation, Talk, Utterance, Word
from facilitator.language.words import tokens
from facilitator.understanding import requests, waking
from facilitator.understanding.context import Context

_HAND_OFFS = ("pass", "next", "done")
"""Unprompted, a lone "pass" from across a table is heard as "yes"."""


def as_meant(utterance: Utterance, context: Context) -> Utterance:
    kinds = [question.kind for question in (context.question, context.checked, context.due) if question]
    names = {name: context.sounds.get(name, name) for name in context.names}
    return mended(utterance, [*kinds, *[requests.ATTENTION] * context.attentive], context.wake, names)


def for_question(context: Context, id: int) -> Expectation:
    """With no question, only a command is expected."""
    context = replace(context, learnt=None)  # The recogniser asks about many guesses, which must be quick to judge.
    question, checked, wake = context.question, context.checked, tokens(context.wake)
    whole = {command.name for command in context.commands if command.prompted and not command.open_ended}

    def said(text: str) -> Utterance:
        return as_meant(Utterance(0, 0, tuple(Word(word, 0, 0) for word in text.split())), context)

    def complete(text: str) -> bool:
        words = tokens(text := said(text).text)
        if words[: len(wake)] == wake:
            return " ".join(words[len(wake) :]) in whole
        reading = question and question.read(text)
        return bool(question and reading and reading.sure and question.complete(words, reading.value))

    def understood(text: str) -> bool:
        utterance = said(text)
        return bool(waking.find(utterance, context) or (question and question.read(utterance.text)))

    answers = (
        *(question.answers() if question else ()),
        # The next player's answer may come in place of a yes or no, and must not be bent into one.
        *(checked.answers() if checked and checked.in_turn else ()),
        *(context.prompted if context.attentive else ()),
    )
    talk, favoured = (question.talk, question.favoured()) if question else (Talk.ANSWER, ())
    expectation = Expectation(talk, id, tuple(dict.fromkeys(answers)), (), favoured, complete, understood=understood)
    return _with_commands(expectation, context)


def for_story(context: Context, nouns: Sequence[str], id: int) -> Expectation:
    alone = (*context.names, *_HAND_OFFS)
    return _with_commands(Expectation(Talk.STORY, id, words=(*alone, *nouns), nouns=tuple(nouns), alone=alone), context)


def _with_commands(expectation: Expectation, context: Context) -> Expectation:
    """And with each name as it sounds."""
    wake = context.wake.lower()
    return replace(
        expectation,
        commands=(wake, *(f"{wake} {name}" for name in context.prompted), *(shout.name for shout in context.shouts)),
        answers=tuple(context.sounds.get(each, each) for each in expectation.answers),
        words=tuple(context.sounds.get(each, each) for each in expectation.words),
        alone=tuple(context.sounds.get(each, each) for each in expectation.alone),
    )
