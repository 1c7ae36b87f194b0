"""The table's standing preferences. A flag overrides each; a replay reads none."""

import tomllib
from pathlib import Path
from typing import Literal, get_args

import msgspec

from facilitator.plumbing import paths
from facilitator.plumbing.cleaning import visible
from facilitator.plumbing.errors import BadInput
from facilitator.plumbing.text import decode
from facilitator.speaking.speech import VOICES, VoiceChoice

EngineChoice = Literal["whisper", "whisper-light", "vosk"]
_CHOICES = {"voice": VOICES, "engine": get_args(EngineChoice)}
_PLAIN = str.maketrans("“”\xa0", '"" ')
"""What TextEdit makes of typed quotes, and a web page of spaces."""


class Config(msgspec.Struct, frozen=True):
    microphone: str | None = None
    speaker: str | None = None
    voice: VoiceChoice = "piper"
    plain: bool = False
    rate: float = 1.0
    engine: EngineChoice | None = None
    wake: str | None = None
    timer: float | None = None
    hesitation: float | None = None


def load_config() -> Config:
    path = paths.config_file()
    try:
        # Notepad adds an extension, which Windows then hides.
        path = next(filter(Path.exists, (path, path.with_suffix(".toml.txt"))), path)
        return _read(decode(path.read_bytes()))
    except (FileNotFoundError, NotADirectoryError):
        return Config()
    except OSError as error:
        raise BadInput(f"cannot read {path}: {error.strerror}") from None
    except tomllib.TOMLDecodeError as error:
        raise BadInput(f'{path}: {error}; write one a line, like wake = "Umpire" or plain = true') from None
    except (BadInput, msgspec.ValidationError) as error:
        raise BadInput(f"{path}: {error}") from None


def _read(text: str) -> Config:
    lines = ("" if line.startswith("```") else visible(line) for line in text.translate(_PLAIN).splitlines())
    given = {name.lower(): value for name, value in tomllib.loads("\n".join(lines)).items()}
    for name, choices in _CHOICES.items():
        if name in given:
            given[name] = str(given[name]).strip().lower()
            if given[name] not in choices:
                raise BadInput(f"there is no {name} {given[name][:40]!r}; use {', '.join(choices)}")
    if unknown := [name for name in given if name not in Config.__struct_fields__]:
        raise BadInput(f"there is no preference {unknown[0][:40]!r}; use {', '.join(Config.__struct_fields__)}")
    return msgspec.convert(given, Config, strict=False)
