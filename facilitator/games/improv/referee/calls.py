"""How a scene is to be judged, and the calls that come of it."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto

from facilitator.hearing.observations import Word


class Passing(Enum):
    ROTATION = auto()
    """To the next survivor. Silence gets a nudge."""
    STARE = auto()
    """To any other survivor. Silence ejects."""
    PROPS = auto()
    """In rotation, also on a pause. Silence ejects."""
    PITCH = auto()
    """One speaker, who may end early. Silence is allowed."""


@dataclass(frozen=True)
class SceneRules:
    passing: Passing
    survivors: tuple[str, ...]
    """In the round's order."""
    onlookers: tuple[str, ...]
    """Everyone else at the table."""
    allowances: Mapping[str, float]
    """Seconds of silence that count as hesitation, for each player."""
    disguised: bool = False
    """Everyone is putting on a voice, so the learnt ones are weak evidence."""
    silent: bool = False
    """Nobody may talk."""

    @property
    def players(self) -> tuple[str, ...]:
        return self.survivors + self.onlookers


@dataclass(frozen=True)
class Turn:
    player: str
    start: float
    end: float
    words: tuple[Word, ...]


@dataclass(frozen=True)
class FloorPassed:
    player: str
    by_pause: bool = False
    """A short cue then calls the name."""


@dataclass(frozen=True)
class Told:
    """These words of the story were this player's."""

    player: str
    words: tuple[Word, ...]


@dataclass(frozen=True)
class Nudge:
    player: str
    fillers: bool = False
    """For nothing but "um, uh" rather than for silence."""


@dataclass(frozen=True)
class Misdirected:
    """The holder tried to hand the floor to someone who is out, and still has it."""

    player: str


@dataclass(frozen=True)
class Tick:
    """One of the clock's last ten seconds has begun."""

    left: int


@dataclass(frozen=True)
class TimeUp:
    """The clock ran out this instant. The ruling follows."""


@dataclass(frozen=True)
class WordsNeeded:
    """A ruling is due. Give the scene every word spoken so far, then call `Scene.rule`."""


@dataclass(frozen=True)
class Ejection:
    player: str
    reason: str
    """Either "timer" or "hesitation"."""


@dataclass(frozen=True)
class Doubt:
    """Someone should go, but the table must say who."""

    reason: str
    suspects: tuple[str, ...]
    """Likeliest first."""


@dataclass(frozen=True)
class PitchOver:
    pass


Call = FloorPassed | Told | Nudge | Misdirected | Tick | TimeUp | WordsNeeded | Ejection | Doubt | PitchOver
