"""A referee listens to a game's scenes, and hands its calls to the conversation. This one is for a game with none."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar

from facilitator.hearing.observations import Observation, Utterance
from facilitator.views.events import Clock

Clues = dict[str, float]
Networks = Callable[[str, Sequence[Clues]], list[float]]
"""Gives the log-odds that the game's fitted network of this name makes of each row of clues."""


class Referee:
    """It reads the conversation's state and never writes it."""

    hears_voices: ClassVar[bool] = False
    """Whether voiceprints are worth computing."""
    wants_words = False
    """A ruling is due: pass on every word spoken so far, then call `rule`."""

    def __init__(self, host: Any, networks: Networks | None = None) -> None:
        """`host` is the conversation's first state, and `networks` are its game's."""

    def follow(self, host: Any) -> None:
        """The conversation has taken a step."""

    def clock(self) -> Clock:
        return Clock(0, 0, running=False)

    def story_due(self) -> tuple[Sequence[str], int] | None:
        """While a story is being told, the words that must not be missed and the id of its scene."""
        return None

    def speaker(self, start: float, end: float) -> str | None:
        """Only where the voice leaves no doubt."""
        return None

    def likely_calls(self) -> Sequence[object]:
        """Those whose lines are worth rendering ahead, likeliest first."""
        return ()

    def observe(self, observation: Observation, *, leftover: bool) -> Sequence[object]:
        """`leftover` marks speech that began before the host last talked."""
        return ()

    def story(self, utterance: Utterance) -> Sequence[object]:
        return ()

    def hold(self, at: float) -> Sequence[object]:
        """Play was interrupted at this moment, which may be a little while ago."""
        return ()

    def rule(self, *, heard_all: bool) -> Sequence[object]:
        return ()

    def stand_still(self, start: float, end: float) -> None:
        """The tape ran under the host's voice, and the clock must not."""

    def talked_over(self) -> None:
        """Someone spoke under the host's last words."""
