"""Where things are kept."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Literal

import platformdirs

_APP = "facilitator"
_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries decks/, recordings/ and the manifest inside the package; a checkout has them beside it.
_IN_WHEEL = _PACKAGE / "bundled"


def bundled(name: Literal["decks", "recordings", "models"]) -> Path:
    """A folder that ships with the program. Its `models` is only sure to hold the manifest."""
    return (_IN_WHEEL if _IN_WHEEL.is_dir() else _PACKAGE.parent) / name


def models_dir() -> Path:
    # Not under FACILITATOR_HOME, so that a throwaway home does not download everything again.
    if chosen := _from_environment("FACILITATOR_MODELS"):
        return chosen
    if _IN_WHEEL.is_dir():
        return platformdirs.user_data_path(_APP, appauthor=False) / "models"
    return bundled("models")


def data_dir() -> Path:
    return _home() or platformdirs.user_data_path(_APP, appauthor=False)


def saves_dir() -> Path:
    return data_dir() / "saves"


def cache_dir() -> Path:
    home = _home()
    return home / "cache" if home else platformdirs.user_cache_path(_APP, appauthor=False)


def config_file() -> Path:
    return (_home() or platformdirs.user_config_path(_APP, appauthor=False)) / "config.toml"


def make_private(folder: Path) -> None:
    """For names, votes and voices, which are no business of the machine's other accounts."""
    folder.mkdir(parents=True, exist_ok=True)
    with suppress(OSError):  # Some disks have no permissions.
        folder.chmod(0o700)


def _home() -> Path | None:
    return _from_environment("FACILITATOR_HOME")


def _from_environment(variable: str) -> Path | None:
    value = os.environ.get(variable)
    return Path(value).expanduser().absolute() if value else None
