"""Answers called out round the table name nobody, and count in the order spoken.

One that is missed would hand every later one to the wrong player. After any doubt the host therefore lets the table
finish. If it can then tell whose each reply is it takes the sure ones, and otherwise it keeps them until it has the
answer that it lacks.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from math import inf
from typing import Any

from facilitator.hearing.observations import BEYOND_DOUBT, PLAUSIBLE, Activity, Sound
from facilitator.host.acting import act, do
from facilitator.host.dialogue import ask, leave
from facilitator.host.host import H, Host, Next, then
from facilitator.host.inputs import Drowned, Understood
from facilitator.host.modes import Asking, Collecting, Kept, Reply
from facilitator.understanding.intents import Answer, Change, Correction, Request, Sureness, Talk, sure_if
from facilitator.understanding.questions import Question, SpottedQuestion

BEAT_S = 2.0
"""The longest gap between two replies in a run."""
BEAT_UNDER_S = 1.5
"""The same, counted from the start of the host's read-back of the last."""
BREATH_S = 0.8
"""A second thought that comes this soon is the same player's."""
LONGEST_WAIT_S = 3.5
LONGEST_REPLY_S, REPLY_GAP_S = 0.9, 0.3
FALSE_ALARMS = 2
"""After so many, sounds with no answer in them are put down to the room."""


def going_round(host: Host) -> Asking | None:
    """The question that each player answers in turn, if one is open or its answer is being checked."""
    due = host.checked or host.asked
    return due if due and due.question.in_turn else None


def hear(host: H, heard: Understood) -> Next[H]:
    host, due, asked = _on_topic(host), going_round(host), host.asked
    if due and asked and not (heard.exact or heard.intent.woken):
        return (yield from _in_turn(host, heard, asked, due))
    host = _stop_collecting(host)
    host = _with(host, replies=(), kept=None if heard.intent.woken else host.run.kept)
    host = yield from _catch_up(act(host, heard, timely=asked is not None and heard.question == asked.id))
    # After a tap, the same answer in words may still be on its way.
    return _with(host, since=host.serial)


def wait(host: H, collecting: Collecting, activity: Activity, *, under_voice: bool) -> Next[H]:
    spoken = activity.end if activity.sound is Sound.SPEECH else collecting.spoken
    finished = activity.end - spoken >= BEAT_S or activity.end - collecting.worded >= LONGEST_WAIT_S
    if finished and not under_voice and (due := going_round(host)):
        return _settle(host, collecting, due)
    return then(replace(host, mode=replace(collecting, spoken=spoken)))


def drowned(host: H, talk: Drowned) -> H:
    run = host.run
    believed = talk.worded or (run.false_alarms < FALSE_ALARMS and not run.kept)
    if believed and (host.now - run.taken < 2 * BEAT_S or isinstance(host.mode, Collecting)):
        return _with(host, replies=(*run.replies, Reply(talk.at, talk.at, single=False)))
    return host


def stood_still(host: H, seconds: float) -> H:
    """A missed reply is that much longer ago than the tape says."""
    earlier = (replace(reply, start=reply.start - seconds, end=reply.end - seconds) for reply in host.run.replies)
    return _with(host, replies=tuple(earlier))


def _in_turn(host: H, heard: Understood, asked: Asking, due: Asking) -> Next[H]:
    intent, run, late = heard.intent, host.run, heard.question != asked.id
    ours = heard.question is not None and heard.question >= run.since and not heard.leftover
    if isinstance(intent, Request) or (isinstance(intent, Answer) and asked is not due and not intent.anew):
        return _out_of_turn(host, heard, timely=not late)
    if isinstance(host.mode, Collecting):
        host = replace(host, mode=replace(host.mode, worded=heard.end, spoken=max(host.mode.spoken, heard.end)))
    if run.false_alarms < FALSE_ALARMS:
        host = _with(host, replies=(*run.replies, *(Reply(*span) for span in heard.wordless)))
    if ours and isinstance(intent, Correction):
        return _out_of_turn(host, heard, timely=True)
    if ours and isinstance(intent, Answer):
        return _answered(host, heard, intent, due, late=late)
    if _garbled(host, heard) or (isinstance(intent, Answer) and heard.question is None):
        host = _with(host, replies=(*host.run.replies, Reply(heard.start, heard.end)))
    quiet = isinstance(host.mode, Collecting) or not isinstance(intent, Talk)
    return then(host) if quiet else act(host, heard, timely=not late)


