"""How well scenes are called by ear alone: `python -m benchmarks.floor FOLDER`.

FOLDER is laid out as docs/refereeing.md says. Only the speakers, song, laugh and noise that are set aside are used.
Nobody says "pass". Each scene is tried with a buzzer about every second, so one table's buzzers are not independent.
"""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np

from benchmarks.microphones import Heads
from benchmarks.party.evening import Case, evening
from benchmarks.party.sitting import NETWORKS, Habits, Ruling, Sitting
from benchmarks.party.stock import Stock

PLAIN = Case(heads=Heads(sway=0.01, turn=0.15, leans=0.05))
CASES = {
    "adults": PLAIN,
    "still heads": Case(),
    "restless heads": Case(heads=Heads(sway=0.03, turn=0.5, leans=0.2)),
    "music": replace(PLAIN, music_db=10),
    "loud noise": replace(PLAIN, noise_db=5),
    "rowdy": replace(PLAIN, rowdy=True),
    "children": replace(PLAIN, children=True),
    "put-on voices": replace(PLAIN, put_on=True),
    "seats swapped": replace(PLAIN, swapped=True),
    "two microphones": replace(PLAIN, microphones=2),
}
CHANCES = (0, 0.5, 0.8, 0.9, 0.95, 0.98, 1)


def shares(rulings: Sequence[Ruling]) -> str:
    counts = Counter(ruling.outcome for ruling in rulings)
    parts = (f"{counts[outcome] / max(len(rulings), 1):.1%} {outcome}" for outcome in ("right", "asked", "wrong"))
    return f"{len(rulings)}: {', '.join(parts)}"


def calibration(rulings: Sequence[Ruling]) -> Iterator[str]:
    """How often the likeliest player was the right one, by the chance that they were given."""
    best = [(max(one.chances), one.played.survivors[np.argmax(one.chances)] in one.fair) for one in rulings]
    for least, most in pairwise(CHANCES):
        if fair := [right for chance, right in best if least <= chance < most]:
            yield f"chance {least:.0%} to {most:.0%}: {np.mean(fair):.1%} of {len(fair)} right"


def report(stock: Stock, tables: int, names: Sequence[str]) -> Iterator[str]:
    weighed: list[Ruling] = []
    for name in names:
        rulings, silences = [], 0
        for seed in range(tables):
            rng = np.random.default_rng([seed, list(CASES).index(name)])
            sitting = Sitting(evening(stock, CASES[name], rng), Habits(), NETWORKS, rng)
            rulings += sitting.rulings()
            silences += sitting.silences
        buzzers = [one for one in rulings if one.verdict.reason == "timer"]
        called = [one for one in rulings if one.verdict.reason == "hesitation"]
        yield (
            f"{name}: buzzers {shares(buzzers)}; those that drown the room "
            f"{shares([one for one in buzzers if one.cut_off])}; {sum(bool(one.fair) for one in called)} of "
            f"{silences} silences called, and {sum(not one.fair for one in called)} false calls"
        )
        weighed += [one for one in buzzers if one.chances]
    yield from calibration(weighed)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--tables", type=int, default=6, help="groups of four for each case, with five scenes each")
    parser.add_argument("--cases", nargs="+", choices=CASES, default=tuple(CASES), metavar="CASE")
    arguments = parser.parse_args()
    if len((aside := Stock.set_aside(arguments.folder)).speakers) < PLAIN.players:
        parser.error(f"{arguments.folder} has too few speakers that are set aside; docs/refereeing.md gives the layout")
    for line in report(aside, arguments.tables, arguments.cases):
        print(line, flush=True)
