"""Where an improv game stands."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from facilitator.cards.deck import Card, WrenchEffect
from facilitator.games.improv.rules.plan import PITCH_SECONDS, ROUNDS, ImprovPlan
from facilitator.rules.names import Player
from facilitator.rules.shape import GameState

WARM_UP, IDENTITY_CRISIS, STARE_DOWN, PROPS, PITCH_IT = ROUNDS
STARTING_MONEY = 500
ALL_WRENCHES, MOST_WRENCHES_EACH = 20, 5
HAND, PITCH_HAND, COMMUNAL = 5, 3, 2
NOUNS_A_TURN = {WARM_UP: 3, IDENTITY_CRISIS: 3, STARE_DOWN: 1}
SOMEONE = "#"
"""With a number after it, the owner of a thumb that came with no name."""


def wrenches_each(players: int) -> int:
    return min(MOST_WRENCHES_EACH, ALL_WRENCHES // players)


@dataclass(frozen=True)
class Hand:
    dealt: tuple[str, ...] = ()
    """Empty where the cards are on the table."""
    said: tuple[str, ...] = ()
    needed: int = 0
    """In this player's latest turn."""
    turn: tuple[str, ...] = ()
    """The nouns heard in that turn."""

    @property
    def left(self) -> tuple[str, ...]:
        return tuple(noun for noun in self.dealt if noun not in self.said)


@dataclass(frozen=True)
class SceneState:
    """A scene or a pitch."""

    holder: Player
    left: float
    previous: Player = ""
    draws: bool = False
    """The holder has no nouns left and is owed one."""
    doubt: str = ""
    """The reason for an ejection whose victim the table has yet to name."""
    suspects: tuple[Player, ...] = ()


@dataclass(frozen=True)
class RoundState:
    number: int = 0
    order: tuple[Player, ...] = ()
    survivors: tuple[Player, ...] = ()
    """In round 5, those who have yet to pitch."""
    opener: Player = ""
    ejected: tuple[Player, ...] = ()
    pot: int = 0
    takings: Mapping[Player, int] = field(default_factory=dict)
    """What the round has so far added to each stack, or taken from it."""
    style: str = ""
    hands: Mapping[Player, Hand] = field(default_factory=dict)
    ready: bool = False
    setting: str = ""
    """The lead-in or the prop."""
    stakes: Mapping[Player, int] = field(default_factory=dict)
    pledges: Mapping[Player, int] = field(default_factory=dict)
    """Bets given ahead. Each is staked when its turn comes."""
    communal: tuple[str, ...] = ()
    judging: bool = False
    thumbs: Mapping[Player, bool] = field(default_factory=dict)
    """Those given one by one on this pitch, and whether each is up."""
    done: bool = False

    def hand(self, player: str) -> Hand:
        return self.hands.get(player, Hand())

    def after(self, player: str) -> str:
        """The next survivor in the round's order."""
        return self.survivors[(self.survivors.index(player) + 1) % len(self.survivors)]


@dataclass(frozen=True)
class Bet:
    player: Player
    amount: int
    round: int


@dataclass(frozen=True, kw_only=True)
class Improv(GameState):
    plan: ImprovPlan
    money: Mapping[Player, int]
    wrenches: Mapping[Player, int]
    """How many each has left."""
    allowances: Mapping[Player, float]
    held: Mapping[Player, tuple[Card, ...]] = field(default_factory=dict)
    """Each player's hand of wrenches, where the host deals them."""
    introduced: Mapping[Player, bool] = field(default_factory=dict)
    """Whether each player's voice was learnt."""
    by_age: tuple[Player, ...] = ()
    round: RoundState = RoundState()
    last: RoundState = RoundState()
    """The round before, in case it is played again."""
    scene: SceneState | None = None
    scenes: int = 0
    """How often one has been opened or resumed."""
    champions: Mapping[int, Player] = field(default_factory=dict)
    """Who won each round."""
    starter: Player = ""
    """Who starts the next round, where the last was dropped."""
    thrower: Player = ""
    """Who has thrown a wrench that is yet to be read."""
    wrench: Card | None = None
    wrench_from: Player = ""
    wrench_waits: bool = False
    """It was thrown after the scene's last word, so it outlives the ejection."""
    just_read: tuple[str, float] | None = None
    """The deck of the card that can still be replaced, and the clock when it was read."""
    history: tuple[Mapping[Player, int], ...] = ()
    """The money after each round."""
    bets: tuple[Bet, ...] = ()

    @property
    def number(self) -> int:
        return self.round.number

    @property
    def mid_round(self) -> bool:
        return bool(self.round.number) and not self.round.done

    @property
    def untouched(self) -> bool:
        round = self.round
        bets = round.pot or round.stakes or round.pledges
        return not (self.scene or bets or round.ejected or round.takings or round.judging)

    @property
    def contested(self) -> bool:
        return bool(self.champion or self.round.takings or {*self.money.values()} != {STARTING_MONEY})

    def plays(self, player: str) -> bool:
        return player in self.round.survivors

    @property
    def champion(self) -> str:
        return self.champions[max(self.champions)] if self.champions else ""

    @property
    def silenced(self) -> bool:
        return self.wrench is not None and self.wrench.effect == WrenchEffect.SILENT

    @property
    def counts_nouns(self) -> bool:
        """Another box has other nouns, which the host cannot know."""
        return not (self.silenced or self.own_box)

    @property
    def judges(self) -> tuple[str, ...]:
        """Who has a thumb to show on this pitch."""
        return tuple(player for player in self.present if player != self.round.opener)

    @property
    def thumbs(self) -> dict[str, bool]:
        return {voter: up for voter, up in self.round.thumbs.items() if voter not in self.away}

    @property
    def full_clock(self) -> float:
        return PITCH_SECONDS if self.round.number == PITCH_IT else self.plan.timer

    @property
    def clock(self) -> float:
        return self.scene.left if self.scene else self.full_clock

    def clockwise_from(self, player: str, skip: int = 0) -> tuple[str, ...]:
        """It passes over anyone away."""
        seat = self.players.index(player) + skip
        return tuple(other for other in self.players[seat:] + self.players[:seat] if other not in self.away)
