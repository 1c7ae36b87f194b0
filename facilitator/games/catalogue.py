"""The games by name."""

from collections.abc import Mapping
from typing import Any

from facilitator.games.common import Game
from facilitator.games.grumpy import GRUMPY
from facilitator.games.improv.rules import IMPROV
from facilitator.games.plan import GameName

CATALOGUE: Mapping[GameName, Game[Any]] = {"grumpy": GRUMPY, "improv": IMPROV}
