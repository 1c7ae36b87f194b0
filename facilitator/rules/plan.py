"""What a table settles before it plays. It heads the saved game."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any, ClassVar, Literal, Self

from facilitator.lines.conversation import LINES
from facilitator.plumbing.errors import BadInput
from facilitator.rules.names import Player

LONGEST_NAME = 30


@dataclass(frozen=True)
class Plan:
    """A game with options of its own adds them in a subclass."""

    fewest: ClassVar[int] = 2
    most: ClassVar[int] = 8
    quorum: ClassVar[int] = 3
    """The fewest who can go on with a game that has begun."""
    formerly: ClassVar[Mapping[str, Any]] = {}
    """What a stored plan meant by leaving out a field that has been added since, where that is not the default."""

    game: str
    players: tuple[Player, ...]
    """Clockwise."""
    ages: Mapping[Player, int] = field(default_factory=dict)
    cards: Literal["app", "table"] = "app"
    decks: str | None = None
    wake: str = "Referee"
    teach: bool = False
    easy: bool = False
    """Only cards that a child or a learner of English knows."""
    voices: bool = True
    """Whether there is a microphone to learn voices with."""
    sounds: Mapping[Player, str] = field(default_factory=dict)
    """Names spelt as they are said, for those that the spelling misleads about."""

    def __post_init__(self) -> None:
        self.check_count(len(self.players))
        check_names(self.players)
        self.check_seated((*self.ages, *self.sounds))
        check_names(tuple(self.sounds.values()))
        if folded(self.wake) in map(folded, self.players):
            raise BadInput(f"{self.wake!r} is both a player and the wake word; choose another with --wake")

    @classmethod
    def check_count(cls, count: int) -> None:
        if not cls.fewest <= count <= cls.most:
            raise BadInput(str(LINES["player_count"]).format(fewest=cls.fewest, most=cls.most, count=count))

    def among(self, players: tuple[str, ...]) -> Self:
        """The same game for some of its players, if they are enough. Mappings in a plan are by player."""
        if len(players) < self.fewest:
            return self
        theirs: dict[str, Any] = {
            name: {player: value for player, value in values.items() if player in players}
            for name in (field.name for field in fields(self))
            if isinstance(values := getattr(self, name), Mapping)
        }
        return replace(self, players=players, **theirs)

    def schedule(self) -> tuple[int, ...]:
        """The numbers of the rounds to be played."""
        return (1,)

    def minutes(self) -> float:
        """About how long it takes."""
        return 0

    def shorter(self) -> Sequence[Self]:
        """The games to offer a table that is short of time, longest first."""
        return ()

    def extra_time(self) -> Mapping[str, float]:
        """The seconds that some players get beyond the rest, in a game that times them."""
        return {}

    def allowing(self, extra_time: Mapping[str, float]) -> Self:
        """With that of earlier games, for those who have none of their own in this."""
        return self

    def check_seated(self, names: Iterable[str]) -> None:
        for name in names:
            if name not in self.players:
                raise BadInput(f"{name!r} is not one of the players")


def check_names(players: tuple[str, ...]) -> None:
    heard = [folded(name) for name in players]
    for name, plain in zip(players, heard, strict=True):
        if not plain or not name.isprintable() or len(name) > LONGEST_NAME:
            raise BadInput(f"{name[:40]!r} is no name: use 1 to {LONGEST_NAME} printable characters, with a letter")
        if heard.count(plain) > 1:
            raise BadInput(f"two players are called {name!r}; give one a nickname")


def folded(name: str) -> str:
    """Case, accents and punctuation cannot be heard, so they tell no names apart."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "".join(c for c in letters if c.isalnum() or (unicodedata.category(c)[0] == "M" and c > "\u036f"))
