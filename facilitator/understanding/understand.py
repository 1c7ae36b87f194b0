"""The one way in: an utterance and its context come to one intent."""

from dataclasses import replace
from typing import Any

from facilitator.hearing.observations import PLAUSIBLE, SURE, Utterance
from facilitator.language.words import CORRECTIONS, EXCLAMATIONS, Reading, tokens
from facilitator.understanding import requests, waking
from facilitator.understanding.attention import BARE_WORDS, Attention, Remark, Seen, Verdict, decide
from facilitator.understanding.context import Context
from facilitator.understanding.corrections import read_correction
from facilitator.understanding.intents import Answer, Correction, Intent, Request, Sureness, Talk, sure_if
from facilitator.understanding.length import read_length
from facilitator.understanding.meaning import CHOICE, UNPROMPTED, WOKEN
from facilitator.understanding.outline import outline
from facilitator.understanding.questions import LONGEST_REPLY, Question
from facilitator.understanding.regulars import dictated
from facilitator.understanding.requests import Found

_PUTTING_RIGHT = frozenset(("no", "not", "said", "meant"))


def understand(utterance: Utterance, context: Context) -> Intent:
    intent: Intent | None = dictated(utterance, context) or _length(utterance, context)
    intent = intent or _request(utterance, context) or _unprompted(utterance, context)
    if utterance.confidence < SURE:
        intent = intent.but(sureness=Sureness(intent.sureness - (intent.sureness > Sureness.DOUBTFUL)))
    return intent.but(speaker=utterance.speaker)


def _request(utterance: Utterance, context: Context) -> Intent | None:
    """What follows the wake word may also be an answer or a correction."""
    if context.paused and tokens(utterance.text) == ["resume"]:
        return Request("resume", woken=True)
    if not (found := waking.find(utterance, context)):
        return None
    reply = _reply_instead(utterance, found, context)
    return (reply or found.request).but(woken=True, start=found.start)


def _reply_instead(utterance: Utterance, found: Found, context: Context) -> Intent | None:
    question, rest = context.question, replace(utterance, words=utterance.words[found.rest :])
    # "Referee, skip" answers a question that offers "skip".
    offered = question and tokens(rest.text) in map(tokens, question.answers())
    unknown = found.request.command in (requests.ATTENTION, requests.NOT_UNDERSTOOD, requests.NO_ANSWER)
    unclear = unknown or (found.loose and not (question and question.any_words))
    if not (rest.words and (offered or unclear)):
        return None
    # The "two" of "knock off the last two" is the command's, and no answer.
    spare = replace(rest, words=rest.words[len(rest.words) - found.spare :])
    correction = read_correction(rest, context, woken=unknown)
    # "Ben voted B" is a correction, and "did Ben vote B?" a query. "Can I change mine to B?" is a correction too.
    query = context.command(found.request.command).asks
    certain = outline(rest.text, context.names).asks or found.request.sureness > Sureness.DOUBTFUL
    asks = query and found.request.command != "about" and certain
    if correction and not asks and (unknown or query or correction.sureness > Sureness.DOUBTFUL):
        return correction
    answer = _answer(rest if offered else spare, context)
    if answer and question and question.any_words and context.learnt and not offered:
        # Any words would do, so these could as well be a request that was not understood.
        remark = Remark(rest.text, _kinds(answer, context), context.learnt.addressing, context.names)
        plain = decide(Attention(drift=1), Seen.FREE, remark) is Verdict.TAKE
        answer = answer if plain else answer.but(sureness=Sureness.DOUBTFUL)
    doubtful = answer and answer.sureness is Sureness.DOUBTFUL
    return None if doubtful and found.request.command == requests.NO_ANSWER else answer


