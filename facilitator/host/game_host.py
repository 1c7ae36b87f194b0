"""Hosting a game: ask what is due, commit the answer, take it back on request."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Generic

from facilitator.hearing.observations import Activity, Observation, Utterance
from facilitator.host.corrections import correct
from facilitator.host.dialogue import OpenQuestion
from facilitator.host.host import Host
from facilitator.host.offers import Offer
from facilitator.host.outputs import Output
from facilitator.host.questions import Several
from facilitator.host.revisions import Revisions
from facilitator.host.script import Script
from facilitator.host.wording import Wording
from facilitator.language.grammar import parse
from facilitator.rules.ledger import Ledger, Retraction
from facilitator.rules.shape import Fact, Finish, Move, NewCard, Over, Refusal, RoundBegan, State
from facilitator.rules.table import TooFew
from facilitator.speaking.speech import Line
from facilitator.understanding.interruptions import Command, Hearer
from facilitator.understanding.mentions import longest
from facilitator.views.events import Finished, Round, Scores, Tableau


class GameHost(Host, Generic[State]):
    def __init__(
        self, script: Script[State], ledger: Ledger[State], commands: tuple[Command, ...], *, saved: bool
    ) -> None:
        super().__init__(ledger.state.plan.wake, commands)
        self.script, self.ledger, self.saved = script, ledger, saved
        self.revisions = Revisions(self)
        self.early: dict[tuple[object, ...], Any] = {}
        """Answers given before their questions, by `Question.place`."""
        self._learnt = script.patter.tonight.practice(self.state.plan.game, self.names)

    @property
    def state(self) -> State:
        return self.ledger.state

    @property
    def names(self) -> tuple[str, ...]:
        return self.state.players

    @property
    def wording(self) -> Wording:
        return Wording(self.wake, self.ledger.answers, self.script.lines, self._learnt)

    @property
    def hearer(self) -> Hearer:
        return replace(super().hearer, lettered=partial(self.script.lettered, self.state))

    def letters(self, text: str) -> tuple[str, ...]:
        """Of the cards that these words point at. A word of a card's own text counts only where none is called."""
        cards = longest(list(self.script.lettered(self.state, parse(text))))
        return tuple(dict.fromkeys(card.value for card in [card for card in cards if not card.everyday] or cards))

    @property
    def undoing(self) -> str:
        return self.revisions.undoing

    def offers(self) -> Iterable[Offer]:
        return self.script.offers(self.state, self.wording)

    def allows(self, move: Move) -> bool:
        return not isinstance(self.ledger.rules.decide(self.state, move), Refusal)

    def tableau(self) -> Tableau:
        return self.script.patter.dress(self.script.tableau(self.state, self.wording), self.ledger)

    def observe(self, observation: Observation, *, leftover: bool = False) -> None:
        if isinstance(observation, Activity):
            self.script.patter.hear(observation, self.floor)
        super().observe(observation, leftover=leftover)

    def drain(self) -> list[Output]:
        if out := self.talk.out:
            scores = self.script.scores(self.state)
            self.talk.out = self.script.patter.season(out, self.ledger, scores, self.question, self.wording)
        return super().drain()

    def begin(self) -> None:
        resumed = bool(self.ledger.entries)
        self.talk.out.append(self.tableau())
        self.talk.say("welcome_back" if resumed else "welcome")
        if isinstance(self.ledger.step, Over):
            self.talk.out += self.script.ending(self.state, self.wording)
        elif resumed:
            rounds = [
                fact.number for entry in self.ledger.entries for fact in entry.facts if isinstance(fact, RoundBegan)
            ]
            if rounds:
                self.talk.out += [Round(rounds[-1]), self.wording("where_we_were", number=rounds[-1])]
            self.talk.out += self.script.cards_in_play(self.state, self.wording)
        self.commit([], undoable=False)
        self.proceed(full=resumed)

    def proceed(self, *, full: bool = False) -> None:
        step = self.ledger.step
        self.talk.open = None
        if isinstance(step, Over):
            self.talk.out += [self.tableau(), Finished(self.state.winners, self.script.scores(self.state))]
            self.over = True
        elif question := self.script.question(self.state, step, self.wording):
            if question.place() in self.early:
                return self._answer(None, self.early.pop(question.place()))
            if isinstance(step, Finish) and (place := self.ledger.last()) is not None:
                what = self.script.taken_back(self.ledger.entries[place].facts[0], self.wording)
                question = replace(question, full=self.wording.text("ask_final_full", what=what))
            self.talk.ask(question, lambda answer: self._answer(asked, answer), full=full)
            asked = self.talk.open
        return None

    def commit(self, moves: Sequence[Move], *, undoable: bool = True) -> Refusal | None:
        outcome = self.script.play(self.ledger, moves, self.wording, undoable)
        if isinstance(outcome, Refusal):
            return outcome
        self.ledger = outcome.ledger
        self.talk.out += outcome.outputs
        return None

    def attempt(self, *moves: Move) -> None:
        """Make a move that no question asked for, or say why not, and go on."""
        if refusal := self.commit(moves):
            self.refuse(refusal)
        else:
            self.paused = False
            self.proceed()

    def refuse(self, refusal: Refusal) -> None:
        self.talk.say(refusal.reason, **refusal.details)
        self.carry_on()

    def foresee(self) -> list[str]:
        """Try each likely answer. Every first sentence comes before any second, which has time to render."""
        question, step, say = self.question, self.ledger.step, self.wording
        due = self.script.question(self.state, step, say)
        if question is None or due is None or question.text != due.text:
            return super().foresee()
        replies = []
        for button in question.buttons:
            reading = question.read(button.words)
            moves = self.script.moves(self.state, step, reading.value) if reading else Refusal("")
            replies.append([] if isinstance(moves, Refusal) else self.rehearse(moves))
        longest = max(map(len, replies), default=0)
        lines = [reply[place] for place in range(longest) for reply in replies if place < len(reply)]
        return list(dict.fromkeys([*lines, *super().foresee()]))

    def rehearse(self, moves: Sequence[Move]) -> list[str]:
        outcome = self.script.play(self.ledger, moves, self.wording)
        if isinstance(outcome, Refusal):
            return []
        ledger = outcome.ledger
        following = self.script.question(ledger.state, ledger.step, replace(self.wording, turn=ledger.answers))
        return [line.text for line in outcome.outputs if isinstance(line, Line)] + (
            [following.text] if following else []
        )

    def in_play(self) -> Iterable[Line]:
        return () if self.talk.open and self.talk.open.aside else self.script.cards_in_play(self.state, self.wording)

    def more_help(self) -> Iterable[Line]:
        return [self.wording.explain("help_changes")]

    def rules(self) -> Iterable[Line]:
        return self.script.rules(self.state, self.wording)

    def time_left(self) -> Line:
        return self.wording("no_clock")

    def new_card(self, letter: str) -> None:
        self.attempt(NewCard(letter))

    def speaker_of(self, utterance: Utterance) -> str | None:
        """Only where that is sure."""
        return utterance.speaker if utterance.speaker in self.names else None

    def revised(self) -> None:
        """The ledger has been swapped for another, by a redo or a correction."""

    def table_changed(self) -> None:
        """For a host that keeps track of players outside the ledger."""

    def can(self, command: Command) -> bool:
        return super().can(command) or isinstance(self.script, command.on)

    def amend(self, utterance: Utterance, *, woken: bool) -> bool:
        return correct(self, utterance, woken=woken)

    def undo(self, count: int = 1) -> None:
        self.revisions.undo(count)

    def retract(self, place: int, line: Line) -> Fact:
        """Take back this entry and all after it; return the fact it began with."""
        fact, scores = self.ledger.entries[place].facts[0], self.script.scores(self.state)
        self.ledger, self.early = self.ledger.after(Retraction(place)), {}
        self.talk.out += [Retraction(place), self.tableau()]
        if self.script.scores(self.state) != scores:
            self.talk.out.append(Scores(self.script.scores(self.state)))
        self.talk.out.append(line)
        return fact

    def _answer(self, asked: OpenQuestion | None, answer: Any) -> None:
        step = self.ledger.step
        if isinstance(step, Finish) and not answer:
            return self.undo()
        if isinstance(step, TooFew) and not answer:
            self.paused = True
            return self.talk.say("waiting_for_players")
        if isinstance(answer, Several) and asked:
            if asked.question.any_order and asked.question.player not in answer:
                # One that is refused waits for its turn, when it can be talked about.
                answer = Several({p: value for p, value in answer.items() if self._ahead(Several({p: value}))})
            self.early |= {asked.question.place(player): value for player, value in answer.items()}
            if answer and asked.question.player not in answer:
                self.talk.say("kept_for_later", answers=asked.question.in_words(answer))
            return self.proceed()
        moves = self.script.moves(self.state, step, answer)
        outcome = moves if isinstance(moves, Refusal) else self.script.play(self.ledger, moves, self.wording)
        if isinstance(outcome, Refusal):
            return self._object(outcome, asked)

        def take() -> None:
            self.ledger = outcome.ledger
            self.talk.out += outcome.outputs
            self.talk.understood()
            self.proceed()

        warning = self.script.warning(self.state, step, answer, self.wording)
        return self.talk.confirm(warning, take, self.carry_on, asked) if warning else take()

    def _ahead(self, answer: Several) -> Refusal | None:
        moves = self.script.moves(self.state, self.ledger.step, answer)
        return moves if isinstance(moves, Refusal) else self.commit(moves)

    def _object(self, refusal: Refusal, asked: OpenQuestion | None) -> None:
        if remedy := refusal.remedy:
            question = self.wording.text(refusal.reason, **refusal.details)
            self.talk.confirm(question, lambda: self.attempt(remedy), self.carry_on, asked)
            return
        self.talk.say(refusal.reason, **refusal.details)
        if asked:
            self.talk.missed(asked.question)
        self.proceed(full=True)
