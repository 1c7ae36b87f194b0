"""The improv game, as the catalogue lists it."""

from collections.abc import Mapping, Sequence

from facilitator.cards.deck import Deck
from facilitator.games.improv import decks, questions
from facilitator.games.improv.character import COMPERE
from facilitator.games.improv.commands import COMMANDS
from facilitator.games.improv.host.commands import EFFECTS
from facilitator.games.improv.host.host import ImprovHost
from facilitator.games.improv.referee.referee import ImprovReferee
from facilitator.games.improv.rules.plan import OPTIONS
from facilitator.games.improv.rules.play import RULES
from facilitator.games.improv.rules.state import HAND, STARTING_MONEY
from facilitator.games.improv.script import ImprovScript
from facilitator.games.improv.shouts import monkey_wrench
from facilitator.games.improv.thumbs import ThumbsQuestion
from facilitator.host.definition import Game
from facilitator.room.tape.recording.kinds import QuestionKinds
from facilitator.rules.plan import Plan
from facilitator.understanding.questions import Question


def _needs(plan: Plan) -> Mapping[Deck, int]:
    players = len(plan.players)
    return {decks.NOUNS: HAND * players, decks.LEAD_INS: players - 1, decks.WRENCHES: players}


def _samples(players: tuple[str, ...]) -> Sequence[Question]:
    plain = (
        questions.VoiceQuestion, questions.YoungestQuestion, questions.FloorQuestion, questions.ThrowerQuestion,
        questions.StyleQuestion, questions.PropQuestion,
    )  # fmt: skip
    return (
        *(kind(player=players[0], names=players) for kind in plain),
        questions.WagerQuestion(player=players[0], names=players, max=STARTING_MONEY),
        ThumbsQuestion(player=players[0], names=players, voters=players[1:], max=len(players) - 1),
    )


IMPROV = Game(
    "improv",
    ("Improv", "improvisation"),
    RULES,
    ImprovScript,
    decks=(decks.NOUNS, decks.LEAD_INS, decks.WRENCHES, decks.STYLES),
    needs=_needs,
    host=ImprovHost,
    referee=ImprovReferee,
    character=COMPERE,
    commands=COMMANDS,
    effects=EFFECTS,
    package="facilitator.games.improv",
    shouts=(monkey_wrench(),),
    options=OPTIONS,
    samples=_samples,
    recorded=QuestionKinds(
        ("floor", "thrower", "noun"), verdict="floor", routine={"voice": "skip", "style": "you pick"}
    ),
    printing="facilitator.games.improv.printing",
)
