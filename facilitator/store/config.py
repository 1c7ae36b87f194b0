"""The table's standing preferences. A flag overrides each; a replay reads none."""

import tomllib
from pathlib import Path
from typing import Literal, get_args

import msgspec

from facilitator.plumbing import paths
from facilitator.plumbing.errors import BadInput
from facilitator.plumbing.text import decode, visible
from facilitator.speaking.speech import VOICES, VoiceChoice

EngineChoice = Literal["whisper", "whisper-light", "vosk"]
_CHOICES = {"voice": VOICES, "engine": get_args(EngineChoice)}
_LARGEST_FILE = 10_000
"""tomllib takes quadratic time and memory over a dotted key."""
_PLAIN = str.maketrans("“”\xa0", '"" ')
"""What TextEdit makes of typed quotes, and a web page of spaces."""


class Config(msgspec.Struct, frozen=True):
    microphone: str | None = None
    speaker: str | None = None
    voice: VoiceChoice = "piper"
    plain: bool = False
    easy: bool = False
    rate: float = 1.0
    engine: EngineChoice | None = None
    wake: str | None = None
    timer: float | None = None
    hesitation: float | None = None


def load_config() -> Config:
    path = paths.config_file()
    try:
        path = _as_saved(path)
        if path.stat().st_size > _LARGEST_FILE:
            raise BadInput(f"the file may be {_LARGEST_FILE:,} bytes at most")
        return _read(decode(path.read_bytes()))
    except (FileNotFoundError, NotADirectoryError):
        return Config()
    except OSError as error:
        raise BadInput(f"cannot read {path}: {error.strerror}") from None
    except tomllib.TOMLDecodeError as error:
        raise BadInput(f'{path}: {error}; write one a line, like wake = "Umpire" or plain = true') from None
    except (BadInput, msgspec.ValidationError, ValueError, RecursionError) as error:
        raise BadInput(f"{path}: {error}") from None


def _as_saved(path: Path) -> Path:
    """In any letter case, and with the extension that an editor adds and Windows then hides."""
    if path.exists():
        return path
    names = (path.name, f"{path.name}.txt", f"{path.name}.toml", f"{path.stem}.txt")
    found = sorted(file for file in path.parent.iterdir() if file.name.lower() in names)
    if found[1:]:
        raise BadInput(f"both {found[0].name} and {found[1].name} hold preferences; keep one")
    return found[0] if found else path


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
