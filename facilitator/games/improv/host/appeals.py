"""Call-outs and challenges: the host gives its evidence, and the table decides."""

from collections.abc import Iterator
from dataclasses import replace

from facilitator.games.improv.host.host import ImprovHost, bookmark, eject
from facilitator.games.improv.rules import moves
from facilitator.games.improv.rules.appeals import OF_THE_LAST_TURN, charges, last_call
from facilitator.host.dialogue import carry_on, digress, proceed, refuse
from facilitator.host.game_host import commit
from facilitator.host.host import Next
from facilitator.host.modes import Confirming
from facilitator.host.outputs import Playback
from facilitator.host.rewriting import retract
from facilitator.language.amounts import spoken
from facilitator.language.phrasing import counted, listed
from facilitator.rules.shape import OUT_OF_TURN, Fact, Readied, Refusal
from facilitator.speaking.speech import Line
from facilitator.understanding.assent import CARRY_ON
from facilitator.understanding.intents import Request, Sureness
from facilitator.understanding.questions import YesNoQuestion
from facilitator.views.events import Round

SHORTEST_PAUSE_S = 0.5
"""Anything less is a breath."""
_UPHELD = "uphold|upheld|stands|stand|guilty|out|fair call|good call|keep it"
_OVERTURNED = "overturn|overturned|overrule|overruled|innocent|bad call|let it go|let it slide"


def call_out(host: ImprovHost, request: Request) -> Next[ImprovHost]:
    state, say, charge, last = host.state, host.wording, request.command, host.evidence.last_turn
    # An undo or a resumed game has no evidence of the last turn, but the books know whose it was.
    previous = last.player if last else state.scene and state.scene.previous
    accused = previous if charge in OF_THE_LAST_TURN else request.player or host.floor
    if not host.floor or charge not in charges(state):
        return (yield from refuse(host, Refusal("no_call_out") if host.floor else OUT_OF_TURN))
    if not (accused and state.plays(accused)):
        return (yield from refuse(host, Refusal("already_out" if accused else "no_turn_yet", {"player": accused})))
    # A shout that is the holder's own is story, and one before the clock has run is an echo of the last verdict.
    shouted = charge == "hesitation" and request.sureness < Sureness.DOCUMENTED and not request.player
    if shouted and (request.speaker == accused or (host.opening and state.full_clock - state.clock < SHORTEST_PAUSE_S)):
        return (yield from carry_on(host))
    yield from list(_measured(host, charge, accused)) or [say(f"accused_{charge}", player=accused)]
    question = YesNoQuestion(say.text("ask_uphold"), agree=_UPHELD, decline=f"{_OVERTURNED}|{CARRY_ON}")
    verdict = Confirming(question=question, yes=Request("uphold", accused), no=Request("play on"), barred=accused)
    return (yield from digress(host, verdict))


def uphold(host: ImprovHost, request: Request) -> Next[ImprovHost]:
    return (yield from eject((yield from bookmark(host)), request.player or "", "call-out"))


def challenge(host: ImprovHost, _: Request) -> Next[ImprovHost]:
    say, last, found = host.wording, host.last_words, last_call(host.ledger)
    if isinstance(found, Refusal):
        return (yield from refuse(host, found))
    yield Playback(say("challenge_words", player=last.player, words=last.text) if last else say("challenge_silence"))
    question = YesNoQuestion(say.text("ask_stands", player=found[1].player), agree=_UPHELD, decline=_OVERTURNED)
    return (yield from digress(host, Confirming(question=question, yes=Request("stands"), no=Request("overturn"))))


def overturn(host: ImprovHost, _: Request) -> Next[ImprovHost]:
    """What led on from the call goes with it, and is named. What stands alone is made again."""
    ledger, say, found = host.ledger, host.wording, last_call(host.ledger)
    if isinstance(found, Refusal):
        return (yield from refuse(host, found))
    since = list(zip(ledger.entries, ledger.states, strict=False))[found[0] + 1 :]
    host = yield from retract(host, found[0], say("overturned"))
    if host.state.number != ledger.state.number:
        yield from (Round(host.state.number), say("back_in_round", number=spoken(host.state.number)))
    lost: list[Fact] = []
    for entry, before in since:
        fact = entry.facts[0]
        if isinstance(fact, moves.Recounted):  # By as much as before, since a pot may have gone back.
            fact = replace(fact, amount=max(0, host.state.money[fact.player] + fact.amount - before.money[fact.player]))
        if fact.stands_alone and host.allows(fact):
            host = yield from commit(host, [fact])
        elif entry.undoable and not isinstance(fact, Readied | moves.Introduced):
            lost.append(fact)
    if lost:
        yield say("undone", what=listed(host.script.taken_back(fact, say) for fact in lost))
    return (yield from proceed(host, full=True))


def _measured(host: ImprovHost, charge: str, player: str) -> Iterator[Line]:
    """With no microphone, there is only whatever was typed."""
    say, evidence, hand, use = host.wording, host.evidence, host.state.round.hand(player), host.evidence.last_turn
    hears = host.script.equipment.microphone is not False and not host.deaf
    if charge == "hesitation" and hears and player == host.floor and evidence.pause >= SHORTEST_PAUSE_S:
        yield say("measured_pause", player=player, seconds=evidence.pause)
    if charge == "hesitation" and player == host.floor and evidence.fillers:
        yield say("measured_fillers", player=player, fillers=counted(evidence.fillers, "um"))
    if charge == "nouns" and host.state.counts_nouns and (hears or hand.turn):
        key = "measured_nouns" if hand.turn else "measured_no_nouns"
        yield say(key, player=player, nouns=listed(hand.turn), heard=len(hand.turn), needed=hand.needed)
    if charge == "repetition" and use and (earlier := evidence.like_it):
        yield say("measured_repetition", player=player, use=use.text, other=earlier.player, earlier=earlier.text)
    elif charge == "repetition" and hears:
        yield say("measured_no_repetition", player=player)
