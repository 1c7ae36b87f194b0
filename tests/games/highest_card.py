"""A whole third game, kept out of the package: everyone draws a boast and rates it, and the highest rating wins."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from facilitator.cards.deck import Deck
from facilitator.host.commands import saying
from facilitator.host.definition import Game
from facilitator.host.script import Script
from facilitator.language.amounts import read_number
from facilitator.language.words import tokens
from facilitator.rules import shape
from facilitator.rules.names import Player
from facilitator.rules.options import Option
from facilitator.rules.plan import Plan
from facilitator.rules.table import TooFew, changeable
from facilitator.speaking.speech import Line
from facilitator.understanding.context import Command
from facilitator.understanding.questions import Question
from facilitator.views import events

BOASTS = Deck("boasts", folder=Path(__file__).with_name("highest_card_decks"))


@dataclass(frozen=True)
class BoastPlan(Plan):
    top: int = 5


@dataclass(frozen=True, kw_only=True)
class Boasting(shape.GameState):
    ratings: Mapping[Player, int] = field(default_factory=dict)


@dataclass(frozen=True)
class AskRating(shape.Step):
    player: str


@dataclass(frozen=True)
class Rated(shape.Fact):
    player: Player
    stars: int


def next_step(state):
    if state.winners:
        return shape.Over()
    if state.played_out:
        return shape.Finish()
    if state.too_few:
        return TooFew()
    if not state.played:
        return shape.Draw(BOASTS)
    return next((AskRating(player) for player in state.present if player not in state.ratings), shape.Finish())


def decide(state, move):
    match next_step(state), move:
        case (shape.Draw(), shape.Drawn()):
            return [move]
        case AskRating(), Rated(stars=stars):
            return [move] if stars <= state.plan.top else shape.Refusal("too_many_stars")
        case shape.Finish(), shape.Proceed():
            return [shape.Ended(shape.leaders(state.ratings or dict.fromkeys(state.players, 0)))]
    return shape.OUT_OF_TURN


def apply(state, fact):
    match fact:
        case shape.Drawn(deck, card):
            return replace(state, played=((deck, card),))
        case Rated(player, stars):
            return replace(state, ratings={**state.ratings, player: stars})
    return replace(state, winners=fact.winners)


class StarsQuestion(Question):
    kind = "stars"

    def parse(self, text, speaker):
        return read_number(tokens(text))


class BoastScript(Script):
    lines = {  # noqa: RUF012
        "name": "Highest Card",
        "title": "Highest Card",
        "in_brief": "In Highest Card you rate a boast.",
        "welcome": "Time to boast.",
        "need": "You need nothing.",
        "ask_stars": "{player}, how many stars?",
        "easier_stars": "Say a number.",
        "too_many_stars": "That's too many.",
        "cheer": "Hooray!",
    }

    def question(self, state, step, say):
        if isinstance(step, AskRating):
            stars = tuple(range(state.plan.top + 1))
            return StarsQuestion(say.text("ask_stars", player=step.player), player=step.player, choices=stars)
        return super().question(state, step, say)

    def moves(self, state, step, answer):
        return [Rated(step.player, answer)] if isinstance(step, AskRating) else super().moves(state, step, answer)

    def narrate(self, fact, before, after, say):
        if isinstance(fact, shape.Drawn):
            yield Line(fact.card.text)
        if after.winners:
            yield from self.ending(after, say)

    def tableau(self, state, say):
        return events.Tableau(
            game=say.text("title"),
            seats=tuple(events.Seat(name, score, state.identity(name)) for name, score in self.scores(state).items()),
            unit=events.Unit("Points", word="point"),
            cards=tuple(events.Card(card.text, "A") for _, card in state.played),
            winners=state.winners,
        )

    def scores(self, state):
        return {player: state.ratings.get(player, 0) for player in state.players}

    def standings(self, state, say):
        yield Line(say.standings(self.scores(state)))

    def rules(self, state, say):
        yield say("in_brief")

    def cards_in_play(self, state, say):
        return (Line(card.text) for _, card in state.played)

    result = standings


HIGHEST_CARD = Game(
    "highest-card",
    ("highest card",),
    changeable(
        shape.Rules(BoastPlan, lambda plan: Boasting(plan=plan), next_step, decide, apply, (*shape.COMMON_FACTS, Rated))
    ),
    BoastScript,
    decks=(BOASTS,),
    commands=(Command("cheer", "(give us a )?cheer"),),
    effects={"cheer": saying("cheer")},
    options=(Option("--top", "top", "N", int, "the most stars"),),
)
