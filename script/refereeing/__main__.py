"""Trains the referee's networks: `python -m script.refereeing FOLDER`. docs/refereeing.md has the layout.

Needs the `train` extra. Each stage hears with the weights of the one before. What is slow to make is kept, so a
stopped run goes on from there.
"""

import argparse
from pathlib import Path

import torch

from facilitator.plumbing import paths
from script.refereeing.stages import STAGES


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--stages", nargs="+", choices=list(STAGES), default=list(STAGES))
    parser.add_argument("--kept", type=Path, default=paths.cache_dir() / "refereeing", help="empty it after a change")
    args = parser.parse_args()
    if not all((args.folder / part).is_dir() for part in ("train/readers", "train/commands", "music", "noise")):
        parser.error(f"{args.folder} lacks some of the recordings; docs/refereeing.md gives the layout")
    args.kept.mkdir(parents=True, exist_ok=True)
    torch.set_num_threads(1)
    for name in filter(args.stages.__contains__, STAGES):
        STAGES[name](args)
        print(f"{name}: done", flush=True)


if __name__ == "__main__":
    main()