def _answered(host: H, heard: Understood, answer: Answer, due: Asking, *, late: bool) -> Next[H]:
    run, question, collecting = host.run, due.question, isinstance(host.mode, Collecting)
    into = heard.under_voice.into if heard.under_voice else inf
    on_the_beat = late or into < BEAT_UNDER_S
    host = _with(host, answered=heard.end, hurried=heard.end if on_the_beat or collecting else run.hurried)
    values = question.by_player(answer.value)
    if answer.pointed or list(values) != [question.player]:
        return _out_of_turn(host, heard, timely=True)
    reply = Reply(heard.start, heard.end, values[question.player or ""], answer.sureness > Sureness.DOUBTFUL)
    if answer.halting and (late or into < BREATH_S) and heard.start - run.taken < BREATH_S:  # "Three... sorry, two."
        change = Change(question.kind, question.round, run.last, reply.value)
        return _out_of_turn(host, replace(heard, intent=Correction((change,), sureness=answer.sureness)), timely=True)
    if 0 <= heard.start - run.answered < REPLY_GAP_S:  # One word, cut in two by lost sound.
        return then(host)
    if late and run.kept:
        return then(_with(host, kept=replace(run.kept, replies=(*run.kept.replies, reply))))
    if collecting:
        return then(_with(host, replies=(*run.replies, reply)))
    missed = _leading_to(run.replies, heard.start)
    unprompted = on_the_beat or (missed and host.asked is due and host.spoke <= missed[-1].end)
    # The last to answer has nobody to be mistaken for, and nor has one who was asked by name.
    if missed and unprompted and len(question.pending) > 1 and not run.kept:
        patient, brisk = host.asked is due and host.run.hurried == -inf, heard.start - run.hurried < 2 * BEAT_S
        mode = Collecting(heard.end, heard.end, patient, brisk, host.mode)
        return then(_with(replace(host, mode=mode), replies=(*missed, reply)))
    return _take(_with(host, taken=heard.end, last=question.player), answer, reply, question)


def _take(host: H, answer: Answer, reply: Reply, question: Question) -> Next[H]:
    host = yield from _catch_up(do(_with(host, replies=()), answer))
    if (due := going_round(host)) and due.question.fields == question.fields:  # It was doubted, or refused.
        return _with(host, replies=(reply if host.checked else Reply(reply.start, reply.end),))
    return host


def _out_of_turn(host: H, heard: Understood, *, timely: bool) -> Next[H]:
    """A yes, a no or a correction, which may be the very answer that the replies since are waiting for."""
    if not timely:
        return then(host)
    return _catch_up(act(_with(_stop_collecting(host), replies=()), heard, timely=True))


def _garbled(host: Host, heard: Understood) -> bool:
    """Whether it was probably an answer. While the table is rattling them off, any word may have been."""
    short = heard.length <= 2 or heard.confidence < PLAUSIBLE  # A bad guess at "six" is "see you soon".
    if not (heard.length and short) or heard.end - heard.start > LONGEST_REPLY_S or heard.leftover:
        return False
    hurried = isinstance(host.mode, Collecting) or heard.start - host.run.hurried < BEAT_S
    # Under the host's voice a word loses its consonants, and "four" comes out as "oh".
    exclaimed = isinstance(heard.intent, Talk) and heard.intent.exclaimed and not heard.under_voice
    mumbled = isinstance(heard.intent, Talk) and heard.intent.mumbled  # A recogniser may be sure that "five" is "bye".
    doubtful = mumbled or heard.confidence < (PLAUSIBLE if exclaimed else BEYOND_DOUBT)
    return hurried or (doubtful and host.run.false_alarms < FALSE_ALARMS)


