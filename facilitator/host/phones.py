"""Phones at the table: inviting them, passing a name from one to another, and the secrets that they lay."""

from dataclasses import replace

from facilitator.host.dialogue import digress, proceed, tell
from facilitator.host.game_host import GameHost, commit
from facilitator.host.host import Effect, H, Next, Proposal, Stakes, then
from facilitator.host.modes import Asking, Confirming
from facilitator.host.outputs import Share
from facilitator.rules.shape import Laid
from facilitator.understanding.intents import Request
from facilitator.understanding.questions import YesNoQuestion
from facilitator.views.events import PhoneRuling


def lay(host: H, laid: Laid) -> Next[H]:
    if isinstance(host, GameHost):
        host = yield from commit(replace(host, undone=()), [laid], undoable=False)
    return (yield from follow(host))


def follow(host: H) -> Next[H]:
    """Go on if phones have answered the open question. If not, it is brought up to date without a word."""
    if host.phones_answer and (type(host.mode) is Asking or host.checked):
        return proceed(host)
    if type(host.mode) is Asking and (due := host.due()) and due != host.mode.question:
        return then(replace(host, mode=replace(host.mode, question=due, quiet=0)), host.tableau())
    return then(host)


def _invite(host: H, _: Request) -> Proposal[H]:
    """It opens the board to the network. That is weighty, unless the set-up has just offered it."""
    say, offered = host.wording, not host.names
    sharing = tell(host, Share(say("scan_code"), say("no_network")))
    return Proposal(sharing, Stakes.MOVE if offered else Stakes.WEIGHTY, say.text("ask_phones"))


def _claimed(host: H, request: Request) -> Next[H]:
    """A name holds secrets, so it goes to another phone only if the table says so."""
    player = request.player or ""
    question = YesNoQuestion(host.wording.text("ask_phone", player=player))
    refused = PhoneRuling(player, granted=False)
    return digress(host, Confirming(question=question, yes=Request("hand over", player), closing=(refused,)))


def _hand_over(host: H, request: Request) -> Next[H]:
    player = request.player or ""
    return tell(host, PhoneRuling(player, granted=True), host.wording("phone_granted", player=player))


EFFECTS: dict[str, Effect] = {"phones": _invite, "phone claimed": _claimed, "hand over": _hand_over}
