"""The one stream that every view reads. The loop adds `t`, in seconds of tape."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, Protocol

from facilitator.understanding.intents import Meant

Tone = Literal["plain", "turn", "gain", "twist", "alarm"]
"""What sort of thing is shown. Each view has its own colour for it."""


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
    """`kind`, and whatever else that kind of question makes public."""


@dataclass(frozen=True)
class Round:
    number: int


@dataclass(frozen=True)
class Report:
    """A line of the transcript, with its label in the margin. One with a `headline` is flashed across the board too."""

    label: str
    text: str
    tone: Tone
    headline: str = ""
    detail: str = ""


@dataclass(frozen=True)
class Happening(ABC):
    """An event that a game defines for itself. `--json` gives its fields, and the other views its report."""

    @abstractmethod
    def report(self) -> Report: ...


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


Public = Said | Heard | Asked | Round | Happening | Scores | Finished | Idle | Notice
"""The events of `--json`, each under its class's name in lower case."""


@dataclass(frozen=True)
class Card:
    text: str
    label: str = ""
    backers: tuple[str, ...] = ()
    won: bool = False


@dataclass(frozen=True)
class Item:
    text: str
    said: bool = False


@dataclass(frozen=True)
class Checklist:
    """Things to say, each ticked off as it is said."""

    label: str = ""
    items: tuple[Item, ...] = ()
    note: str = ""
    """Shown and never spoken."""
    owner: str | None = None
    """The player whose secret the unsaid items are."""


@dataclass(frozen=True)
class Tag:
    label: str
    text: str
    tone: Tone = "plain"
    icon: str = ""
    """An SVG path on a square of 24, drawn in place of the label."""


@dataclass(frozen=True)
class Unit:
    """What scores count."""

    title: str
    sign: str = ""
    """Written before the number."""
    word: str = ""
    """Written after it, given in the singular."""


@dataclass(frozen=True)
class Slip:
    """A secret answer, which a player fills in on their phone and lays face down."""

    about: str
    """Tells it from the game's other slips, and is the same again after an undo."""
    rows: Mapping[str, tuple[Card, ...]]
    """Under each heading, one is picked by its label. Its text is for a screen reader."""
    picks: tuple[str, ...] = ()
    """Once it is laid."""


@dataclass(frozen=True)
class Kit:
    """What a player holds. It goes to their own phone alone."""

    hand: Checklist = Checklist()
    slip: Slip | None = None
    buttons: tuple["Button", ...] = ()
    used: bool = False
    """Secrets have been laid with it, so no other phone may simply pick it up."""


@dataclass(frozen=True)
class Seat:
    name: str
    score: int
    identity: str = ""
    """The same for this player all game, under any name."""
    arrival: int | None = None
    """How many came before them, which gives their colour. None for their place at the table."""
    out: bool = False
    away: bool = False
    badge: str = ""
    counter: Tag | None = None
    """What they hold besides their score."""
    kit: Kit | None = None
    """None in a game that has no use for phones."""


@dataclass(frozen=True)
class Award:
    title: str
    players: tuple[str, ...]
    reason: str


@dataclass(frozen=True)
class Standing:
    """A player's evening, or all their evenings."""

    name: str
    wins: int
    games: int


@dataclass(frozen=True)
class Tableau:
    """All that is on show, sent whole whenever it changes. A game fills in the panels that it has a use for.

    Its only secrets are the seats' kits and a checklist with an owner.
    """

    game: str = ""
    """The game's title; empty during set-up."""
    round: int = 0
    rounds: int = 0
    title: str = ""
    """The round's name."""
    seats: tuple[Seat, ...] = ()
    unit: Unit | None = None
    floor: str | None = None
    paused: bool = False

    cards: tuple[Card, ...] = ()
    """Side by side, to choose between. Each label is a character or two."""
    cue: Card | None = None
    """What a scene is played from."""
    checklist: Checklist = Checklist()
    tags: tuple[Tag, ...] = ()
    """The terms that play is under."""
    outcome: str = ""
    """How the round before ended, until this one is under way."""

    winners: tuple[str, ...] = ()
    history: tuple[Mapping[str, int], ...] = ()
    """Once the game is over: the scores at the start and after each round."""
    charted: tuple[str, ...] = ()
    """What to call each of `history` after the first, where that is not 1, 2, 3."""
    recap: tuple[str, ...] = ()
    awards: tuple[Award, ...] = ()
    evening: tuple[Standing, ...] = ()
    """Best first, from the end of the evening's second game."""
    league: tuple[Standing, ...] = ()
    """The same over all evenings, before a game and after it."""


@dataclass(frozen=True)
class Button:
    label: str
    intent: Meant | None = None
    """What a tap means. There may be none where it opens `choices`."""
    detail: str = ""
    """Small print, such as what Undo will take back."""
    choices: tuple["Button", ...] = ()
    blank: str = ""
    """What to ask for, where something must be typed. That is the intent's name, or else words to be understood."""
    numeric: bool = False
    """What is typed is the intent's number."""
    before: str = ""
    """Put in front of the words."""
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
    """The answer may be other than a button's: an amount, a phrase, names."""
    names: bool = False
    """A free answer is a name, and is taken as it is typed."""
    calls: tuple[Button, ...] = ()
    """Shown beside the answers."""
    menu: tuple[Button, ...] = ()
    """All else that can be said, in sections."""
    aside: bool = False
    """The question has come up on the way, so it goes before any slip."""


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


@dataclass(frozen=True)
class PhoneRuling:
    """The table's answer to a `PhoneClaimed`: whether that phone may have this player's name."""

    player: str
    granted: bool


Event = Public | Tableau | Prompt | Clock | Level | PhoneRuling


class View(Protocol):
    def show(self, event: Event, t: float) -> None:
        """Called on the loop's thread, so it must return at once."""