def _unprompted(utterance: Utterance, context: Context) -> Intent:
    """Without the wake word, whatever is found in the words may still have been said to a friend."""
    words, question, learnt = tokens(utterance.text), context.question, context.learnt
    talk = Talk(exclaimed=set(words) <= EXCLAMATIONS, drift=context.attention.drift)
    if question is None or not words:
        return talk
    short = len(words) <= LONGEST_REPLY
    reply = (read_correction(utterance, context, woken=False) or _answer(utterance, context)) if short else None
    if question.sample or not learnt:
        return reply or talk
    if question.unless and learnt.requests.chances(utterance.text, context.names)[question.unless] > 0.5:
        return talk.but(drift=1)
    clear = short and utterance.finished and utterance.confidence >= PLAUSIBLE
    attempted = clear and not reply and question.attempted(utterance.text)
    remark = Remark(utterance.text, _kinds(reply, context), learnt.addressing, context.names, utterance.exact)
    verdict = decide(context.attention, seen := _seen(reply, question, attempted=attempted), remark)
    if verdict is not Verdict.TAKE and isinstance(reply, Answer) and question.recited and not context.attention.drifted:
        verdict = Verdict.TAKE if isinstance(reply.value, int) else Verdict.ASK
    # "What about B?" is a vote, a lone "A" asks for no card, and "Ben had B" is a correction.
    answers = (seen is Seen.SURE and verdict is Verdict.TAKE) or (seen is Seen.DOUBTFUL and len(words) == 1)
    said = outline(utterance.text, context.names)
    corrects = isinstance(reply, Correction) and not said.asks
    may_ask = clear and not (answers or corrects or context.paused)
    if may_ask and (asked := requests.question_in(said, context)):
        return asked
    if reply and verdict is not Verdict.LET_BE:
        doubted = verdict is Verdict.ASK and (context.attention.drifted or reply.sureness > Sureness.DOUBTFUL)
        return reply.but(sureness=Sureness.OVERHEARD) if doubted else reply
    talk = talk.but(drift=context.attention.after(remark).drift)
    if verdict is Verdict.ASK and not talk.exclaimed:
        return talk.but(attempted=attempted, mumbled=utterance.finished)
    perhaps = isinstance(reply, Answer) and remark.words <= BARE_WORDS and not remark.reaction
    return talk.but(perhaps=reply) if reply and perhaps else talk


def _kinds(reply: Answer | Correction | None, context: Context) -> set[str]:
    """Of the questions that the words may answer or correct."""
    questions = [question for question in (context.question, context.checked) if question]
    if isinstance(reply, Correction):
        questions = [given.question for given in context.past if given.question.kind == reply.changes[0].kind]
    return {question.sounds_like or question.kind for question in questions}


def _seen(reply: Answer | Correction | None, question: Question, *, attempted: bool) -> Seen:
    if reply is None:
        return Seen.DOUBTFUL if attempted else Seen.NOTHING
    if isinstance(reply, Answer) and question.any_words:
        return Seen.FREE
    return Seen.SURE if reply.sureness > Sureness.DOUBTFUL else Seen.DOUBTFUL


def _answer(utterance: Utterance, context: Context) -> Answer | None:
    question, checked = context.question, context.checked
    reading = (question.understand(utterance) or _by_example(utterance, question, context)) if question else None
    # So "no, sixty" answers the first question anew. Where any words would, a plain yes or no must not.
    settles_the_check = reading and (reading.value or len(utterance.words) == 1)
    anew = checked.understand(utterance) if checked and not (checked.any_words or settles_the_check) else None
    if not (taken := anew or reading):
        return None
    words = set(tokens(utterance.text))
    named = any(set(tokens(name)) <= words for name in context.names)
    return Answer(
        taken.value,
        anew=anew is not None,
        pointed=named or bool(words & _PUTTING_RIGHT),
        halting=bool(words & CORRECTIONS),
        sureness=sure_if(taken.sure),
    )


def _by_example(utterance: Utterance, question: Question, context: Context) -> Reading[Any] | None:
    """One of the question's choices, if there are examples of how people pick it: "the acting one"."""
    labels = context.learnt.requests.labels if context.learnt and utterance.finished else ()
    choices = {label: choice for choice in question.choices if (label := f"{CHOICE}{choice}") in labels}
    if not (choices and context.learnt):
        return None
    chances = context.learnt.requests.chances(utterance.text, context.names)
    best = max(choices, key=chances.__getitem__)
    return Reading(choices[best], chances[best] >= UNPROMPTED) if chances[best] >= WOKEN else None


def _length(utterance: Utterance, context: Context) -> Request | None:
    """How long the table has is taken whenever it is said. The rest may answer the question."""
    wanted = "minutes" in context.usable and not context.paused
    if not (wanted and utterance.finished and utterance.confidence >= PLAUSIBLE):
        return None
    if not (found := read_length(utterance.text)):
        return None
    reading = context.question.read(found[1]) if context.question else None
    return found[0].but(woken=True, then=reading and Answer(reading.value, sureness=sure_if(reading.sure)))
