"""The shape of a game's rules, and the steps and facts that any game may use."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, TypeVar

from facilitator.cards.deck import Card, Deck
from facilitator.rules.names import Player
from facilitator.rules.plan import Plan


class Step:
    """What is due next."""


class Move:
    """Something proposed to a game."""


class Fact(Move):
    """Something that happened. Class and field names are the saved game's format: add, never rename."""

    saved_as: ClassVar[str] = ""
    """Its name in a save, where that is not the class's."""
    stands_alone: ClassVar[bool] = False
    """It answers no question, and still holds when what came before it is corrected or overturned."""
    is_result: ClassVar[bool] = False
    """It is announced anew when an answer that led to it is corrected."""

    def people(self) -> Iterable[str]:
        """Everyone it names, so that a save that names a stranger can be refused."""
        return [player] if (player := getattr(self, "player", None)) else []

    def newcomers(self) -> Iterable[str]:
        """The names that it brings to the table."""
        return ()

    def shows(self) -> Mapping[str, Iterable[str]]:
        """By deck, the cards that it lets the table see."""
        return {}


@dataclass(frozen=True)
class Refusal:
    reason: str
    details: Mapping[str, Any] = field(default_factory=dict)
    remedy: Move | None = None
    """The move to make instead, if the table agrees to it."""


OUT_OF_TURN = Refusal("not_now")


@dataclass(frozen=True, kw_only=True)
class GameState:
    plan: Plan
    """With the seats and names as they are now."""
    played: tuple[tuple[str, Card], ...] = ()
    winners: tuple[Player, ...] = ()
    away: tuple[Player, ...] = ()
    joined: tuple[Player, ...] = ()
    """The latecomers, in the order they came."""
    first_names: Mapping[Player, str] = field(default_factory=dict)
    """What those who have been renamed were called when they came."""
    last_round: int | None = None
    """Where the table has called one."""
    stopped: bool = False
    """The table has called the finish."""
    laid: Mapping[tuple[str, str], tuple[str, ...]] = field(default_factory=dict)
    """What lies face down on phones, by identity and slip. It does nothing until a game turns it over."""
    replayed: int = 0
    """The latest round to have been started afresh."""

    @property
    def players(self) -> tuple[str, ...]:
        """Everyone on the scoreboard, clockwise."""
        return self.plan.players

    @property
    def present(self) -> tuple[str, ...]:
        return tuple(player for player in self.players if player not in self.away)

    @property
    def arrivals(self) -> tuple[str, ...]:
        """A player's place here outlasts any change of name or seat."""
        return *(player for player in self.players if player not in self.joined), *self.joined

    def identity(self, player: str) -> str:
        """It outlasts any change of name or seat, and does not pass to whoever joins after a join is undone."""
        came_as = [self.first_names.get(each, each) for each in self.arrivals[: self.arrivals.index(player) + 1]]
        return f"{came_as[-1]} {came_as.count(came_as[-1])}"

    def face_down(self, player: str, about: str) -> tuple[str, ...]:
        return self.laid.get((self.identity(player), about), ())

    def has_secrets(self, player: str) -> bool:
        return self.identity(player) in (identity for identity, _ in self.laid)

    @property
    def too_few(self) -> bool:
        return len(self.present) < self.plan.quorum

    @property
    def schedule(self) -> tuple[int, ...]:
        """The rounds of this game, played or not."""
        return tuple(number for number in self.plan.schedule() if number <= (self.last_round or number))

    @property
    def next_round(self) -> int | None:
        return None if self.stopped else next((number for number in self.schedule if number > self.number), None)

    @property
    def last_played(self) -> int:
        """The round under way, or if that has barely begun, the one that has just ended."""
        earlier = [number for number in self.schedule if number < self.number]
        barely = self.mid_round and self.untouched and self.number != self.replayed
        return earlier[-1] if earlier and barely else self.number

    @property
    def own_box(self) -> bool:
        """Most of the cards that the table has drawn are not of our decks."""
        return self.plan.cards == "table" and 2 * sum(not card.number for _, card in self.played) > len(self.played)

    @property
    def played_out(self) -> bool:
        """Only the reckoning is left."""
        return not self.mid_round and self.next_round is None

    @property
    def over(self) -> bool:
        """One that was cut short before anything was decided has no winners."""
        return bool(self.winners) or (self.played_out and not self.contested)

    # A game of several rounds has its own answers to these.
    @property
    def contested(self) -> bool:
        """Something has been won or lost."""
        return True

    @property
    def number(self) -> int:
        """The latest round to have begun."""
        return 0

    @property
    def mid_round(self) -> bool:
        return False

    @property
    def untouched(self) -> bool:
        """Nothing has been put at stake in this round yet."""
        return True

    @property
    def reckoning(self) -> bool:
        """The final count has begun, and shown what was secret."""
        return False

    def plays(self, player: str) -> bool:
        """Whether they have a part in the round under way."""
        return player in self.present


State = TypeVar("State", bound=GameState)


@dataclass(frozen=True)
class Rules(Generic[State]):
    plan: type[Plan]
    start: Callable[[Any], State]
    """From a plan of that type."""
    next_step: Callable[[State], Step]
    decide: Callable[[State, Move], Sequence[Fact] | Refusal]
    apply: Callable[[State, Fact], State]
    facts: tuple[type[Fact], ...]


@dataclass(frozen=True)
class BeginRound(Step):
    number: int


@dataclass(frozen=True)
class Draw(Step):
    deck: Deck
    player: Player | None = None
    label: str = ""


@dataclass(frozen=True)
class GetReady(Step):
    pass


@dataclass(frozen=True)
class Finish(Step):
    pass


@dataclass(frozen=True)
class Over(Step):
    pass


@dataclass(frozen=True)
class Proceed(Move):
    """Begin the round, open the scene or end the game, whichever is due."""


@dataclass(frozen=True)
class NewCard(Move):
    label: str = ""


@dataclass(frozen=True)
class RoundBegan(Fact):
    number: int
    order: tuple[Player, ...]

    def people(self) -> Iterable[str]:
        return self.order


@dataclass(frozen=True)
class Drawn(Fact):
    deck: str
    card: Card
    letter: str = ""

    def shows(self) -> Mapping[str, Iterable[str]]:
        return {self.deck: [self.card.text]}


@dataclass(frozen=True)
class Discarded(Fact):
    deck: str
    letter: str = ""


@dataclass(frozen=True)
class Readied(Fact):
    pass


@dataclass(frozen=True)
class Laid(Fact):
    """A phone's secret answer. It is no move of the table's, so it is never announced and no undo takes it."""

    identity: str
    about: str
    picks: tuple[str, ...]
    """Empty when its owner has taken it back."""


@dataclass(frozen=True)
class Ended(Fact):
    winners: tuple[Player, ...]

    def people(self) -> Iterable[str]:
        return self.winners


COMMON_FACTS = (RoundBegan, Drawn, Discarded, Readied, Ended)

Key = TypeVar("Key")


def leaders(scores: Mapping[Key, int]) -> tuple[Key, ...]:
    """Ties are shared."""
    best = max(scores.values())
    return tuple(key for key, score in scores.items() if score == best)
