"""A question to the table, with all that is needed to put it and to understand the reply."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto

from facilitator.cards.deck import Card, Deck
from facilitator.events import Button


class Kind(StrEnum):
    READY = auto()
    CONFIRM = auto()
    VOICE = auto()
    YOUNGEST = auto()
    FLOOR = auto()
    THROWER = auto()
    STYLE = auto()
    PROP = auto()
    CARD = auto()
    WAGER = auto()
    THUMBS = auto()
    VOTE = auto()
    TOKEN = auto()
    GAME = auto()
    PLAYERS = auto()
    NICKNAME = auto()
    CARDS = auto()


@dataclass(frozen=True)
class Question:
    kind: Kind
    text: str = ""
    """As it is put in the flow of the game: "Ben?"."""
    full: str = ""
    """As it is put out of the blue: "Ben, what's your vote?". Empty where `text` will do."""
    player: str | None = None
    round: int | None = None
    min: int | None = None
    max: int | None = None
    deck: Deck | None = None
    buttons: tuple[Button, ...] = ()
    """The likeliest answers."""

    names: tuple[str, ...] = ()
    """Everyone at the table, in seat order."""
    pending: tuple[str, ...] = ()
    """Who has yet to vote."""
    previous: str = ""
    """The vote before, for "same"."""
    statements: tuple[str, ...] = ()
    cards: tuple[Card, ...] = ()
    own_cards: bool = False
    """The table has been reading cards of its own, so strange words need no confirming."""
    options: Mapping[str, str] = field(default_factory=dict)
    """For a choice, the answer that each telling phrase stands for."""

    @property
    def fields(self) -> dict[str, object]:
        """As `asked` and `idle` events give it."""
        public = {name: getattr(self, name) for name in ("kind", "player", "round", "min", "max", "deck")}
        return {k: v.value if isinstance(v, Enum) else v for k, v in public.items() if v is not None}


def buttons(*words: object) -> tuple[Button, ...]:
    return tuple(Button(str(word)[:1].upper() + str(word)[1:], str(word)) for word in words)


def confirmation(text: str, player: str | None = None) -> Question:
    return Question(Kind.CONFIRM, text, player=player, buttons=buttons("yes", "no"))
