"""What a recorded folder says about its game: the options and the cards."""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import msgspec

from facilitator.cards.deck import Decks
from facilitator.plumbing.errors import BadInput

VERSION = 3
"""Version 2 had no `tapped` marks, and 1 no `overlap` marks or channels either. Both read as they stand."""
SESSION = "session.json"


class Session(msgspec.Struct, frozen=True):
    options: Mapping[str, Any]
    decks: Decks
    """The shuffled piles, top card first."""

    def to_json(self) -> str:
        decks = {deck: msgspec.to_builtins(cards) for deck, cards in self.decks.items()}
        return json.dumps({"version": VERSION, "options": dict(self.options), "decks": decks}, indent=1) + "\n"


def read_session(source: str) -> Session | None:
    """None unless `source` is a recorded folder."""
    path = Path(source, SESSION)
    if source == "-" or not os.path.isfile(path):  # noqa: PTH113, since Path raises on a name that is too long
        return None
    try:
        data = json.loads(path.read_bytes())
        if data["version"] not in range(1, VERSION + 1):
            raise BadInput(f"{path}: format version {data['version']!r} is unknown; the newest known is {VERSION}")
        return msgspec.convert(data, Session)
    except OSError as error:
        raise BadInput(f"{path}: cannot be read ({error.strerror})") from error
    except (ValueError, KeyError, TypeError, msgspec.ValidationError, RecursionError) as error:
        raise BadInput(f"{path}: damaged ({type(error).__name__}: {error})") from error
