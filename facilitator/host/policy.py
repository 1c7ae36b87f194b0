"""What needs a yes. Every answer, correction and command is carried out through here."""

from facilitator.host.dialogue import digress, tell
from facilitator.host.host import H, Next, Proposal, Stakes
from facilitator.host.modes import Clarifying, Confirming
from facilitator.understanding.assent import CARRY_ON
from facilitator.understanding.intents import Intent, Request, Sureness
from facilitator.understanding.questions import Question, YesNoQuestion

_ENOUGH = {
    Stakes.NONE: Sureness.DOUBTFUL,
    Stakes.MOVE: Sureness.UNDERSTOOD,
    Stakes.WEIGHTY: Sureness.DOCUMENTED,
    Stakes.GRAVE: Sureness.AGREED,
}


def needs_a_yes(intent: Intent, stakes: Stakes) -> bool:
    return intent.sureness < _ENOUGH[stakes]


def carry_out(host: H, intent: Intent, proposal: Proposal[H]) -> Next[H]:
    """On a yes the intent is proposed afresh, so nothing is held but the intent itself."""
    if not needs_a_yes(intent, proposal.stakes):
        return proposal.action
    check = proposal.check
    question = check if isinstance(check, YesNoQuestion) else YesNoQuestion(check, decline=CARRY_ON)
    return digress(host, Confirming(question=question, yes=intent.but(sureness=Sureness.AGREED)))


def obey(host: H, request: Request) -> Next[H]:
    if not (effect := host.effects.get(request.command)):
        return tell(host, host.wording("not_now"))
    outcome = effect(host, request)
    return carry_out(host, request, outcome) if isinstance(outcome, Proposal) else outcome


def clarify(host: H, request: Request, slot: str, question: Question) -> Next[H]:
    return digress(host, Clarifying(question=question, request=request, slot=slot))
