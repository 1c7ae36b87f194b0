"""All that there is to a game, as the rest of the program reaches it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from facilitator.cards.deck import Deck
from facilitator.host.character.definition import Character
from facilitator.host.game_host import GameHost
from facilitator.host.host import Effect
from facilitator.host.referee import Referee
from facilitator.host.script import Script
from facilitator.host.wording import Wording
from facilitator.room.tape.recording.kinds import QuestionKinds
from facilitator.rules.options import Option
from facilitator.rules.plan import Plan
from facilitator.rules.shape import Rules
from facilitator.understanding.context import Command, Shout
from facilitator.understanding.questions import Question


@dataclass(frozen=True)
class Game:
    name: str
    """As the command line and saves spell it."""
    called: tuple[str, ...]
    """What people say when they choose it, its proper name first."""
    rules: Rules[Any]
    script: type[Script[Any]]
    """Its questions, its lines and what the board shows."""
    decks: tuple[Deck, ...] = ()
    needs: Callable[[Plan], Mapping[Deck, int]] = lambda plan: {}
    """The fewest cards that a game can be played with."""
    host: type[GameHost[Any]] = GameHost
    referee: type[Referee] = Referee
    character: Character | None = None
    commands: tuple[Command, ...] = ()
    """The words for its own."""
    effects: Mapping[str, Effect] = field(default_factory=dict)
    """What they do, and any shared command that it does in its own way."""
    package: str = ""
    """Where its examples, its page of answers, the layer trained on them and its referee's networks lie."""
    shouts: tuple[Shout, ...] = ()
    options: tuple[Option, ...] = ()
    samples: Callable[[tuple[str, ...]], Sequence[Question]] = lambda players: ()
    """Each of its own kinds of question as it would be put early in a game, for `hear`."""
    phones_suffice: bool = False
    """A table where everyone has a phone needs no other kit."""
    recorded: QuestionKinds = field(default_factory=QuestionKinds)
    """What the replay of a recording needs to know of its questions."""
    printing: str = ""
    """The module with its printed cards, as `DECKS` and `add_to`. It is named because it is slow to import."""

    def wording(self, wake: str = "") -> Wording:
        return Wording(wake, own=self.script.lines)
