"""All that understanding is told of the moment, and how a command is put into words."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from facilitator.cards.deck import Card
from facilitator.language.grammar import Parsed
from facilitator.rules.regulars import Regulars
from facilitator.understanding.attention import Attention
from facilitator.understanding.intents import Request
from facilitator.understanding.meaning import Meanings
from facilitator.understanding.mentions import Mention
from facilitator.understanding.outline import Outline
from facilitator.understanding.questions import Question
from facilitator.understanding.topics import Topic


@dataclass(frozen=True, eq=False)
class Command:
    """Each pattern is over the words of an `Outline`, one alternative a line. Other wordings go by examples."""

    name: str
    phrases: str = ""
    """Set phrases, which are known even when the storyteller talks on."""
    slots: Callable[[Request, Outline, "Context"], Request | None] = lambda request, said, context: request
    """Fills in what it needs beyond the first player and the cards that are named. None if the words lack that."""
    documented: str = ""
    """The manual's words for it, which need no yes, if they are not its `phrases`."""
    prompted: bool = False
    """The recogniser is told to expect its name."""
    open_ended: bool = False
    """More may follow its name, so a short pause does not end it."""
    informs: bool = False
    """It only tells the table something, so it can be understood more freely."""
    asks: bool = False
    """Put as a question, it needs no wake word outside a scene."""
    combines: bool = False
    """One breath may hold two such: "Di is off and Ed is joining"."""


def query(name: str, **more: Any) -> Command:
    return Command(name, informs=True, asks=True, **more)


@dataclass(frozen=True)
class Shout:
    """A command that needs no wake word, and may say whom it is from."""

    name: str
    length_at: Callable[[Sequence[str], int], int]
    """How many words from this place on are the shout."""
    meant: Callable[[Sequence[str], Sequence[str]], bool]
    """From the words of its clause before and after it, whether it is shouted and not just spoken of."""
    leading: frozenset[str] = frozenset()
    cards: Callable[[str], tuple[int | str, ...]] = lambda rest: ()
    """Any card that the words after it name."""


@dataclass(frozen=True)
class Learnt:
    """What has been trained or written for one game, or for the set-up."""

    addressing: Meanings
    """Whom an utterance is for."""
    requests: Meanings
    """Which command or topic it is."""
    topics: Mapping[str, Topic]


@dataclass(frozen=True)
class PastAnswer:
    place: int
    """In the ledger."""
    question: Question
    values: Mapping[str, Any]
    """By player."""
    round: int
    newest: bool
    """Nothing has been answered since."""
    bygone: bool
    """Its round is over, and the table has gone on to something else."""


@dataclass(frozen=True)
class Context:
    wake: str
    commands: tuple[Command, ...] = ()
    """Every game's, so that one can be known and said not to apply."""
    usable: Collection[str] = ()
    """The names of those that do apply."""
    shouts: tuple[Shout, ...] = ()
    names: tuple[str, ...] = ()
    sounds: Mapping[str, str] = field(default_factory=dict)
    """How names are said, where a player has told the host."""
    question: Question | None = None
    """The one that is open to an answer."""
    checked: Question | None = None
    """Where `question` checks an answer, what that answered."""
    due: Question | None = None
    """The game's own question, unless another has come up on the way."""
    past: tuple[PastAnswer, ...] = ()
    """Those that can be corrected, newest first."""
    round: int = 0
    regulars: Regulars = Regulars()  # noqa: RUF009, since it is frozen
    played: tuple[tuple[str, Card], ...] = ()
    """The cards that this game has dealt, with their decks."""
    cards: Callable[[Parsed], Iterable[Mention]] = lambda sentence: ()
    """Finds the cards on the table, in a game where they can be pointed at."""
    learnt: Learnt | None = None
    """With none, only exact words are understood, and all are taken to be for the host."""
    attention: Attention = Attention()  # noqa: RUF009, since it is frozen
    attentive: bool = False
    """The host has just said "Yes?", so a command needs no wake word."""
    paused: bool = False
    before: str = ""
    """The word that ran into this utterance, if the pause was too short to end a sentence."""

    def command(self, name: str) -> Command:
        return next((command for command in self.commands if command.name == name), Command(name))

    @property
    def prompted(self) -> tuple[str, ...]:
        return tuple(command.name for command in self.commands if command.prompted)
