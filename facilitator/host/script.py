"""How a game is put into words. It is pure, so a move can be tried to see what would be said."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic

from facilitator.host import announcements
from facilitator.host.character import finale
from facilitator.host.dealer import Dealer
from facilitator.host.inputs import Equipment
from facilitator.host.offers import Offer
from facilitator.host.outputs import Finale, Narrated, Output
from facilitator.host.wording import Wording
from facilitator.language.grammar import Parsed
from facilitator.lines.conversation import Lines
from facilitator.rules.ledger import Entry, Ledger
from facilitator.rules.shape import (
    BeginRound,
    Discarded,
    Draw,
    Drawn,
    Fact,
    Finish,
    GetReady,
    Move,
    Proceed,
    Readied,
    Refusal,
    State,
    Step,
)
from facilitator.rules.table import FinishCalled, TableChange, TooFew
from facilitator.speaking.speech import Line
from facilitator.understanding.mentions import Mention
from facilitator.understanding.owners import UNSAID
from facilitator.understanding.questions import Question, YesNoQuestion
from facilitator.understanding.topics import Terms
from facilitator.views.events import Scores, Tableau


@dataclass(frozen=True)
class Outcome(Generic[State]):
    ledger: Ledger[State]
    outputs: Sequence[Output]


@dataclass(frozen=True)
class Script(ABC, Generic[State]):
    lines: ClassVar[Lines]

    dealer: Dealer
    teach: bool = False
    equipment: Equipment = Equipment(screen=False, microphone=None)  # noqa: RUF009, since it is frozen

    @abstractmethod
    def narrate(self, fact: Fact, before: State, after: State, say: Wording) -> Iterator[Output]: ...

    @abstractmethod
    def tableau(self, state: State, say: Wording) -> Tableau: ...

    @abstractmethod
    def scores(self, state: State) -> Mapping[str, int]: ...

    @abstractmethod
    def standings(self, state: State, say: Wording) -> Iterator[Line]: ...

    @abstractmethod
    def rules(self, state: State, say: Wording) -> Iterator[Line]: ...

    @abstractmethod
    def cards_in_play(self, state: State, say: Wording) -> Iterator[Line]: ...

    def afterword(self, fact: Fact, before: State, after: State, say: Wording) -> Iterator[Line]:
        """Housekeeping, which must not come between a fact and a remark on it."""
        return iter(())

    def result(self, state: State, say: Wording) -> Iterator[Line]:
        """Whatever comes before the totals."""
        return iter(())

    def totals(self, state: State) -> Mapping[str, int]:
        """The scores that decided the game, if any did."""
        return self.scores(state)

    def settled(self, state: State) -> Collection[str]:
        """Whose totals are final. Whoever answers last is left out, since the awards follow that answer."""
        return ()

    def early_totals(self, before: State, after: State, say: Wording) -> Iterator[Line]:
        """A large table hears each total as it is settled, or the finale would be one long list."""
        if len(after.players) > finale.MOST_IN_A_BREATH:
            for player in self.settled(after):
                if player not in self.settled(before):
                    yield say("ends_on", player=player, score=self.scores(after)[player])

    @classmethod
    def kit(cls, plan: Any, say: Wording) -> tuple[str, str]:
        """What to fetch, and how a table makes its own cards ready."""
        return say.text("need"), say.text("need_table")

    def automatic(self, state: State, step: Step) -> Move | None:
        """The move for a step that needs nobody's answer."""
        match step:
            case BeginRound():
                return Proceed()
            case Draw(deck) if state.plan.cards == "app":
                return Drawn(deck, self.dealer.top(state, deck)[0])
        return None

    def turned_over(self, state: State, step: Step) -> Sequence[Move]:
        """The answer that lies face down on phones, if it is all there. It is undone like any other answer."""
        return ()

    def question(self, state: State, step: Step, say: Wording) -> Question | None:
        match step:
            case Draw():
                return self.dealer.question(state, step, say)
            case Finish():
                return YesNoQuestion(say.text("ask_final"))
            case TooFew():
                return announcements.offer_to_finish(state, say)
        return None

    def moves(self, state: State, step: Step, answer: Any) -> Sequence[Move] | Refusal:
        """What an answer to the step's question proposes."""
        if isinstance(step, Draw):
            card = self.dealer.named(state, step.deck, answer)
            return card if isinstance(card, Refusal) else [Drawn(step.deck, card)]
        if isinstance(step, TooFew):
            return [FinishCalled()]
        return [Readied() if isinstance(step, GetReady) else Proceed()]

    def offers(self, state: State, say: Wording) -> Iterator[Offer]:
        """The game's own buttons on the board, beyond the answers to its questions."""
        return iter(())

    def warning(self, state: State, step: Step, answer: Any, say: Wording) -> str:
        """A yes/no question for an answer too weighty to take as it is."""
        return ""

    def taken_back(self, fact: Fact, say: Wording) -> str:
        if isinstance(fact, TableChange):
            return announcements.named(fact, say)
        keys: dict[type[Fact], str] = {Readied: "what_ready", Drawn: "what_card", Discarded: "what_new_card"}
        return say.text(keys.get(type(fact), "what_answer"))

    def putting_back(self, before: State, after: State, say: Wording) -> Iterator[Line]:
        """What the table must move, now that the game has been taken back."""
        return iter(())

    def reopening(self, fact: Fact) -> Sequence[Move]:
        """What leaves the matter open again, once this fact has been taken back."""
        return ()

    def terms(self, state: State) -> Terms:
        """The game's own, for its page of answers."""
        return set(), {}

    def up_next(self, state: State, turn: str | None, *, after: bool) -> str | None:
        """Whose turn it is, or with `after`, who may be next."""
        return turn

    def pointed_at(self, state: State, sentence: Parsed) -> Iterable[Mention]:
        """The cards on the table that these words point at, in a game where they lie side by side."""
        return ()

    def answers_in(self, fact: Fact) -> Mapping[str, Any]:
        """By player, the answers that this fact records, so that one can be corrected and the rest given again."""
        return {UNSAID: fact.card.number or fact.card.text} if isinstance(fact, Drawn) else {}

    def ending(self, state: State, say: Wording) -> Iterator[Output]:
        yield from self.result(state, say)
        yield Finale(self.totals(state), state.winners, self.tableau(state, say))

    def play(
        self, ledger: Ledger[State], moves: Sequence[Move], say: Wording, undoable: bool = True
    ) -> Outcome[State] | Refusal:
        """These moves and all that follows from them unasked, as one entry."""
        rules, state = ledger.rules, ledger.state
        facts: list[Fact] = []
        outputs: list[Output] = []
        pending = list(moves)
        while move := pending.pop(0) if pending else self.automatic(state, rules.next_step(state)):
            decided = rules.decide(state, move)
            if isinstance(decided, Refusal):
                return decided
            for fact in decided:
                before, state = state, rules.apply(state, fact)
                facts.append(fact)
                if not state.winners:  # The ending shows them in its own time.
                    outputs.append(self.tableau(state, say))
                if self.scores(state) != self.scores(before):
                    outputs.append(Scores(self.scores(state)))
                if isinstance(fact, TableChange):
                    outputs += announcements.announce(fact, state, say)
                outputs += self.narrate(fact, before, state, say)
                outputs.append(Narrated(ledger, tuple(facts), state))
                outputs += self.afterword(fact, before, state, say)
        if not facts:
            return Outcome(ledger, [])
        return Outcome(ledger.after(Entry(tuple(facts), undoable)), outputs)
