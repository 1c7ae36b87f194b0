"""The trained layers and the pages of answers, which lie beside the code that they are about."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files

import msgspec
import numpy as np

from facilitator.models.encoder import embed
from facilitator.understanding.context import Learnt
from facilitator.understanding.meaning import Meanings
from facilitator.understanding.topics import ABOUT, Topic

ADDRESSING, SHARED, SET_UP = "facilitator.understanding", "facilitator.host", "facilitator.games"


def learnt(package: str) -> Learnt:
    """For a game that has no examples of its own, the commands that all share."""
    pages = topics(package) if package else {}
    return Learnt(meanings(ADDRESSING), meanings(package or SET_UP), pages)


@cache
def meanings(package: str) -> Meanings:
    """The labels of ADDRESSING are kinds of question. Those of SET_UP or a game's package are commands and topics."""
    with (files(package) / "meanings.npz").open("rb") as file, np.load(file) as kept:
        labels, words = tuple(kept["labels"].tolist()), frozenset(kept["words"].tolist())
        return Meanings(labels, kept["steps"] * kept["step"], words, embed)


@cache
def topics(package: str) -> Mapping[str, Topic]:
    """By label. Its own page has the last word over the shared one."""
    pages = ((files(each) / "answers.toml").read_bytes() for each in (SHARED, package))
    return {
        ABOUT + topic: answer
        for page in pages
        for topic, answer in msgspec.toml.decode(page, type=dict[str, Topic]).items()
    }
