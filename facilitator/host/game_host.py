"""Hosting a game: ask what its rules say is due, and commit the answer."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, Self, TypeVar

from facilitator.host import modes
from facilitator.host.dialogue import after_a_miss, proceed, refuse
from facilitator.host.host import Host, Next, Proposal, Stakes, after, then
from facilitator.host.inputs import Equipment
from facilitator.host.offers import Offer
from facilitator.host.policy import carry_out, obey
from facilitator.host.script import Outcome, Script
from facilitator.host.wording import Wording
from facilitator.language.amounts import spoken
from facilitator.language.phrasing import counted, roughly
from facilitator.rules.ledger import Ledger
from facilitator.rules.shape import Finish, Move, Over, Refusal, State
from facilitator.rules.table import TooFew
from facilitator.understanding.intents import Answer, Request, Sureness
from facilitator.understanding.questions import Question
from facilitator.understanding.topics import Terms
from facilitator.views.events import Finished, Round, Tableau

G = TypeVar("G", bound="GameHost[Any]")


@dataclass(frozen=True)
class Revision:
    """An undo or a correction, which can be reversed until another answer is given."""

    before: Ledger[Any]
    after: Ledger[Any]
    what: str
    batch: int = 0
    """The same for all that one undo took."""

    def leads_to(self, ledger: Ledger[Any]) -> bool:
        return ledger.answers == self.after.answers and ledger.entries[: len(self.after.entries)] == self.after.entries


@dataclass(frozen=True, kw_only=True)
class GameHost(Host, Generic[State]):
    script: Script[State]
    ledger: Ledger[State]
    practice: int = 0
    """How often this table has played the game tonight."""
    undone: tuple[Revision, ...] = ()
    corrected: tuple[Revision, ...] = ()
    """Neither is saved, so a resumed game has nothing to redo."""
    rewrites: int = 0
    """How often the ledger has been changed other than by adding to it."""

    @property
    def state(self) -> State:
        return self.ledger.state

    @property
    def names(self) -> tuple[str, ...]:
        return self.state.players

    @property
    def sounds(self) -> Mapping[str, str]:
        return self.state.plan.sounds

    @property
    def phones_answer(self) -> bool:
        # After an undo the same answer still lies there, and must not be taken again at once.
        undone = self.undone and self.undone[-1].leads_to(self.ledger)
        moves = () if self.paused or undone else self.script.turned_over(self.state, self.ledger.step)
        return bool(moves) and all(map(self.allows, moves))

    @property
    def wording(self) -> Wording:
        return Wording(self.wake, self.ledger.answers, self.script.lines, self.practice)

    def tableau(self) -> Tableau:
        return self.script.tableau(self.state, self.wording)

    def offers(self) -> Iterable[Offer]:
        return self.script.offers(self.state, self.wording)

    def terms(self) -> Terms:
        plan, schedule = self.state.plan, self.state.schedule
        facts, settings = self.script.terms(self.state)
        facts |= {f"round {self.state.number or schedule[0]}", f"{plan.cards} cards"}
        rounds = {"rounds": counted(len(schedule), "round"), "last_round": spoken(schedule[-1])}
        settings = {**settings, **rounds, "minutes": roughly(plan.minutes())}
        return facts | ({"recording"} if self.script.equipment.recording else set()), settings

    def equipped(self, equipment: Equipment) -> Self:
        return replace(self, script=replace(self.script, equipment=equipment))

    def allows(self, move: Move) -> bool:
        return not isinstance(self.ledger.rules.decide(self.state, move), Refusal)

    def greet(self) -> Next[Self]:
        state, say = self.state, self.wording
        yield from (self.tableau(), say("welcome_back" if self.ledger.entries else "welcome"))
        if state.winners:
            yield from self.script.ending(state, say)
        elif self.ledger.entries:
            yield from (Round(state.number), say("where_we_were", number=state.number)) if state.number else ()
            yield from self.script.cards_in_play(state, say)
        return self

    def catch_up(self) -> Next[Self]:
        host = yield from commit(self, [], undoable=False)
        while host.phones_answer:
            host = yield from commit(host, host.script.turned_over(host.state, host.ledger.step))
        if not isinstance(host.ledger.step, Over):
            return host
        yield from (host.tableau(), Finished(host.state.winners, host.script.scores(host.state)))
        return replace(host, mode=modes.Over())

    def due(self) -> Question | None:
        step, say = self.ledger.step, self.wording
        question = self.script.question(self.state, step, say)
        if question and isinstance(step, Finish) and (place := self.ledger.last()) is not None:
            what = self.script.taken_back(self.ledger.entries[place].facts[0], say)
            return replace(question, full=say.text("ask_final_full", what=what))
        return question

    def take(self, answer: Any) -> Proposal[Self]:
        step, question, say = self.ledger.step, self.due(), self.wording
        if isinstance(step, Finish) and not answer:
            return Proposal(obey(self, Request("undo", sureness=Sureness.AGREED)))
        if isinstance(step, TooFew) and not answer:
            return Proposal(then(replace(self, mode=modes.Paused(for_players=True)), say("waiting_for_players")))
        if question and not question.together and len(question.by_player(answer)) > 1:
            return Proposal(_take_each(self, answer))
        outcome, warning = _tried(self, answer)
        if isinstance(outcome, Outcome):
            return Proposal(_go_on(self, outcome), Stakes.GRAVE if warning else Stakes.MOVE, warning)
        reason = say(outcome.reason, **outcome.details)
        if outcome.remedy:
            return Proposal(attempt(self, outcome.remedy), Stakes.GRAVE, reason.text)
        return Proposal(after(reason, after_a_miss(self, self.asked) if self.asked else then(self)))


def commit(host: G, moves: Sequence[Move], *, undoable: bool = True) -> Next[G]:
    """For moves that the rules are known to allow, or that are no loss if they do not."""
    outcome = host.script.play(host.ledger, moves, host.wording, undoable)
    return then(host) if isinstance(outcome, Refusal) else _booked(host, outcome)


def attempt(host: G, *moves: Move) -> Next[G]:
    """Make a move that no question asked for, or say why not, and go on."""
    outcome = host.script.play(host.ledger, moves, host.wording)
    return refuse(host, outcome) if isinstance(outcome, Refusal) else _go_on(host, outcome)


def _booked(host: G, outcome: Outcome[Any]) -> Next[G]:
    return then(replace(host, ledger=outcome.ledger), *outcome.outputs)


def _go_on(host: G, outcome: Outcome[Any]) -> Next[G]:
    host = yield from _booked(replace(host, misses=(None, 0)), outcome)
    return (yield from proceed(host))


def _tried(host: GameHost[Any], answer: Any) -> tuple[Outcome[Any] | Refusal, str]:
    """What would come of an answer, and any warning that it needs first."""
    script, step, say = host.script, host.ledger.step, host.wording
    moves = script.moves(host.state, step, answer)
    outcome = moves if isinstance(moves, Refusal) else script.play(host.ledger, moves, say)
    return outcome, script.warning(host.state, step, answer, say)


def _take_each(host: G, answers: Mapping[str, Any]) -> Next[G]:
    """All that can be taken as they stand are, and then the first of the rest is taken up with the table."""
    snags = []
    for player, value in answers.items():
        outcome, warning = _tried(host, {player: value})
        if isinstance(outcome, Refusal) or warning:
            snags.append({player: value})
        else:
            host = yield from _booked(host, outcome)
    if not (snags and (question := host.due())):
        return (yield from proceed(host))
    host = replace(host, mode=modes.Asking(question=question))
    return (yield from carry_out(host, Answer(snags[0]), host.take(snags[0])))
