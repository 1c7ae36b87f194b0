"""From a manifest entry to a ready folder. Stopped at any point, it leaves no model that only looks ready."""

import shutil
import sys
import zipfile
from pathlib import Path

from filelock import FileLock, Timeout

from facilitator.models.download import Unavailable, download, intact
from facilitator.models.manifest import Model, Source
from facilitator.plumbing import disk
from facilitator.plumbing.errors import FacilitatorError


def install(model: Model) -> None:
    work = model.path.parent / ".downloads" / model.name
    try:
        work.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(work.parent / f"{model.name}.lock")
        try:
            held = lock.acquire(timeout=0)
        except Timeout:
            print(f"Waiting for another facilitator, which is fetching {model.name}.", file=sys.stderr)
            held = lock.acquire()
        with held:
            if not model.ready:
                _build(model, work)
    except Unavailable as error:
        raise FacilitatorError(
            f"The {model.name} model is missing and could not be fetched: {error}. "
            f"Run `facilitator models {model.name}` when online, or copy it to {model.path}"
        ) from error
    except OSError as error:
        cause = error.strerror or error
        raise FacilitatorError(f"Cannot put the {model.name} model in {model.path.parent}: {cause}") from error


def _build(model: Model, work: Path) -> None:
    staged = work / "staged"
    shutil.rmtree(staged, ignore_errors=True)
    staged.mkdir(parents=True)
    files = {source.file: _fetched(source, model, work) for source in model.sources}
    if model.recipe == "whisper":
        from facilitator.models.whisper import convert

        convert(files, staged)
    elif model.recipe == "unzip":
        _unzip(files[model.sources[0].file], model.inside, staged)
    else:
        for name, file in files.items():
            shutil.copyfile(file, staged / name)
    _publish(model, staged)
    shutil.rmtree(work, ignore_errors=True)


def _fetched(source: Source, model: Model, work: Path) -> Path:
    """A file that was put in the model's folder by hand is not downloaded."""
    supplied = model.path / source.file
    return supplied if intact(supplied, source) else download(source, work, f"Fetching {model.name}")


def _unzip(file: Path, inside: str, staged: Path) -> None:
    top = inside[: inside.rfind("/") + 1]
    with zipfile.ZipFile(file) as archive:
        for member in archive.infolist():
            if member.filename.startswith(inside) and not member.is_dir():
                member.filename = member.filename.removeprefix(top)
                archive.extract(member, staged)


def _publish(model: Model, staged: Path) -> None:
    if lacking := [name for name in model.holds if not (staged / name).is_file()]:
        raise Unavailable(f"its archive has no {lacking[0]}")
    files = [file.relative_to(staged) for file in staged.rglob("*") if file.is_file()]
    for file in files:
        with (staged / file).open("rb+") as stream:
            disk.sync(stream.fileno())
    if not model.path.exists():
        staged.rename(model.path)
        return
    # The folder is the user's, so it is added to. The files that make it ready go in last.
    for file in sorted(files, key=lambda file: file.as_posix() in model.holds):
        (model.path / file).parent.mkdir(parents=True, exist_ok=True)
        shutil.move(staged / file, model.path / file)
