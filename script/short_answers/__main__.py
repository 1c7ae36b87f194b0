"""Trains the heads that hear short answers: `python -m script.short_answers FOLDER`. docs/hearing.md has the layout.

Needs the `train` extra, flite and espeak-ng. What is slow to make is kept, so a stopped run goes on from there.
"""

import argparse
from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np

from facilitator import models
from facilitator.hearing.recognisers.engines import QUICK_MODEL, WHISPER_MODEL
from facilitator.hearing.recognisers.whisper import head
from facilitator.hearing.recognisers.whisper.network import WhisperModel
from facilitator.plumbing import paths
from script.short_answers.fitting import Example, fitted
from script.short_answers.mixtures import Mixer

SHARD = 1000
"""Clips."""
SHARDS = {WHISPER_MODEL: 22, QUICK_MODEL: 10}
EPOCHS = 6


def encoded(mixer: Callable[[], Mixer], model: WhisperModel, seed: int, file: Path) -> list[Example]:
    if not file.exists():
        mixer().rng = np.random.default_rng([0, seed])
        clips = [mixer().clip() for _ in range(SHARD)]
        frames = [head.frames(head.brief(model, clip.samples)).astype(np.float16) for clip in clips]
        draft, labels = file.with_name("draft.npz"), [clip.label for clip in clips]
        np.savez(draft, frames=np.concatenate(frames), sizes=list(map(len, frames)), labels=labels)
        draft.replace(file)
    with np.load(file) as kept:
        return list(zip(np.split(kept["frames"], kept["sizes"].cumsum()[:-1]), kept["labels"].tolist(), strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--models", nargs="+", choices=list(SHARDS), default=list(SHARDS))
    parser.add_argument(
        "--kept", type=Path, default=paths.cache_dir() / "short-answers", help="empty it after changing the clips"
    )
    args = parser.parse_args()
    if not (args.folder / "train/spelled/words.tsv").is_file():
        parser.error(f"{args.folder} has no train/spelled/words.tsv; docs/hearing.md gives the layout")
    mixer = cache(lambda: Mixer(args.folder, args.kept))
    for name in args.models:
        model, examples = WhisperModel(models.ensure(name)), []
        for seed in range(SHARDS[name]):
            examples += encoded(mixer, model, seed, args.kept / f"{name}-train-{seed}.npz")
            print(f"{name}: {len(examples)} clips", flush=True)
        np.savez(head.FOLDER / f"{name}.npz", **fitted(examples, EPOCHS).arrays())


if __name__ == "__main__":
    main()
