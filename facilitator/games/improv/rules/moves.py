"""The improv game's steps, moves and facts. A fact that needs no working out is its own move."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from facilitator.cards.deck import Card
from facilitator.games.improv.decks import NOUNS, STYLES, WRENCHES
from facilitator.rules.names import Player
from facilitator.rules.shape import COMMON_FACTS, Fact, Move, Step

CONCEDED = "conceded"
"""The reason for an ejection that the player or the table asked for."""


@dataclass(frozen=True)
class Introduce(Step):
    player: Player


@dataclass(frozen=True)
class AskYoungest(Step):
    among: tuple[Player, ...]


@dataclass(frozen=True)
class AskWager(Step):
    player: Player
    least: int
    most: int


@dataclass(frozen=True)
class AskStyle(Step):
    player: Player


@dataclass(frozen=True)
class AskProp(Step):
    player: Player


@dataclass(frozen=True)
class Deal(Step):
    player: Player | None
    """None for the communal nouns."""
    count: int


@dataclass(frozen=True)
class DealWrenches(Step):
    player: Player
    count: int


@dataclass(frozen=True)
class OpenScene(Step):
    pass


@dataclass(frozen=True)
class Play(Step):
    pass


@dataclass(frozen=True)
class AskFloor(Step):
    reason: str


@dataclass(frozen=True)
class AskThumbs(Step):
    player: Player
    most: int


@dataclass(frozen=True)
class Wager(Move):
    amount: int
    player: str | None = None
    """In round 5, someone who is yet to be asked."""


@dataclass(frozen=True)
class Thumbs(Move):
    up: int


@dataclass(frozen=True)
class Nobody(Move):
    """The table's answer that the call was on no one."""


@dataclass(frozen=True)
class MicrophoneChecked(Fact):
    """Voices are learnt only while there is one."""

    found: bool


@dataclass(frozen=True)
class Introduced(Fact):
    player: Player
    learnt: bool


@dataclass(frozen=True)
class Allowed(Fact):
    stands_alone = True

    player: Player
    seconds: float


@dataclass(frozen=True)
class AgesRanked(Fact):
    players: tuple[Player, ...]
    """The next youngest, in order."""

    def people(self) -> Iterable[str]:
        return self.players


@dataclass(frozen=True)
class Wagered(Fact):
    player: Player
    amount: int
    payers: tuple[Player, ...]

    def people(self) -> Iterable[str]:
        return self.player, *self.payers


@dataclass(frozen=True)
class Staked(Fact):
    player: Player
    amount: int


@dataclass(frozen=True)
class Pledged(Fact):
    player: Player
    amount: int


@dataclass(frozen=True)
class StyleNamed(Fact):
    style: str

    def shows(self) -> Mapping[str, Iterable[str]]:
        return {STYLES: [self.style]}


@dataclass(frozen=True)
class PropNamed(Fact):
    prop: str


@dataclass(frozen=True)
class Dealt(Fact):
    player: Player | None
    cards: tuple[Card, ...]

    def shows(self) -> Mapping[str, Iterable[str]]:
        return {NOUNS: [card.text for card in self.cards]}


@dataclass(frozen=True)
class NounSwapped(Fact):
    player: Player
    noun: str
    card: Card

    def shows(self) -> Mapping[str, Iterable[str]]:
        return {NOUNS: [self.card.text]}


@dataclass(frozen=True)
class WrenchesDealt(Fact):
    player: Player
    cards: tuple[Card, ...]

    def shows(self) -> Mapping[str, Iterable[str]]:
        return {WRENCHES: [card.text for card in self.cards]}


@dataclass(frozen=True)
class SceneOpened(Fact):
    player: Player
    seconds: float


@dataclass(frozen=True)
class Passed(Fact):
    player: Player
    left: float


@dataclass(frozen=True)
class Clocked(Fact):
    """Written every few seconds, so that a resumed scene has about the time it had."""

    left: float


@dataclass(frozen=True)
class NounsSaid(Fact):
    player: Player
    nouns: tuple[str, ...]


@dataclass(frozen=True)
class Thrown(Fact):
    player: Player


@dataclass(frozen=True)
class Doubted(Fact):
    reason: str
    suspects: tuple[Player, ...] = ()
    """Likeliest first."""

    def people(self) -> Iterable[str]:
        return self.suspects


@dataclass(frozen=True)
class SceneResumed(Fact):
    seconds: float


@dataclass(frozen=True)
class KnockedOut(Fact):
    saved_as = "ejected"
    player: Player
    reason: str


@dataclass(frozen=True)
class Adjourned(Fact):
    """The next scene waits for the table to be ready. One that has just been opened goes back to its start."""


@dataclass(frozen=True)
class RoundWon(Fact):
    player: Player
    pot: int


@dataclass(frozen=True)
class Pitched(Fact):
    player: Player


@dataclass(frozen=True)
class Thumbed(Fact):
    """One thumb, while others are still to come. A voter's second takes the place of their first."""

    voter: Player
    up: bool


@dataclass(frozen=True)
class Judged(Fact):
    player: Player
    up: int
    winnings: int
    """Negative where the bank takes the wager."""


@dataclass(frozen=True)
class Recounted(Fact):
    """The chips on the table differed from the books."""

    stands_alone = True

    player: Player
    amount: int


@dataclass(frozen=True)
class ChipsDeclared(Fact):
    stands_alone = True

    chips: bool


FACTS = (
    *COMMON_FACTS, Introduced, Allowed, AgesRanked, Wagered, Staked, StyleNamed, PropNamed, Dealt, SceneOpened, Passed,
    Clocked, NounsSaid, Thrown, Doubted, SceneResumed, KnockedOut, Adjourned, RoundWon, Pitched, Judged, Recounted,
    Pledged, MicrophoneChecked, WrenchesDealt, Thumbed, NounSwapped, ChipsDeclared,
)  # fmt: skip
