"""The table's standing preferences. A flag overrides each; a replay reads none."""

import tomllib
from typing import Literal

import msgspec

from facilitator import paths
from facilitator.errors import BadInput


class Config(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    microphone: str | None = None
    speaker: str | None = None
    voice: Literal["piper", "system"] = "piper"
    rate: float = 1.0
    engine: Literal["whisper", "vosk"] | None = None
    wake: str | None = None
    timer: float | None = None
    hesitation: float | None = None


def load_config() -> Config:
    path = paths.config_file()
    try:
        data = path.read_bytes()
        # Windows editors add a byte-order mark, and PowerShell writes UTF-16.
        text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
        return msgspec.convert(tomllib.loads(text), Config)
    except (FileNotFoundError, NotADirectoryError):
        return Config()
    except OSError as error:
        raise BadInput(f"cannot read {path}: {error.strerror}") from None
    except (ValueError, msgspec.ValidationError) as error:
        raise BadInput(f"{path}: {error}") from None
