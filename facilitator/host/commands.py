"""What the commands do that any conversation takes."""

from dataclasses import replace

from facilitator.host import phones
from facilitator.host.dialogue import attend, carry_on, easier, tell
from facilitator.host.host import Effect, H, Next, Proposal, Stakes, then
from facilitator.host.modes import Aside, Idle, Over, Paused, unwound
from facilitator.host.outputs import DeleteClip, KeepClip, Tune
from facilitator.speaking.speech import Line
from facilitator.understanding.assent import CARRY_ON, STOP
from facilitator.understanding.intents import Request, Sureness
from facilitator.understanding.questions import YesNoQuestion
from facilitator.understanding.requests import ATTENTION, NO_ANSWER, NOT_MEANT, NOT_UNDERSTOOD
from facilitator.understanding.topics import Topic


def saying(key: str) -> Effect:
    return lambda host, _: tell(host, host.wording(key))


def help(host: H, _: Request, *more: Line) -> Next[H]:
    if host.paused:
        return then(host, host.wording("help_paused"))
    ways = [replace(easier(host, host.question), interruptible=True)] if host.question else []
    return tell(host, *ways, host.wording.explain("help_commands"), *more)


def resume(host: H, _: Request) -> Next[H]:
    # Whoever types "resume" with the microphone gone means to play on by keyboard.
    host = replace(host, deaf=False, moved=host.now)
    if pause := next((mode for mode in unwound(host.mode) if isinstance(mode, Paused)), None):
        return tell(replace(host, mode=pause.back), host.wording("resumed"))
    return carry_on(host)


def explain(host: H, request: Request) -> Next[H]:
    """A short answer about the rules, true to this table."""
    facts, settings = host.terms()
    topic = host.learnt.topics[request.name] if host.learnt else Topic(host.wording.text("no_answer"))
    return tell(host, Line(topic.text(facts, {**settings, "wake": host.wake}), interruptible=True))


def _pause(host: H, _: Request) -> Next[H]:
    if pause := next((mode for mode in unwound(host.mode) if isinstance(mode, Paused)), None):
        return then(replace(host, mode=Paused(pause.back)), host.wording("still_paused"))
    mode = Paused(host.mode if isinstance(host.mode, Aside) else Idle())
    return then(replace(host, mode=mode), host.wording("paused"))


def _quit(host: H, _: Request) -> Proposal[H]:
    leaving = then(replace(host, mode=Over()), host.wording("quit_saved" if host.saved else "quit"))
    return Proposal(leaving, Stakes.GRAVE, YesNoQuestion(host.wording.text("ask_quit"), agree=STOP, decline=CARRY_ON))


def _tuning(name: str, *, louder: int = 0, faster: int = 0) -> Effect:
    return lambda host, _: tell(host, Tune(louder, faster, host.wording(name), host.wording(f"no_{name}")))


def _keep_clip(host: H, _: Request) -> Proposal[H]:
    say = host.wording
    keeping = KeepClip(say("kept"), say("nothing_to_keep"), say("cannot_keep"))
    return Proposal(tell(host, keeping), Stakes.WEIGHTY, say.text("ask_keep"))


def _delete_clip(host: H, _: Request) -> Proposal[H]:
    say = host.wording
    deleting = DeleteClip(say("deleted"), say("nothing_to_delete"), say("cannot_delete"))
    return Proposal(tell(host, deleting), Stakes.WEIGHTY, say.text("ask_delete"))


EFFECTS: dict[str, Effect] = {
    ATTENTION: lambda host, said: attend(host, host.wording("attention"), held=said.sureness is Sureness.TAPPED),
    NOT_UNDERSTOOD: lambda host, _: attend(host, host.wording("unknown_command")),
    NO_ANSWER: saying("no_answer"),
    NOT_MEANT: saying("nothing_changed"),
    "repeat": lambda host, _: carry_on(host),
    "undo": saying("nothing_to_undo"),
    "help": help,
    "pause": _pause,
    "resume": resume,
    "quit": _quit,
    "louder": _tuning("louder", louder=1),
    "quieter": _tuning("quieter", louder=-1),
    "faster": _tuning("faster", faster=1),
    "slower": _tuning("slower", faster=-1),
    "keep that": _keep_clip,
    "delete clip": _delete_clip,
    **phones.EFFECTS,
}
