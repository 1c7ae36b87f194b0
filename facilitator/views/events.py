"""The one stream that every view reads. The loop adds `t`, in seconds of tape."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Protocol


@dataclass(frozen=True)
class Said:
    text: str


@dataclass(frozen=True)
class Heard:
    text: str
    finished: bool = True
    """False for a piece of talk that goes on."""


@dataclass(frozen=True)
class Asked:
    fields: Mapping[str, object]
    """`kind`, and whichever of `player`, `round`, `min`, `max` and `deck` it has."""


@dataclass(frozen=True)
class Round:
    number: int


@dataclass(frozen=True)
class Floor:
    player: str


@dataclass(frozen=True)
class Buzzer:
    pass


@dataclass(frozen=True)
class Ejected:
    player: str
    reason: str


@dataclass(frozen=True)
class Wrench:
    player: str
    text: str


@dataclass(frozen=True)
class Scores:
    scores: Mapping[str, int]


@dataclass(frozen=True)
class Finished:
    winners: tuple[str, ...]
    scores: Mapping[str, int]


@dataclass(frozen=True)
class Idle:
    question: Mapping[str, object] | None
    floor: str | None


@dataclass(frozen=True)
class Notice:
    """Shown but not spoken: the board's address, where the game is saved, a fallback."""

    text: str


Public = Said | Heard | Asked | Round | Floor | Buzzer | Ejected | Wrench | Scores | Finished | Idle | Notice
"""The events of `--json`, each under its class's name in lower case."""


@dataclass(frozen=True)
class Seat:
    name: str
    score: int
    """In the unit of `Tableau.unit`."""
    out: bool = False
    wrenches: int | None = None
    stake: int | None = None
    """A round 5 wager that is not yet settled."""
    away: bool = False


@dataclass(frozen=True)
class Statement:
    letter: str
    text: str
    voters: tuple[str, ...] = ()
    won: bool = False


@dataclass(frozen=True)
class Noun:
    text: str
    said: bool = False


@dataclass(frozen=True)
class Award:
    title: str
    players: tuple[str, ...]
    reason: str


@dataclass(frozen=True)
class Standing:
    """A player's evening."""

    name: str
    wins: int
    games: int


@dataclass(frozen=True)
class Tableau:
    """All that the table may see, sent whole whenever it changes. It holds nothing secret."""

    game: str = ""
    """The game's title; empty during set-up."""
    round: int = 0
    rounds: int = 0
    title: str = ""
    """The round's name, such as "Stare-down"."""
    seats: tuple[Seat, ...] = ()
    unit: str = ""
    """What scores count: "dollars", "cards" (backed to a win) or "points"."""
    statements: tuple[Statement, ...] = ()
    lead_in: str = ""
    style: str = ""
    prop: str = ""
    wrench: str = ""
    pot: int = 0
    floor: str | None = None
    nouns: tuple[Noun, ...] = ()
    """The hand of whoever has the floor."""
    shortfall: str = ""
    """A remark on the last turn's nouns, shown and never spoken."""
    paused: bool = False
    history: tuple[Mapping[str, int], ...] = field(default=())
    """Once the game is over: the scores at the start and after each round."""
    charted: tuple[str, ...] = ()
    """What to call each of `history` after the first, where that is not 1, 2, 3."""
    winners: tuple[str, ...] = ()
    recap: tuple[str, ...] = ()
    own_nouns: bool = False
    """`nouns` are not read to the table, so a speaker who has a screen of their own keeps them to it."""
    outcome: str = ""
    """How the round before ended, until this one is under way."""
    awards: tuple[Award, ...] = ()
    evening: tuple[Standing, ...] = ()
    """Best first, from the end of the evening's second game."""


@dataclass(frozen=True)
class Hands:
    """Each player's own nouns. A view shows them to that player alone. Empty in a game with no hands."""

    nouns: Mapping[str, tuple[Noun, ...]] = field(default_factory=dict)


BLANK = "\x1a"
"""In a button's words, the place for what is typed. No name can hold it."""


@dataclass(frozen=True)
class Button:
    label: str
    words: str
    """What a tap says. It may be empty where the tap opens `choices`."""
    detail: str = ""
    """Small print, such as what Undo will take back."""
    choices: tuple["Button", ...] = ()
    blank: str = ""
    """What to ask for, where the words have a `BLANK`."""
    numeric: bool = False
    """The blank takes a whole number."""
    signed: bool = False
    """From a guest's own phone, it is said in their name."""


@dataclass(frozen=True)
class Prompt:
    """What can be done right now. A tap quotes `id`, which changes whenever the moment has passed."""

    id: int
    text: str = ""
    """The open question; empty in a scene."""
    answers: tuple[Button, ...] = ()
    """The answers, or in a scene the ways to pass the floor."""
    commands: tuple[Button, ...] = ()
    """Undo, and pause or resume."""
    free: bool = False
    """The answer may be other than a button's: an amount, a prop, names."""
    calls: tuple[Button, ...] = ()
    """Shown beside the answers."""
    menu: tuple[Button, ...] = ()
    """All else that can be said, in sections."""


@dataclass(frozen=True)
class Clock:
    """Sent when it starts, stops or loses a whole second. `total` is 0 outside a scene."""

    left: float
    total: float
    running: bool


@dataclass(frozen=True)
class Level:
    """The microphone, ten times a second, live only."""

    decibels: float
    speech: bool


Event = Public | Tableau | Hands | Prompt | Clock | Level


class View(Protocol):
    def show(self, event: Event, t: float) -> None:
        """Called on the loop's thread, so it must return at once."""
