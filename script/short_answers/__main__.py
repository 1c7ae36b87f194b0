"""Trains the heads that hear short answers: `python -m script.short_answers FOLDER`. docs/hearing.md has the layout.

Needs the `train` extra, flite and espeak-ng. What is slow to make is kept, so a stopped run goes on from there.
"""

import argparse
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from pathlib import Path

import numpy as np

from facilitator import models
from facilitator.hearing.recognisers.engines import QUICK_MODEL, WHISPER_MODEL
from facilitator.hearing.recognisers.whisper import head
from facilitator.hearing.recognisers.whisper.network import WhisperModel
from facilitator.plumbing import paths
from script.short_answers.fitting import Example, fitted
from script.short_answers.mixtures import Mixer

SHARDS = (*[1000] * 24, 200)
"""Clips in each. The last are near misses, of which more would cost true answers."""
MODELS = {WHISPER_MODEL: len(SHARDS), QUICK_MODEL: len(SHARDS) - 1}
"""How many of them each learns from. The light head loses true answers even to these few."""
EPOCHS = 6


def kept(file: Path, make: Callable[[], Iterable[Example]]) -> list[Example]:
    """Labelled arrays of any length, from the file if it is there."""
    if not file.exists():
        arrays, labels = zip(*make(), strict=True)
        draft = file.with_suffix(".draft.npz")
        np.savez(draft, rows=np.concatenate(arrays, dtype=np.float16), sizes=list(map(len, arrays)), labels=labels)
        draft.replace(file)
    with np.load(file) as shard:
        return list(zip(np.split(shard["rows"], shard["sizes"].cumsum()[:-1]), shard["labels"].tolist(), strict=True))


def mixed(mixer: Callable[[], Mixer], seed: int) -> Iterator[Example]:
    mixer().rng = np.random.default_rng([0, seed])
    for _ in range(SHARDS[seed]):
        clip = mixer().clip(near_miss=seed == len(SHARDS) - 1)
        yield clip.samples, clip.label


def encoded(model: WhisperModel, clips: Callable[[], list[Example]]) -> Iterator[Example]:
    for samples, label in clips():
        yield head.frames(head.brief(model, samples.astype(np.float32))), label


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--models", nargs="+", choices=MODELS, default=list(MODELS))
    parser.add_argument(
        "--kept", type=Path, default=paths.cache_dir() / "short-answers", help="empty it after changing the clips"
    )
    args = parser.parse_args()
    if not (args.folder / "train/spelled/words.tsv").is_file():
        parser.error(f"{args.folder} has no train/spelled/words.tsv; docs/hearing.md gives the layout")
    mixer = cache(lambda: Mixer(args.folder, args.kept))
    for name in args.models:
        model, examples = WhisperModel(models.ensure(name)), []
        for seed in range(MODELS[name]):
            clips = partial(kept, args.kept / f"clips-{seed}.npz", partial(mixed, mixer, seed))
            examples += kept(args.kept / f"{name}-{seed}.npz", partial(encoded, model, clips))
            print(f"{name}: {len(examples)} clips", flush=True)
        np.savez(head.FOLDER / f"{name}.npz", **fitted(examples, EPOCHS).arrays())


if __name__ == "__main__":
    main()
