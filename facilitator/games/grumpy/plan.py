"""What a table settles before a game of Grumpy Old Men."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from facilitator.games.grumpy.lines import LINES
from facilitator.plumbing.errors import BadInput
from facilitator.rules.plan import Plan

ROUNDS = 8
_A_ROUND_S, _A_PLAYER_S, _THE_RESULT_S = 100, 12, 60
"""Guesses: reading, choosing and arguing, then a player's vote and their share of the count."""


@dataclass(frozen=True)
class GrumpyPlan(Plan):
    fewest = 3

    rounds: tuple[int, ...] = ()
    """One number, how many to play, where that is not all."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if len(self.rounds) > 1 or not all(1 <= count <= ROUNDS for count in self.rounds):
            raise BadInput(f"--rounds is a count for Grumpy Old Men: one number from 1 to {ROUNDS}")

    @classmethod
    def check_count(cls, count: int) -> None:
        if count == 2:
            raise BadInput(str(LINES["two_players"]))
        super().check_count(count)

    def schedule(self) -> tuple[int, ...]:
        return tuple(range(1, min((ROUNDS, *self.rounds)) + 1))

    def minutes(self) -> float:
        return (len(self.schedule()) * (_A_ROUND_S + _A_PLAYER_S * len(self.players)) + _THE_RESULT_S) / 60

    def shorter(self) -> Sequence[Self]:
        return [replace(self, rounds=(count,)) for count in range(ROUNDS - 1, 1, -1)]
