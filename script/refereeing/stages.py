"""The stages of training, and the examples that each is fitted to, which are made on every core and kept."""

import argparse
import pickle
import zlib
from collections.abc import Callable
from functools import cache, partial
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import numpy as np
import torch

from benchmarks.party.evening import Case, Evening, evening
from benchmarks.party.sitting import NETWORKS, Ruling
from benchmarks.party.stock import Stock
from facilitator.games import improv
from facilitator.hearing import activity
from script.refereeing import evidence, sounds, verdict
from script.refereeing.prints import LateTracker

CLIPS, EVENINGS = 2400, 440
WEIGHTS = Path(improv.__file__).with_name("networks.npz")


def stored(file: Path, make: Callable[[], Any]) -> Any:
    if not file.exists():
        file.with_suffix(".draft").write_bytes(pickle.dumps(make()))
        file.with_suffix(".draft").replace(file)
    return pickle.loads(file.read_bytes())


@cache
def stock(folder: Path, keep: Path) -> Stock:
    return stored(keep / "stock.pickle", lambda: Stock.to_learn_from(folder))


def kept(args: argparse.Namespace, make: Callable[..., Any], number: int) -> Any:
    """Each thing has a seed of its own, so it does not matter which process makes it, or when."""
    rng = np.random.default_rng([zlib.crc32(make.__name__.encode()), number])
    return stored(args.kept / f"{make.__name__}-{number}.pickle", lambda: make(args, number, rng))


def many(args: argparse.Namespace, make: Callable[..., Any], count: int) -> list[Any]:
    stock(args.folder, args.kept)
    with get_context("spawn").Pool(initializer=torch.set_num_threads, initargs=[1]) as pool:
        return pool.map(partial(kept, args, make), range(count), chunksize=1)


def clip(args: argparse.Namespace, _: int, rng: np.random.Generator) -> sounds.Clip:
    return sounds.clip(stock(args.folder, args.kept), rng)


def party(args: argparse.Namespace, _: int, rng: np.random.Generator) -> Evening:
    made = evening(stock(args.folder, args.kept), Case.any(rng), rng, tracker := LateTracker())
    tracker.finish()
    return made


def lessons(args: argparse.Namespace, number: int, rng: np.random.Generator) -> list[evidence.Lesson]:
    return list(evidence.lessons(kept(args, party, number), rng))


def rulings(args: argparse.Namespace, number: int, rng: np.random.Generator) -> list[Ruling]:
    return verdict.rulings(kept(args, party, number), NETWORKS, rng)


def train_sounds(args: argparse.Namespace) -> None:
    np.savez(activity.WEIGHTS, **sounds.fitted(many(args, clip, CLIPS)).arrays())


def train_evidence(args: argparse.Namespace) -> None:
    scenes = [scene for own in many(args, lessons, EVENINGS) for scene in own]
    prints, moves = evidence.fitted_print_and_move(scenes)
    np.savez(WEIGHTS, **evidence.fitted_span(scenes).arrays("span"), **prints.arrays("print"), **moves.arrays("move"))


def train_verdict(args: argparse.Namespace) -> None:
    examples = [ruling for own in many(args, rulings, EVENINGS) for ruling in own]
    with np.load(WEIGHTS) as arrays:
        others = dict(arrays)
    np.savez(WEIGHTS, **others | verdict.fitted(examples).arrays("verdict"))


STAGES = {"sounds": train_sounds, "evidence": train_evidence, "verdict": train_verdict}
