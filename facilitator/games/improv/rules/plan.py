"""What a table settles before an improv game, and the options that say so."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar, Self

from facilitator.plumbing.errors import BadInput
from facilitator.rules.names import Player
from facilitator.rules.options import SHORTER_GAME, Option, items, named_numbers
from facilitator.rules.plan import Plan

ROUNDS = range(1, 6)
PITCH_SECONDS = 60
TIMER_RANGE = (5, 600)
HESITATION_RANGE = (1.5, 60)
"""The least must exceed the pause that passes the floor in Props."""
_ONE_ROUND = "--round practises one round of improv, from 1 to 5"
_SHORTER = ((1, 2, 3, 5), (1, 3, 4, 5), (1, 3, 5), (3, 4, 5), (3, 5), (3, 4), (3,))
"""The warm-up teaches the game, the stare-down is quick, and the pitches give everyone a way back."""
_CLOCK_USED = {1: 1, 2: 1, 3: 0.6, 4: 0.6}
"""A guess: where silence ejects, scenes end early."""
_BEFORE_A_ROUND_S, _BETWEEN_SCENES_S, _AROUND_A_PITCH_S, _INTRODUCTION_S = 45, 20, 30, 15


@dataclass(frozen=True)
class ImprovPlan(Plan):
    quorum = 2
    formerly: ClassVar = {"wrench_hands": False, "protests": False}

    timer: float = 60
    hesitation: float = 3
    allowances: Mapping[Player, float] = field(default_factory=dict)
    """Seconds of silence for players who need other than `hesitation`."""
    max_wager: int | None = None
    practice: int | None = None
    """The one improv round to play."""
    rounds: tuple[int, ...] = ()
    """Which to play, where that is not all."""
    chips: bool = True
    """Whether the table has any to move."""
    wrench_hands: bool = True
    protests: bool = True
    """A recording from before these were dealt and heeded plays as it did without them."""

    def __post_init__(self) -> None:
        super().__post_init__()
        check_seconds("the timer", self.timer, TIMER_RANGE)
        for seconds in (self.hesitation, *self.allowances.values()):
            check_seconds("a hesitation", seconds, HESITATION_RANGE)
        self.check_seated(self.allowances)
        if self.max_wager is not None and (self.max_wager < 10 or self.max_wager == 15 or self.max_wager % 5):
            raise BadInput(f"chips cannot make a house limit of {self.max_wager}: use 10, or a multiple of 5 from 20")
        if self.practice not in (None, *ROUNDS):
            raise BadInput(_ONE_ROUND)
        if self.rounds != tuple(number for number in ROUNDS if number in self.rounds):
            raise BadInput("--rounds lists improv's rounds in order, each once, from 1 to 5, such as 1,3,5")
        if self.rounds and self.practice:
            raise BadInput("--round practises one round and --rounds plans a game: give one or the other")

    def schedule(self) -> tuple[int, ...]:
        return (self.practice,) if self.practice else self.rounds or tuple(ROUNDS)

    def minutes(self) -> float:
        players, seconds = len(self.players), 0.0
        for number in self.schedule():
            if share := _CLOCK_USED.get(number):
                seconds += _BEFORE_A_ROUND_S + (players - 1) * (share * self.timer + _BETWEEN_SCENES_S)
            else:
                seconds += _BEFORE_A_ROUND_S + players * (PITCH_SECONDS + _AROUND_A_PITCH_S)
        return (seconds + players * _INTRODUCTION_S) / 60

    def extra_time(self) -> Mapping[str, float]:
        return {player: seconds - self.hesitation for player, seconds in self.allowances.items()}

    def allowing(self, extra_time: Mapping[str, float]) -> Self:
        earlier = {player: min(self.hesitation + extra, HESITATION_RANGE[1]) for player, extra in extra_time.items()}
        return replace(self, allowances={**earlier, **self.allowances})

    def shorter(self) -> Sequence[Self]:
        return () if self.practice else [replace(self, rounds=rounds) for rounds in _SHORTER]


def check_seconds(what: str, seconds: float, limits: tuple[float, float]) -> None:
    if not limits[0] <= seconds <= limits[1]:
        raise BadInput(f"{what} must last from {limits[0]:g} to {limits[1]:g} seconds, not {seconds:g}")


def _allowances(text: str) -> Mapping[str, float | None]:
    allowances = dict(named_numbers(items(text), float, "--allow", "a number of seconds"))
    if None in allowances.values():
        raise BadInput('--allow takes a name and seconds, such as "Ann:5"')
    return allowances


OPTIONS = (
    Option("--timer", "timer", "SECONDS", float, "the length of a scene (default: 60)"),
    Option("--hesitation", "hesitation", "SECONDS", float, "the silence that counts as hesitating (default: 3)"),
    Option("--allow", "allowances", "NAME:SECONDS", _allowances, 'a longer silence for some players: "Ann:5,Di:6"'),
    Option("--max-wager", "max_wager", "AMOUNT", int, "a house limit for rounds 2 to 4"),
    Option("--no-chips", "chips", "", None, "the table has no chips, and is not told which to move"),
    Option("--round", "practice", "N", int, "practise one round", elsewhere=_ONE_ROUND),
    SHORTER_GAME,
)
