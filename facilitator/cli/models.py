"""List the models, or fetch the ones named."""

import argparse
import shutil
import sys
from pathlib import Path

from rich.console import Console
from rich.table import Table

from facilitator import models
from facilitator.models.manifest import Model, manifest
from facilitator.plumbing import paths
from facilitator.plumbing.errors import BadInput, FacilitatorError

_DEFAULT = "default"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "names",
        nargs="*",
        metavar="NAME",
        help=f"a model to fetch: `{_DEFAULT}` is all that a game needs, `vosk` also switches to that recogniser",
    )
    parser.add_argument("--to", type=Path, metavar="DIR", help="fill this folder, for a machine that is never online")


def run(args: argparse.Namespace) -> int:
    known = [_DEFAULT, *manifest()]
    if unknown := [name for name in args.names if name not in known]:
        raise BadInput(f"There is no model called {unknown[0]!r}. Choose from {', '.join(known)}.")
    if args.to:
        return _export(args.names, args.to.expanduser().absolute())
    for name in args.names:
        if name == _DEFAULT:
            models.ensure_first_run()
        else:
            models.ensure(name)
    _list()
    return 0


def _export(names: list[str], folder: Path) -> int:
    """Converted and unpacked, so that the other machine has nothing left to do."""
    usual = _DEFAULT in names or not names
    for model in manifest().values():
        if model.name in names or (usual and model.first_run):
            source = models.ensure(model.name)
            try:
                if source.resolve() != (folder / source.name).resolve():
                    # Without their permissions, which a memory stick cannot keep.
                    shutil.copytree(source, folder / source.name, copy_function=shutil.copyfile, dirs_exist_ok=True)
            except OSError as error:
                raise FacilitatorError(f"cannot copy {model.name} to {folder}: {error.strerror or error}") from None
    print(f"{folder} is ready. On the other machine, set FACILITATOR_MODELS to it, or copy what it holds into")
    print("the folder that `facilitator models` names there.")
    return 0


def _list() -> None:
    table = Table("Model", "State", "Download", "Licence", "Purpose", box=None, pad_edge=False)
    for model in manifest().values():
        table.add_row(model.name, _state(model), f"{model.download_size / 1e6:.0f} MB", model.licence, model.purpose)
    Console(width=None if sys.stdout.isatty() else 120).print(table)
    print(f"\nThe models folder is {paths.models_dir()}")
    if any(_state(model) == "missing" for model in manifest().values()):
        print(f"A game fetches what it needs; `facilitator models {_DEFAULT}` fetches all that is missing now.")
    if vosk := models.vosk_english():
        print(f"Vosk recognises the words, with {vosk.name}. To go back, use --engine whisper or delete that folder.")
    else:
        print("Whisper recognises the words. `facilitator models vosk` switches to Vosk.")


def _state(model: Model) -> str:
    return "ready" if model.ready else "missing" if model.first_run else "optional"
