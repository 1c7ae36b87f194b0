"""How a scene is to be judged, and the calls that come of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from facilitator.hearing.observations import Word
from facilitator.rules.shape import Move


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
"""What a scene decides. The rest are the stage's and the referee's own."""


@dataclass(frozen=True)
class Noted:
    """What the game does not yet know of the floor, the clock and the nouns."""

    news: Sequence[Move]
    told: int = 0
    """Words of story."""


@dataclass(frozen=True)
class Quote:
    player: str
    text: str


@dataclass(frozen=True)
class Evidence:
    pause: float = 0
    fillers: int = 0
    """The holder's longest recent pause, and their "um"s."""
    last_turn: Quote | None = None
    like_it: Quote | None = None
    """The last finished turn, and an earlier use of the prop that it resembles."""
    last_words: Quote | None = None
    anyone_spoke: bool = True


@dataclass(frozen=True)
class Stopped:
    evidence: Evidence


@dataclass(frozen=True)
class NounsWanted:
    player: str


@dataclass(frozen=True)
class MoreTalkWanted:
    """An introduction has stopped too soon."""


@dataclass(frozen=True)
class VoiceHeard:
    player: str
    learnt: bool
    alike: str | None
    """Another player whose voice cannot be told from it."""


@dataclass(frozen=True)
class Protest:
    """The table is arguing about the last ejection."""
