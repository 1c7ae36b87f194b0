"""Grumpy Old Men, as the catalogue lists it."""

from facilitator.games.grumpy.character import CURMUDGEON
from facilitator.games.grumpy.commands import COMMANDS
from facilitator.games.grumpy.decks import STATEMENTS
from facilitator.games.grumpy.queries import EFFECTS
from facilitator.games.grumpy.questions import TokenQuestion, VoteQuestion
from facilitator.games.grumpy.rules import LETTERS, RULES
from facilitator.games.grumpy.script import GrumpyScript
from facilitator.host.definition import Game
from facilitator.room.tape.recording.kinds import QuestionKinds
from facilitator.rules.options import SHORTER_GAME

GRUMPY = Game(
    "grumpy",
    ("Grumpy Old Men", "grumpy", "old men", "old man", "voting"),
    RULES,
    GrumpyScript,
    decks=(STATEMENTS,),
    needs=lambda plan: {STATEMENTS: len(plan.schedule()) * len(LETTERS)},
    options=(SHORTER_GAME,),
    commands=COMMANDS,
    effects=EFFECTS,
    package="facilitator.games.grumpy",
    character=CURMUDGEON,
    samples=lambda players: (
        VoteQuestion(player=players[0], names=players, pending=players),
        TokenQuestion(player=players[0], names=players, pending=players[:1]),
    ),
    phones_suffice=True,
    recorded=QuestionKinds(collective=("vote",)),
    printing="facilitator.games.grumpy.printing",
)
