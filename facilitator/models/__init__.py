"""The pretrained models: where each one is, and fetching it when it is not there."""

import os
import sys
from collections.abc import Collection
from pathlib import Path
from typing import get_args

from facilitator.models.manifest import Use, manifest
from facilitator.plumbing import paths
from facilitator.plumbing.errors import FacilitatorError

__all__ = ["ensure", "ensure_first_run", "present", "vosk_english"]

_VOSK_LAYOUTS = (
    "am/final.mdl conf/mfcc.conf conf/model.conf graph/HCLr.fst graph/Gr.fst graph/disambig_tid.int",
    "am/final.mdl conf/mfcc.conf conf/model.conf graph/HCLG.fst graph/words.txt",
    "final.mdl mfcc.conf HCLr.fst Gr.fst disambig_tid.int",
)
"""What libvosk reads from a small model, a large one and an old one. It may abort the process over a missing file."""
_VOSK_IVECTOR = [
    f"ivector/{file}"
    for file in ("final.ie", "final.dubm", "final.mat", "global_cmvn.stats", "online_cmvn.conf", "splice.conf")
]

# ONNX Runtime reports to Microsoft unless this is set before it is imported. Child processes inherit it.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"


def ensure(name: str) -> Path:
    """The folder of a model that is ready to load, fetched first if need be."""
    model = manifest()[name]
    if not model.ready:
        from facilitator.models.install import install  # The HTTP client alone takes a tenth of a second.

        install(model)
    return model.path


def present(name: str) -> Path:
    """The folder of a model that has to be there already."""
    model = manifest()[name]
    if not model.ready:
        raise FacilitatorError(f"the {name} model is missing; `facilitator models {name}` fetches it")
    return model.path


def ensure_first_run(uses: Collection[Use] = get_args(Use)) -> None:
    """Fetch all that a game with these uses needs."""
    missing = [model for model in manifest().values() if model.first_run and not model.ready]
    wanted = [model for model in missing if model.only_for in (None, *uses)]
    if wanted:
        size = sum(model.download_size for model in wanted) / 1e6
        names = ", ".join(model.name for model in wanted)
        print(f"Downloading {size:.0f} MB ({names}). This happens once.", file=sys.stderr)
    for model in wanted:
        ensure(model.name)


def vosk_english() -> Path | None:
    """A whole English Vosk model in the models folder, under the name that its makers gave it."""
    for folder in sorted(paths.models_dir().glob("vosk-model*-en-*")):
        if any(all((folder / file).is_file() for file in (*files.split(), *_VOSK_IVECTOR)) for files in _VOSK_LAYOUTS):
            return folder
    return None
