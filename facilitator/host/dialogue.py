"""One open question at a time: putting it, going back to it, and asking again."""

from dataclasses import replace

from facilitator.hearing.observations import Activity, Sound
from facilitator.host.host import H, Next, then
from facilitator.host.modes import Aside, Asking, Attending, Idle, Interrupting, Mode, Over, Paused, unwound
from facilitator.host.outputs import Output
from facilitator.rules.shape import Refusal
from facilitator.speaking.speech import Line
from facilitator.understanding.attention import Attention
from facilitator.understanding.questions import Question
from facilitator.views.events import Asked

REMINDERS = 2
MISSES = 2
ATTENTION_S, LONGEST_ATTENTION_S = 3.5, 10


def proceed(host: H, *, full: bool = False) -> Next[H]:
    """Ask what is due, or let play run. `full` after a digression, when a bare "Ben?" would puzzle."""
    host = yield from host.catch_up()
    if host.over:
        return host
    if pause := next((mode for mode in unwound(host.mode) if isinstance(mode, Paused)), None):
        return replace(host, mode=replace(pause, back=Idle()))
    question = host.due()
    return (yield from ask(host, Asking(question=question), full=full) if question else host.play())


def carry_on(host: H) -> Next[H]:
    """Go back to what was interrupted."""
    if isinstance(host.mode, Aside):
        return ask(host, host.mode, full=True)
    return then(host) if host.paused else proceed(host, full=True)


def tell(host: H, *outputs: Output) -> Next[H]:
    yield from outputs
    return (yield from carry_on(host))


def refuse(host: H, refusal: Refusal) -> Next[H]:
    return tell(host, host.wording(refusal.reason, **refusal.details))


def ask(host: H, asking: Asking, *, full: bool = False) -> Next[H]:
    question, id = asking.question, host.serial + 1
    yield Line((full and question.full) or question.text, dispensable=True)
    yield Asked(question.fields)
    return replace(host, serial=id, mode=replace(asking, id=id, quiet=0, hush=0, attention=Attention(), unsettled=None))


def digress(host: H, aside: Aside) -> Next[H]:
    """Ask something that has come up on the way. It takes the place of another of its kind."""
    back = host.mode.back if isinstance(host.mode, Aside) and type(host.mode) is type(aside) else host.mode
    return ask(host, replace(aside, back=back))


def leave(host: H) -> H:
    """The mode that interrupts, for the one that it interrupted."""
    return replace(host, mode=host.mode.back) if isinstance(host.mode, Interrupting) else host


def missed(host: H, question: Question) -> Next[H]:
    """Count a failed answer. The second is met with an easier way to give one."""
    count = host.misses[1] + 1 if host.misses[0] == question.fields else 1
    if count == MISSES:
        yield easier(host, question)
    return replace(host, misses=(question.fields, count))


def after_a_miss(host: H, asked: Asking) -> Next[H]:
    host = yield from missed(host, asked.question)
    return (yield from ask(host, asked, full=True))


def easier(host: H, question: Question) -> Line:
    say = host.wording
    return Line(say.text(f"easier_{question.kind}", choices=say.text("or").join(question.answers())))


def ask_to_repeat(host: H, asked: Asking) -> Next[H]:
    mode = replace(asked, quiet=0, attention=Attention(), unsettled=None)
    return then(replace(host, mode=mode), host.wording("say_again"), Asked(asked.question.fields))


def attend(host: H, *outputs: Output, held: bool = False) -> Next[H]:
    return then(replace(host, mode=Attending(host.now, host.now, host.mode, held)), *outputs)


def wait_for_a_command(host: H, attending: Attending, activity: Activity) -> Next[H]:
    spoken = activity.end if activity.sound == Sound.SPEECH else attending.spoken
    lapsed = activity.end - spoken >= ATTENTION_S or activity.end - attending.since >= LONGEST_ATTENTION_S
    if lapsed and not attending.held:
        return carry_on(leave(host))
    return then(replace(host, mode=replace(attending, spoken=spoken)))


def wait_for_an_answer(host: H, asked: Asking, activity: Activity) -> Next[H]:
    seconds = activity.end - activity.start
    quiet = {Sound.QUIET: asked.quiet + seconds, Sound.LOST: asked.quiet}.get(activity.sound, 0)
    if asked.reminders < REMINDERS and quiet >= asked.question.patience:
        return ask(host, replace(asked, reminders=asked.reminders + 1), full=True)
    if asked.question.droppable and quiet >= asked.question.patience:
        return then(replace(host, mode=Over()))
    attention = asked.attention.after_silence(seconds * (activity.sound != Sound.SPEECH))
    mode: Mode = replace(asked, waited=asked.waited + seconds, quiet=quiet, attention=attention)
    return then(replace(host, mode=mode))
