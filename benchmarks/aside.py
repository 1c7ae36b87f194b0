"""The recordings that nothing is trained or tuned on, so that figures can be reported on them."""

import zlib
from pathlib import Path

_CHOSEN = ("theo", "1688", "2033", "3080", "trn00", "trn01", "trn02", "trn03", "track1", "track2")
"""From the sets that have too few to draw lots: a reader of digits, three of stories, four meetings, two songs."""


def is_aside(file: Path) -> bool:
    """Of the sets with many speakers, a quarter of the speakers."""
    folder, names = file.parent.name, file.stem.split("_")
    if folder in ("words", "commands"):
        speaker = names[1]
    elif folder in ("spelled", "votes", "wagers"):
        speaker = file.stem.split("-")[1]
    elif file.parent.parent.name == "readers":
        speaker = folder
    else:
        return any(name in _CHOSEN for name in (folder, file.stem, *names[1:2]))
    return zlib.crc32(speaker.encode()) % 4 == 0
