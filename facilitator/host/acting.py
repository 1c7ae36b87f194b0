"""Acting on an intent, once it is known to be meant for the host."""

from dataclasses import replace
from typing import Any

from facilitator.host.corrections import correct
from facilitator.host.dialogue import MISSES, after_a_miss, ask, ask_to_repeat, leave, missed, tell
from facilitator.host.game_host import GameHost
from facilitator.host.host import H, Next, Proposal, Stakes, after, then
from facilitator.host.inputs import Understood
from facilitator.host.modes import Asking, Clarifying, Confirming
from facilitator.host.outputs import Answered
from facilitator.host.policy import carry_out, needs_a_yes, obey
from facilitator.understanding.attention import Attention
from facilitator.understanding.intents import Answer, Correction, Intent, Request, Sureness, Talk
from facilitator.understanding.questions import YesNoQuestion
from facilitator.understanding.requests import NOT_UNDERSTOOD


def act(host: H, heard: Understood, *, timely: bool) -> Next[H]:
    """`timely` is whether it may be a reply to the open question, and not to one that has gone."""
    intent, asked = heard.intent, host.asked
    if isinstance(intent, Talk):
        return _no_answer(host, asked, intent, heard) if asked and timely else then(host)
    if timely or (intent.woken and not isinstance(intent, Answer)):
        return do(host, intent)
    return obey(host, Request(NOT_UNDERSTOOD)) if intent.woken else then(host)


def do(host: H, intent: Intent) -> Next[H]:
    match intent:
        case Request():
            return obey(host, intent)
        case Correction() if isinstance(host, GameHost):
            proposal: Proposal[Any] = correct(host, intent)
            return carry_out(host, intent, proposal)
        case Answer(anew=True):
            return do(leave(host), intent.but(anew=False))
        case Answer() if asked := host.asked:
            return _answer(host, asked, intent)
    return then(host)


def _answer(host: H, asked: Asking, answer: Answer) -> Next[H]:
    question, value = asked.question, answer.value
    if isinstance(asked, Confirming) and answer.speaker == asked.barred:
        return tell(host, host.wording("no_say", player=asked.barred))
    if isinstance(asked, Confirming):
        proposal = Proposal(_decided(leave(host), asked, agreed=value))
    elif isinstance(asked, Clarifying):
        proposal = Proposal(_clarified(leave(host), asked, answer))
    else:
        proposal = replace(host, moved=host.now).take(value)
    stakes = Stakes.NONE if question.harmless else proposal.stakes
    if needs_a_yes(answer, stakes) and not question.doubt(value):
        return _say_again(host, asked)
    check = proposal.check or host.wording.text(question.doubt(value) or "say_again", answer=question.in_words(value))
    action = after(Answered(question.fields, question.in_words(value)), proposal.action)
    return carry_out(host, answer, Proposal(action, stakes, YesNoQuestion(str(check))))


def _decided(host: H, asked: Confirming, *, agreed: bool) -> Next[H]:
    if intent := asked.yes if agreed else asked.no:
        return do(host, intent)
    if isinstance(asked.yes, Answer) and isinstance(host.mode, Asking):
        return after_a_miss(host, host.mode)
    return tell(host, host.wording("never_mind"))


def _clarified(host: H, asked: Clarifying, answer: Answer) -> Next[H]:
    """A reply to a question about a request leaves no doubt that it was asked for."""
    if not answer.value:
        return tell(host, host.wording("never_mind"))
    sureness = Sureness.TAPPED if answer.sureness is Sureness.TAPPED else Sureness.AGREED
    return obey(host, asked.request.but(sureness=sureness, **{asked.slot: answer.value}))


def _say_again(host: H, asked: Asking) -> Next[H]:
    host = yield from missed(host, asked.question)
    return (yield from ask_to_repeat(host, asked))


def _no_answer(host: H, asked: Asking, talk: Talk, heard: Understood) -> Next[H]:
    # Whoever is ignored says it again.
    if talk.perhaps and asked.unsettled and asked.unsettled.perhaps == talk.perhaps:
        return (yield from do(host, talk.perhaps.but(sureness=min(talk.sureness, talk.perhaps.sureness))))
    # What was said under the host's voice came before the question, which has the table's attention anew.
    attention = asked.attention if heard.under_voice else Attention(talk.drift)
    asked = replace(asked, attention=attention, unsettled=talk if talk.perhaps else None)
    if talk.attempted and talk.sureness > Sureness.DOUBTFUL:
        host = yield from missed(host, asked.question)
        if host.misses[1] != MISSES:
            yield host.wording("not_an_answer")
        return (yield from ask(host, asked, full=True))
    if not talk.mumbled:
        return replace(host, mode=asked)
    host = yield from missed(host, asked.question)
    if host.misses[1] == MISSES:
        return (yield from ask(host, asked))
    return replace(host, mode=replace(asked, unsettled=talk if not heard.exact and host.misses[1] == 1 else None))
