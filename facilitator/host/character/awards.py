"""Choosing a game's awards from those that were earned."""

from collections.abc import Collection
from typing import Any

from facilitator.host.character.definition import Character, GameSoFar
from facilitator.views.events import Award

FEWEST, MOST = 2, 3


def earned(
    character: Character, past: GameSoFar[Any], winners: Collection[str], given: Collection[str]
) -> dict[str, Award]:
    """By key, best first: new to the evening, to someone who has nothing yet, shared by few, and rare."""
    left = {}
    for key, find in character.prizes.items():
        details = find(past)
        # What everyone did is no distinction.
        if details and set(details["players"]) < set(past.state.players):
            title, reason = character.citations[key]
            left[key] = Award(title, details["players"], reason.format(**details))
    chosen: dict[str, Award] = {}
    while left and len(chosen) < MOST:
        honoured = {player for award in chosen.values() for player in award.players}
        key = min(
            left,
            key=lambda key: (
                left[key].title in given,
                bool(honoured & set(left[key].players)),
                len(left[key].players),
                set(left[key].players) <= set(winners),
            ),
        )
        chosen[key] = left.pop(key)
    return chosen
