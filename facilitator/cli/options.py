"""The options that several commands share, and the plan that they add up to."""

import argparse
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, get_args

from facilitator.games import catalogue
from facilitator.language.words import RESERVED
from facilitator.plumbing.errors import BadInput
from facilitator.plumbing.text import visible
from facilitator.rules.options import items, named_numbers
from facilitator.rules.plan import Plan, check_names
from facilitator.speaking.speech import VOICES
from facilitator.store.config import EngineChoice

OLDEST = 120
_STAND_INS = ("one", "two", "three")


def add_table_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--players", metavar="NAMES", help='clockwise, with or without ages: "Ann:31,Ben:28,Cy:45,Di:19"')
    add("--wake", metavar="WORD", help="the word that starts a command (default: Referee)")


def add_engine_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--engine",
        choices=get_args(EngineChoice),
        help="the recogniser (default: Vosk if it has a model, else the Whisper that suits this machine)",
    )
    add("--json", action="store_true", help="write one JSON object a line")


def add_voice_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--voice", choices=VOICES, help="the host's voice (default: piper, which has one for each game)"
    )


def add_host_options(parser: argparse.ArgumentParser) -> None:
    add_voice_option(parser)
    parser.add_argument("--plain", action="store_true", help="a bare referee, with no jokes, remarks or awards")


def add_session_options(parser: argparse.ArgumentParser) -> None:
    add_engine_options(parser)
    add = parser.add_argument
    add_host_options(parser)
    add("--decks", type=Path, metavar="DIR", help="a folder of your own cards")
    add("--seed", type=int, metavar="N", help="shuffle the same way every time")


def add_game_options(parser: argparse.ArgumentParser) -> None:
    add_table_options(parser)
    add = parser.add_argument
    add("--sounds", type=_sounds, metavar="NAME:SOUND", help='names spelt as they are said: "Niamh:Neev"')
    add("--cards", choices=("app", "table"), help="who draws the cards (default: app)")
    add("--teach", action="store_true", default=None, help="explain each round, with an example")
    add("--easy", action=argparse.BooleanOptionalAction, help="only cards that a child or a learner of English knows")
    for option in catalogue.options():
        switch: dict[str, Any] = {"action": "store_const", "const": False}
        takes = {"type": option.read, "metavar": option.metavar} if option.read else switch
        add(option.flag, dest=option.field, help=option.help, **takes)
    add("--save", type=Path, metavar="FILE", help="save the game here; never overwrites")


def add_live_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--microphone", metavar="NAME", help="part of the input device's name")
    add("--speaker", metavar="NAME", help="part of the output device's name")
    add("--rate", type=float, metavar="FACTOR", help="how fast the host speaks, from 0.5 to 2 (default: 1)")
    add("--share", action="store_true", help="open the board to phones on this network, behind a secret")
    add("--port", type=int, metavar="N", help="the board's port; another is found if it is busy")


def to_resume(args: argparse.Namespace) -> list[str]:
    """The options of a live game that its save does not hold."""
    flags = [f"--{name}" for name in ("share", "plain", "json") if getattr(args, name)]
    for name, value in given(args, "port", "microphone", "speaker", "voice", "rate", "engine").items():
        flags += [f"--{name}", str(value)]
    return flags


def given(source: object, *names: str) -> dict[str, Any]:
    return {name: value for name in names if (value := getattr(source, name, None)) is not None}


def plan_fields(args: argparse.Namespace) -> dict[str, Any]:
    """The parts of a plan that the arguments give."""
    names = ("game", "cards", "wake", "teach", "easy", "sounds", *(option.field for option in catalogue.options()))
    fields = given(args, *names)
    if getattr(args, "decks", None) is not None:
        fields["decks"] = str(args.decks.absolute())
    if getattr(args, "players", None) is not None:
        seats = _seats(args.players)
        fields["players"] = tuple(name for name, _ in seats)
        fields["ages"] = {name: age for name, age in seats if age is not None}
        for name, age in fields["ages"].items():
            if not 1 <= age <= OLDEST:
                raise BadInput(f"--players: {name} cannot be {age} years old")
    return fields


def _sounds(text: str) -> dict[str, str]:
    pairs = [[part.strip() for part in re.split("[:=]", item, maxsplit=1)] for item in items(text)]
    if not all(len(pair) == 2 for pair in pairs):
        raise BadInput('--sounds takes a name and how it is said, such as "Niamh:Neev"')
    return {pair[0]: pair[1] for pair in pairs}


def _seats(text: str) -> list[tuple[str, int | None]]:
    typed = items(visible(text))
    if len(typed) == 1 and len(typed[0].split()) >= len(_STAND_INS):  # No game is for one.
        typed = typed[0].split()
    # "Ann 31, Ben 28, Cy 45" gives ages, but "Player 1, Player 2, Player 3" and "Ann, Ben, Ben 2" are names.
    aged = [match for name in typed if (match := re.fullmatch(r"([^:]*[^:\s]) (\d+)", name))]
    if len({match[1] for match in aged}) == len(typed):
        typed = [f"{match[1]}:{match[2]}" for match in aged]
    return named_numbers(typed, int, "--players", "an age")


def check_fields(fields: Mapping[str, Any]) -> None:
    """Refuse a bad option at once, even where the set-up has yet to ask who is playing."""
    check_wake(fields.get("wake", Plan.wake))
    if "players" in fields:
        plan = catalogue.CATALOGUE[fields["game"]].rules.plan if "game" in fields else Plan
        plan.check_count(len(fields["players"]))
        check_names(fields["players"])
        if taken := [name for name in fields["players"] if name.casefold() in RESERVED]:
            raise BadInput(f"{taken[0]!r} already means something in the game; give that player a nickname")
    for field, flag in {"sounds": "--sounds", **{option.field: option.flag for option in catalogue.options()}}.items():
        if isinstance(fields.get(field), Mapping) and "players" not in fields:
            raise BadInput(f"{flag} needs --players")
    seated = {"players": _STAND_INS, **fields}
    if "game" in fields:
        catalogue.make_plan(seated)
    for option in catalogue.options():
        # A bad value is refused even where this game would not use it, unless some game could.
        if option.field in fields:
            games = [game.name for game in catalogue.CATALOGUE.values() if option in game.options]
            alone = {name: seated[name] for name in ("players", option.field)}
            objections = [catalogue.objection({**alone, "game": game}) for game in games]
            if all(objections):
                raise BadInput("; ".join(objections))
    if "game" not in fields:
        Plan(
            **{name: value for name, value in seated.items() if name in ("players", "ages", "wake", "sounds")}, game=""
        )


def check_same_game(fields: Mapping[str, Any], *plans: Plan) -> None:
    """The plans are the game's as it began and as it stands."""
    for name, value in fields.items():
        if name not in ("decks", "ages") and all(value != getattr(plan, name, value) for plan in plans):
            raise BadInput(f"the saved game keeps its own {name.replace('_', ' ')}; leave that option out to resume it")


def check_wake(wake: str) -> None:
    if not re.fullmatch(r"[^\W\d_]{2,}(?:[ '-][^\W\d_]+){0,2}", wake):
        raise BadInput(f"{wake[:40]!r} cannot be the wake word: use one to three words of letters")
    shouts = [shout.name for game in catalogue.CATALOGUE.values() for shout in game.shouts]
    shouted = [*shouts, *" ".join(shouts).split()]
    if wake.casefold() in (*RESERVED, "yes", "no", "ready", "done", *shouted):
        raise BadInput(f"{wake!r} cannot be the wake word: it already means something in the game")