def _settle(host: H, collecting: Collecting, due: Asking) -> Next[H]:
    """The table has finished."""
    replies, question = host.run.replies, due.question
    values = _shared_out(replies, question)
    repeated = len(replies) == 2 and replies[0].value == replies[1].value
    # At a patient table, one answer among other sounds is the asked player's, after an "um" or a first try.
    if len(values) > 1 or (values and collecting.brisk and not repeated):
        return do(_with(replace(host, mode=due), replies=()), Answer(question.answer(values)))
    host = replace(_stop_collecting(host), mode=due)
    if len(replies) == 2 and host.run.kept and collecting.patient and len(question.pending) > 2:
        return do(_with(host, kept=None), _as_answer(replies[1], question))
    return ask(host, due, full=True)


def _stop_collecting(host: H) -> H:
    """The answers after the missed one are kept, as far as their order can be trusted."""
    due, replies = going_round(host), host.run.replies
    if not (due and isinstance(host.mode, Collecting)):
        return host
    following = tuple(takewhile(lambda reply: reply.value is not None, replies[1:] if replies[0].single else ()))
    return _with(leave(host), replies=(), kept=Kept(due.question.player or "", following) if following else None)


def _catch_up(action: Next[H]) -> Next[H]:
    """Once the missed answer is in, those that were kept follow it."""
    host = _on_topic((yield from action))
    first = True
    while (kept := host.run.kept) and (due := going_round(host)) and due is host.asked:
        question = due.question
        if question.player == kept.owed:
            break
        # The same answer again was most likely its owner repeating it.
        if first and isinstance(question, SpottedQuestion) and question.earlier.get(kept.owed) == kept.replies[0].value:
            return _with(host, kept=None, false_alarms=host.run.false_alarms + (len(kept.replies) == 1))
        rest = Kept(question.player or "", kept.replies[1:]) if kept.replies[1:] else None
        host, first = _on_topic((yield from do(_with(host, kept=rest), _as_answer(kept.replies[0], question)))), False
    return host


def _as_answer(reply: Reply, question: Question) -> Answer:
    return Answer(question.answer({question.player or "": reply.value}), sureness=sure_if(reply.sure))


def _leading_to(replies: Sequence[Reply], start: float) -> list[Reply]:
    """The last of them, as far back as each is within a beat of the next."""
    run: list[Reply] = []
    for reply in reversed(replies):
        if (run[0].start if run else start) - reply.end >= BEAT_S:
            break
        run.insert(0, reply)
    return run


def _shared_out(replies: Sequence[Reply], question: Question) -> dict[str, object]:
    """The sure answers by player, if there is just one reply for each who is to answer, and so no doubt whose it is.

    Where there are more sounds than players, the least like an answer are taken for second tries and chatter.
    """
    sure = [reply for reply in replies if reply.sure and question.plain(_as_answer(reply, question).value) is not None]
    worded = [reply for reply in replies if reply.value is not None]
    countings = (sure, worded, replies if all(reply.single for reply in replies) else ())
    counted = next((counting for counting in countings if len(counting) == len(question.pending)), ())
    return {player: reply.value for player, reply in zip(question.pending, counted, strict=False) if reply in sure}


def _on_topic(host: H) -> H:
    """Nothing is carried over from one time round the table to the next."""
    due = going_round(host)
    topic = due and due.question.topic
    return host if topic == host.run.topic else _with(host, topic=topic, since=host.serial, replies=(), kept=None)


def _with(host: H, **changes: Any) -> H:
    return replace(host, run=replace(host.run, **changes))
