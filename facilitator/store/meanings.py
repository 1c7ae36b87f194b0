"""The trained layers and the pages of answers, which lie beside the code that they are about."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files

import msgspec
import numpy as np

from facilitator.models.encoder import embed
from facilitator.understanding.answers import ABOUT, Answer
from facilitator.understanding.meaning import Meanings

ADDRESSING, SHARED, SET_UP = "facilitator.understanding", "facilitator.host", "facilitator.games"


@cache
def meanings(package: str) -> Meanings:
    """The labels of ADDRESSING are kinds of question. Those of SET_UP or a game's package are commands and topics."""
    with (files(package) / "meanings.npz").open("rb") as file, np.load(file) as kept:
        return Meanings(tuple(kept["labels"].tolist()), kept["steps"] * kept["step"], embed)


@cache
def answers(package: str) -> Mapping[str, Answer]:
    """By label. Its own page has the last word over the shared one."""
    pages = ((files(each) / "answers.toml").read_bytes() for each in (SHARED, package))
    return {
        ABOUT + topic: answer
        for page in pages
        for topic, answer in msgspec.toml.decode(page, type=dict[str, Answer]).items()
    }
