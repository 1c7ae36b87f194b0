"""Tells the kinds of recording apart."""

import os
import sys
from collections.abc import Mapping
from pathlib import Path

from facilitator.plumbing.errors import BadInput
from facilitator.room.protocol import Room
from facilitator.room.tape.cues import read_cues, stream_cues
from facilitator.room.tape.decoding import NotAudio
from facilitator.room.tape.files import examine
from facilitator.room.tape.recording.kinds import QuestionKinds
from facilitator.room.tape.recording.rerun import Rerun
from facilitator.room.tape.recording.session import SESSION, read_session
from facilitator.room.tape.rooms import CueTape, FileTape

AUDIO_SUFFIXES = {".wav", ".flac", ".ogg", ".oga", ".opus", ".mp3", ".aiff", ".m4a", ".mp4", ".aac", ".webm"}


def open_tape(source: str, kinds: Mapping[str, QuestionKinds] | None = None) -> Room:
    """A room that plays an audio file, a cue file, a recorded folder, or "-" for cues on standard input.

    `kinds` is by game, for a recorded folder.
    """
    if source == "-":
        if sys.stdin is None:
            raise BadInput("standard input is closed, so there are no cues to read")
        return CueTape(stream_cues(sys.stdin.buffer), interactive=True)
    path = Path(source)
    if session := read_session(source):
        return Rerun(path, (kinds or {}).get(str(session.options.get("game")), QuestionKinds()))
    if os.path.isdir(source):  # noqa: PTH112, since Path raises on a name that is too long
        raise BadInput(f"{path}: not a folder written by --record, since it has no {SESSION}")
    try:
        return FileTape(examine(path))
    except NotAudio:
        if path.suffix.lower() in AUDIO_SUFFIXES:
            raise
    return CueTape(read_cues(path))
