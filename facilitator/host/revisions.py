"""Undo and redo."""

from dataclasses import replace
from itertools import pairwise
from typing import Any

from facilitator.host.corrections import answers_since
from facilitator.host.dialogue import leave, proceed, tell
from facilitator.host.game_host import G, GameHost, Revision
from facilitator.host.host import Next, Proposal, Stakes, after
from facilitator.host.modes import Aside
from facilitator.host.outputs import Answered
from facilitator.host.rewriting import become, retract
from facilitator.language.phrasing import listed
from facilitator.rules.ledger import Retraction
from facilitator.understanding.intents import Request


def undoing(host: GameHost[Any]) -> str:
    """What one undo would take back, if anything."""
    if isinstance(host.mode, Aside):
        return host.wording.text("what_question")
    correction = _last_correction(host)
    return correction.what if correction else listed(_named(host, host.ledger.last_answers(1)))


def redoing(host: GameHost[Any], count: int | None = None) -> list[Revision]:
    """What a redo would put back, the first first. With no count, all that the last undo took."""
    found: list[Revision] = []
    for undone in reversed(host.undone):
        enough = len(found) == count if count else undone.batch != host.undone[-1].batch
        if enough or not undone.leads_to(found[-1].before if found else host.ledger):
            break
        found.append(undone)
    return found


def undo(host: G, request: Request) -> Next[G] | Proposal[G]:
    say, ledger = host.wording, host.ledger
    count = request.number or (request.player and answers_since(host, request.player)) or 1
    noted = Answered(host.question.fields if host.question else {}, f"{host.wake} undo" + f" {count}" * (count > 1))
    if isinstance(host.mode, Aside):
        # What is being confirmed or asked after is not in the game yet, so dropping it is the undo.
        return tell(leave(host), noted, say("never_mind"))
    if count == 1 and (correction := _last_correction(host)):
        action = after(noted, _uncorrect(host, correction))
        return Proposal(action, Stakes.MOVE, say.text("ask_undo", what=correction.what))
    if not (places := ledger.last_answers(count)):
        return tell(host, say("nothing_to_undo"))
    then = ledger.states[places[-1]]
    reopens = then.mid_round and (then.number, True) != (host.state.number, host.state.mid_round)
    # More than there is to take back was probably no count at all.
    stakes = Stakes.GRAVE if count > len(places) > 1 else Stakes.WEIGHTY if places[1:] or reopens else Stakes.MOVE
    what = listed(_named(host, places)) if len(places) <= 4 else say.text("what_answers", count=len(places))
    return Proposal(after(noted, _take_back(host, places)), stakes, say.text("ask_undo", what=what))


def redo(host: G, request: Request) -> Next[G] | Proposal[G]:
    if not (found := redoing(host, request.number)):
        return tell(host, host.wording("nothing_to_redo"))
    what = listed(undone.what for undone in reversed(found))
    return Proposal(_put_back(host, found, what), Stakes.MOVE, host.wording.text("ask_redo", what=what))


def _take_back(host: G, places: list[int]) -> Next[G]:
    before, taken = host.ledger, _named(host, places)
    # One at a time, so that "redo one" can put back less than was taken.
    steps = pairwise([before, *(before.after(Retraction(place)) for place in places)])
    undone = (Revision(*pair, what, host.rewrites) for pair, what in zip(steps, taken, strict=True))
    host = replace(host, undone=(*host.undone, *undone))
    host = yield from retract(host, places[-1], host.wording("undone", what=listed(taken)))
    return (yield from proceed(host, full=True))


def _uncorrect(host: G, correction: Revision) -> Next[G]:
    undone = Revision(host.ledger, correction.before, correction.what, host.rewrites)
    host = replace(host, corrected=host.corrected[:-1], undone=(*host.undone, undone))
    host = yield from become(host, correction.before, host.wording("undone", what=correction.what))
    return (yield from proceed(host, full=True))


def _put_back(host: G, found: list[Revision], what: str) -> Next[G]:
    played, host = host.state.played, replace(host, undone=host.undone[: -len(found)])
    host = yield from become(host, found[-1].before, host.wording("redone", what=what))
    if host.state.played != played:
        yield from host.script.cards_in_play(host.state, host.wording)
    return (yield from proceed(host, full=True))


def _last_correction(host: GameHost[Any]) -> Revision | None:
    return host.corrected[-1] if host.corrected and host.corrected[-1].leads_to(host.ledger) else None


def _named(host: GameHost[Any], places: list[int]) -> list[str]:
    return [host.script.taken_back(host.ledger.entries[place].facts[0], host.wording) for place in places]
