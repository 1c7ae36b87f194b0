"""Getting a machine ready before anyone is asked anything: the engine that suits it, and the models for this game."""

import sys
from importlib import import_module
from pathlib import Path

from facilitator import models
from facilitator.cli.session import part_in
from facilitator.games.catalogue import CATALOGUE
from facilitator.hearing.recognisers import speed
from facilitator.hearing.recognisers.engines import LIGHT, default_engine, require_engine
from facilitator.models.manifest import Use
from facilitator.plumbing.errors import FacilitatorError
from facilitator.speaking.piper import MODELS
from facilitator.speaking.speech import Part, VoiceChoice

_SLOW = "This machine is slow, so the host listens with its light recogniser. `--engine whisper` uses the full one."
_NO_RUNTIME = (
    "a library needs Microsoft's Visual C++ runtime, which is missing or too old. "
    "Install it from https://aka.ms/vs/17/release/vc_redist.x64.exe and start again."
)
_NO_CHARACTER = "A voice could not be fetched, so the host uses its usual one. `--voice ljspeech` stops it trying."
_USES: dict[str, set[Use]] = {"whisper": {"whisper"}, LIGHT: {"light whisper"}, "vosk": set()}


def prepare(engine: str | None, game: str | None, voice: VoiceChoice, *, plain: bool = False) -> str:
    """The engine to use, with nothing left to download in mid-game. With no `game`, any may be chosen."""
    require_runtime()
    measured = engine is None and default_engine() == "whisper"
    engine = engine or default_engine()
    if engine == "vosk":
        require_engine(engine)
    uses: set[Use] = {"piper"} if voice == "piper" else set()
    games = [each for each in CATALOGUE.values() if game in (each.name, None)]
    if any(each.referee.hears_voices for each in games):
        uses.add("voices")

    def fetch(engine: str) -> Path:
        models.ensure_first_run(uses | _USES[engine])
        return require_engine(engine)

    if measured and speed.is_slow(lambda: fetch("whisper")):
        print(_SLOW, file=sys.stderr)
        engine = LIGHT
    fetch(engine)
    if voice != "piper" and voice != "system":
        models.ensure(MODELS[voice])
    elif voice == "piper" and any(part_in(each.name, plain=plain).voice != Part().voice for each in games):
        try:
            models.ensure_first_run({"characters"})
        except FacilitatorError:
            print(_NO_CHARACTER, file=sys.stderr)
    return engine


def require_runtime() -> None:
    """Otherwise its lack shows later, as a voice and an ear that fail for no reason given."""
    if sys.platform == "win32":
        try:
            import_module("onnxruntime")
        except ImportError as error:
            raise FacilitatorError(_NO_RUNTIME if "DLL" in str(error) else str(error)) from error
