"""Which recogniser to use. The engines are imported on demand, as each takes a while to load."""

from collections.abc import Callable
from pathlib import Path

from facilitator import models
from facilitator.hearing.recognisers.protocol import Recogniser
from facilitator.plumbing.errors import BadInput

ENGINES = ("whisper", "vosk")
LIGHT = "whisper-light"
"""Whisper with its small model, for a slow machine."""
WHISPER_MODEL = "whisper-base.en"
QUICK_MODEL = "whisper-tiny.en"


def default_engine() -> str:
    return "vosk" if models.vosk_english() else "whisper"


def require_engine(engine: str, folder_of: Callable[[str], Path] = models.ensure) -> Path:
    """Its model's folder. Called ahead of a game, it fails there and then, where the listener would play on deaf."""
    if engine in ("whisper", LIGHT):
        return folder_of(QUICK_MODEL if engine == LIGHT else WHISPER_MODEL)
    if engine != "vosk":
        raise BadInput(f"there is no engine called {engine!r}; choose {' or '.join(ENGINES)}")
    if folder := models.vosk_english():
        return folder
    raise BadInput("there is no English Vosk model in the models folder; `facilitator models vosk` fetches one")


def load_recogniser(engine: str | None = None) -> Recogniser:
    engine = engine or default_engine()
    folder = require_engine(engine, models.present)  # A spare is loaded in mid-game, which is no time to download.
    if engine != "vosk":
        from facilitator.hearing.recognisers.whisper.recogniser import Whisper

        return Whisper(folder)
    from facilitator.hearing.recognisers.vosk import Vosk

    return Vosk(folder)


class Shelf:
    """The loaded recognisers, which one game hands on to the next for as long as they work."""

    def __init__(self, load: Callable[[str], Recogniser] = load_recogniser) -> None:
        self._load = load
        self._loaded: dict[str, Recogniser] = {}

    def get(self, engine: str) -> Recogniser:
        if engine not in self._loaded:
            self._loaded[engine] = self._load(engine)
        return self._loaded[engine]

    def discard(self, engine: str) -> None:
        self._loaded.pop(engine, None)


SHELF = Shelf()
