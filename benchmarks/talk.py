"""How many things said in a guest's own words are taken as they were meant, and how long understanding takes.

A case is a line: situation | what is said | its plain meaning | a pattern for the reply. A semicolon parts utterances,
and a meaning of `-` changes nothing and, with no pattern, wants no reply. The words go through the real host as cues.
"""

import argparse
import re
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from statistics import median
from typing import Any

from facilitator.cards.deck import Card, Decks
from facilitator.cards.reading import load_decks
from facilitator.cli.session import Table, hosting, new_game
from facilitator.games import catalogue
from facilitator.host import dialogue
from facilitator.host.dealer import restacked
from facilitator.host.host import Proposal, Stakes
from facilitator.host.modes import Confirming
from facilitator.loop.loop import Loop
from facilitator.room.protocol import Typed
from facilitator.room.tape.rooms import Tape
from facilitator.rules.ledger import Ledger
from facilitator.understanding.intents import Request
from facilitator.views import events

PHRASINGS = Path(__file__).with_name("phrasings")
PLAYERS = ("Ann", "Ben", "Cy", "Di")
STATEMENTS = ("Stepping on a Lego brick", "Fortune cookies with no fortune", "The other queue moving faster")
STORY = "Ann: we had only just reached the top of the hill when it began to rain"
ROUTINE = {
    "ready": "ready",
    "confirm": "yes",
    "voice": "skip",
    "vote": "all A",
    "wager": "20",
    "style": "like a pirate",
}
SITUATIONS: dict[str, tuple[int, str, Sequence[str]]] = {
    "ready": (0, "ready", ()),
    "vote": (0, "vote", ()),
    "vote after B": (0, "vote", "B"),
    "vote after B A C": (0, "vote", "BAC"),
    "token": (0, "token", ()),
    "token after 5": (0, "token", "5"),
    "token after 5 3 2": (0, "token", "532"),
    "youngest": (1, "youngest", ()),
    "style": (2, "style", ()),
    "story": (2, "scene", (STORY,)),
    "wager": (3, "wager", ()),
    "ready after 50": (3, "wager", ("50",)),
    "prop": (4, "prop", ()),
    "bank": (5, "wager", ()),
    "bank after 50": (5, "wager", ("50",)),
    "pitch": (5, "scene", (STORY,)),
    "thumbs": (5, "thumbs", ()),
}
"""The improv round, or 0 for Grumpy Old Men; the question to play up to; and the answers then given."""


@dataclass(frozen=True)
class Result:
    standing: tuple[object, ...]
    reply: str
    confirming: bool
    seconds: float
    read_back: bool


class Guests:
    def __init__(self, ledger: Ledger[Any], until: str, engine: str = "whisper") -> None:
        table = Table(ledger, restacked(_decks(), ledger))
        self.said = list[str]()
        self.loop = Loop(Tape(iter(())), [self], engine, live=False)
        self.loop.begin(hosting(table))
        while (kind := self.host.question.kind if self.host.question else "scene") != until:
            self.say(ROUTINE.get(kind, "done"), pace=0)

    @property
    def host(self) -> Any:
        return self.loop.host

    @property
    def asking(self) -> dict[str, object]:
        return self.host.question.fields if self.host.question else {}

    @property
    def reading_back(self) -> bool:
        """Whether a weighty request, well understood, waits for the yes that the rules ask for."""
        mode = self.host.mode
        if not (
            isinstance(mode, Confirming) and isinstance(mode.yes, Request) and mode.yes.command in self.host.effects
        ):
            return False
        proposal = self.host.effects[mode.yes.command](dialogue.leave(self.host), mode.yes)
        return isinstance(proposal, Proposal) and proposal.stakes is Stakes.WEIGHTY

    def show(self, event: events.Event, t: float) -> None:
        self.said += [event.text] if isinstance(event, events.Said) else []

    def say(self, *cues: str, pace: float = 0.4) -> None:
        for name, _, words in (cue.rpartition(": ") for cue in cues):
            self.loop.take(Typed(words, name or None, pace * len(words.split())))

    def standing(self) -> tuple[object, ...]:
        """All that a meaning can change, less the clock and the exact words of a style or a prop."""
        state: Any = self.host.state
        books = [getattr(state, name, None) for name in ("votes", "tokens", "money", "wrenches", "by_age", "bets")]
        survivors = getattr(state.round, "survivors", None)
        return self.asking, self.host.floor, self.host.paused, survivors, *books


@cache
def _decks() -> Decks:
    decks = load_decks(catalogue.decks(), None)
    first = tuple(Card(1000 + number, text) for number, text in enumerate(STATEMENTS))
    return {**decks, "statements": first + decks["statements"]}


@cache
def _reached(round: int, until: str) -> Ledger[Any]:
    """Each case resumes from here, which is quicker than playing up to it."""
    options = {"game": "improv", "practice": round, "timer": 30} if round else {"game": "grumpy"}
    return Guests(new_game(catalogue.make_plan({"players": PLAYERS, **options})), until).host.ledger


@cache
def outcome(situation: str, words: str) -> Result:
    round, until, answers = SITUATIONS[situation]
    guests = Guests(_reached(round, until), until)
    guests.say(*answers)
    guests.said, began = [], time.process_time()
    read_back = False
    for cue in words.split("; ") if words != "-" else ():
        guests.say(cue)
        if guests.reading_back:
            guests.say("yes")
            read_back = True
    confirming = guests.asking.get("kind") == "confirm"
    result = Result((), " ".join(guests.said), confirming, time.process_time() - began, read_back)
    return replace(result, standing=guests.standing())


def grade(situation: str, said: str, meant: str, pattern: str = "") -> str:
    got, wanted = outcome(situation, said), outcome(situation, meant)
    noun = "|".join(re.escape(card.text) for card in _decks()["nouns"])
    fits = (
        re.search(pattern.replace("NOUN", rf"\b({noun})\b"), got.reply, re.I)
        if pattern
        else meant != "-" or not got.reply
    )
    if got.confirming and not wanted.confirming:
        return "asked"
    if got.standing == wanted.standing and fits:
        return "read back" if got.read_back and not wanted.read_back else "right"
    if got.read_back and meant == "-":
        return "asked"
    if got.standing == outcome(situation, "-").standing:
        return "asked" if got.reply else "ignored"
    return "wrong"


def cases(path: Path) -> Iterator[list[str]]:
    lines = path.read_text(encoding="utf-8").splitlines()
    return (line.split(" | ") for line in lines if line and not line.startswith("#"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=sorted(PHRASINGS.glob("*.txt")))
    parser.add_argument("--misses", action="store_true", help="show every case that was not right")
    args = parser.parse_args()
    for path in args.files:
        tally, seconds = Counter[str](), []
        for case in cases(path):
            tally[mark := grade(*case)] += 1
            seconds.append(outcome(*case[:2]).seconds)
            if args.misses and mark not in ("right", "read back"):
                print(f"{mark}: {' | '.join(case[:3])} -> {outcome(*case[:2]).reply[:80]}")
        shares = ", ".join(
            f"{tally[mark] / tally.total():.1%} {mark}" for mark in ("right", "read back", "asked", "ignored", "wrong")
        )
        print(f"{path.stem}, {tally.total()} phrasings: {shares}; median {median(seconds) * 1000:.0f} ms of CPU")


if __name__ == "__main__":
    main()
