"""The games by name. No other shared code names one."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any

import msgspec

from facilitator.cards.deck import Deck
from facilitator.games.grumpy.game import GRUMPY
from facilitator.games.improv.game import IMPROV
from facilitator.host.definition import Game
from facilitator.plumbing.errors import BadInput
from facilitator.room.tape.recording.kinds import QuestionKinds
from facilitator.rules.options import Option
from facilitator.rules.plan import Plan
from facilitator.understanding import regulars
from facilitator.understanding.commands import COMMANDS
from facilitator.understanding.context import Command

CATALOGUE: dict[str, Game] = {game.name: game for game in (GRUMPY, IMPROV)}
DEMO = GRUMPY.name


def decks() -> tuple[Deck, ...]:
    """They are shuffled in this order, so a new game's decks go last and every seed deals as it did."""
    return tuple(dict.fromkeys(deck for game in CATALOGUE.values() for deck in game.decks))


def commands() -> tuple[Command, ...]:
    """Every host knows them all, so that it can say when one does not apply."""
    own = (command for game in CATALOGUE.values() for command in game.commands)
    return (*COMMANDS, *regulars.commands(decks()), *own)


def options() -> tuple[Option, ...]:
    return tuple({option.flag: option for game in CATALOGUE.values() for option in game.options}.values())


def question_kinds() -> dict[str, QuestionKinds]:
    return {name: game.recorded for name, game in CATALOGUE.items()}


def make_plan(given: Mapping[str, Any]) -> Plan:
    """Options of other games are left out, unless they say that they must not be."""
    kind = CATALOGUE[given["game"]].rules.plan
    own = {field.name for field in fields(kind)}
    for option in options():
        if option.elsewhere and option.field not in own and given.get(option.field) is not None:
            raise BadInput(option.elsewhere)
    return kind(**{name: value for name, value in given.items() if name in own})


def objection(given: Mapping[str, Any]) -> str:
    """Why these make no plan, if they do not."""
    try:
        make_plan(given)
    except BadInput as error:
        return str(error)
    return ""


def read_plan(saved: Mapping[str, Any]) -> Plan:
    """From a save or a recording."""
    if saved.get("game") not in list(CATALOGUE):
        raise msgspec.ValidationError(f"there is no game called {str(saved.get('game'))[:40]!r}")
    kind = CATALOGUE[saved["game"]].rules.plan
    return msgspec.convert({**kind.formerly, **saved}, kind)
