"""The pretrained models: where each one is, and fetching it when it is not there."""

import os
from pathlib import Path

from facilitator import paths
from facilitator.models.manifest import manifest

__all__ = ["ensure", "ensure_first_run", "vosk_english"]

# ONNX Runtime reports to Microsoft unless this is set before it is imported. Child processes inherit it.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"


def ensure(name: str) -> Path:
    """The folder of a model that is ready to load, fetched first if need be."""
    model = manifest()[name]
    if not model.ready:
        from facilitator.models.install import install  # The HTTP client alone takes a tenth of a second.

        install(model)
    return model.path


def ensure_first_run() -> None:
    """Fetch all that a game may need, so that nothing is downloaded in the middle of one."""
    for model in manifest().values():
        if model.first_run:
            ensure(model.name)


def vosk_english() -> Path | None:
    """An English Vosk model in the models folder, under the name that its makers gave it."""
    for folder in sorted(paths.models_dir().glob("vosk-model*-en-*")):
        if (folder / "am" / "final.mdl").is_file() or (folder / "final.mdl").is_file():
            return folder
    return None
