"""Whether this machine is too slow for the larger Whisper, measured once."""

import platform
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import msgspec
import numpy as np

from facilitator.hearing.audio import RATE
from facilitator.plumbing import paths

SLOW = 0.4
"""Processor time for one look, against the length of the clip. From here on, it would fall behind a story."""


def is_slow(model: Callable[[], Path]) -> bool:
    """`model` fetches the larger Whisper, which a machine that is known to be slow never needs again."""
    # The models folder may have been prepared on another machine.
    file, machine = paths.models_dir() / "speed.json", f"{platform.node()} {platform.machine()}"
    known: dict[str, float] = {}
    with suppress(OSError, ValueError, msgspec.DecodeError):
        known = msgspec.json.decode(file.read_bytes(), type=dict[str, float])
    if machine not in known:
        known[machine] = round(measure(model()), 3)
        with suppress(OSError):
            file.write_bytes(msgspec.json.encode(known))
    return known[machine] > SLOW


def measure(folder: Path) -> float:
    """Processor time, so that a busy moment at the first start does not count against the machine for good."""
    from facilitator.hearing.recognisers.whisper.network import WhisperModel, window_for

    model = WhisperModel(folder)
    hiss = np.random.default_rng(0).normal(size=2 * RATE).astype(np.float32)

    def look() -> float:
        began = time.process_time()
        model.decode(model.encode(hiss, window_for(2)), "", model.tokens("My uncle kept a ladder in the"), 1)
        return (time.process_time() - began) * RATE / len(hiss)

    first = look()  # It pays for setting up, so a slow one gets a second chance.
    return first if first <= SLOW else min(first, look())
