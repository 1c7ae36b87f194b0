"""What understanding is told of the conversation."""

from dataclasses import replace
from functools import partial

from facilitator.host.corrections import recent
from facilitator.host.game_host import GameHost
from facilitator.host.host import Host
from facilitator.host.modes import Aside, Attending
from facilitator.understanding.attention import Attention
from facilitator.understanding.context import Context


def context_of(host: Host) -> Context:
    asked, checked, attentive = host.asked, host.checked, isinstance(host.mode, Attending)
    context = Context(
        host.wake,
        host.commands,
        host.effects.keys(),
        () if host.paused else host.shouts,
        host.names,
        host.sounds,
        question=asked.question if asked else None,
        checked=checked.question if checked else None,
        learnt=host.learnt,
        regulars=host.regulars,
        attention=asked.attention if asked and not attentive else Attention(),
        attentive=attentive,
        paused=host.paused,
    )
    if not isinstance(host, GameHost):
        return context
    state = host.state
    context = replace(context, round=state.number, played=state.played, cards=partial(host.script.pointed_at, state))
    return context if isinstance(asked, Aside) else replace(context, due=host.question, past=tuple(recent(host)))
