"""What a replay needs to know of a game's questions."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class QuestionKinds:
    """Each is a `kind` as recordings spell it, so one that a game has stopped asking stays listed."""

    asides: tuple[str, ...] = ()
    """Asked only in doubt, so that one run of a game may have them and another not. "Nobody" answers them."""
    verdict: str = ""
    """The aside whose answer ends a scene."""
    routine: Mapping[str, str] = field(default_factory=dict)
    """Those whose answers change no score, each with an answer that will always do."""
    collective: tuple[str, ...] = ()
    """Put to each player in a round, though one answer may be everyone's."""
