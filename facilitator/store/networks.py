"""The small networks that a game's referee weighs its clues with. They lie beside the game's code."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np

from facilitator.host.referee import Clues


def weigh(package: str, name: str, rows: Sequence[Clues]) -> list[float]:
    """The log-odds for each row. A clue that is missing counts as its usual value, and none can go beyond those met."""
    usual, (least, most), hidden, bias, out = _network(package, name)
    clues = np.array([[row.get(clue, value) for clue, value in usual] for row in rows])
    odds: list[float] = (np.tanh(np.minimum(np.maximum(clues, least), most) @ hidden + bias) @ out).tolist()
    return odds


@cache
def _network(package: str, name: str) -> tuple[Any, ...]:
    with (files(package) / "networks.npz").open("rb") as file, np.load(file) as kept:
        usual = list(zip(kept[f"{name} clues"].tolist(), kept[f"{name} usual"].tolist(), strict=True))
        return usual, *(kept[f"{name} {part}"].astype(float) for part in ("range", "hidden", "bias", "out"))
