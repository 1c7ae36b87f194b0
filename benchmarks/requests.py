"""How often the picker names the command or the topic that was meant, on wordings that it was not trained on."""

import argparse
import time
from collections import Counter, defaultdict
from pathlib import Path
from statistics import median

from facilitator.store.meanings import SET_UP, meanings
from facilitator.understanding.meaning import DENIED, NONE
from facilitator.understanding.topics import ABOUT
from script.train_meanings import NAMES, read

PACKAGES = {"grumpy": f"{SET_UP}.grumpy", "improv": f"{SET_UP}.improv", "set-up": SET_UP}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--misses", action="store_true")
    args = parser.parse_args()
    tallies, seconds = defaultdict[str, Counter[str]](Counter), []
    for name, package in PACKAGES.items():
        for meant, texts in read(Path(__file__).with_name("requests") / f"held-out-{name}.txt").items():
            for text in texts:
                began = time.process_time()
                pick = meanings(package).pick(text, NAMES, woken=True)
                seconds.append(time.process_time() - began)
                got = pick.label if pick and pick.label != DENIED else NONE
                mark = "right" if got == meant else "not understood" if got == NONE else "wrong"
                tallies["topics" if meant.startswith(ABOUT) else "neither" if meant == NONE else "commands"][mark] += 1
                if args.misses and mark != "right":
                    print(f"{mark}: [{meant}] {text} -> {pick}")
    for group, tally in tallies.items():
        print(f"{group}, {tally.total()}:", ", ".join(f"{n / tally.total():.1%} {mark}" for mark, n in tally.items()))
    print(f"median {median(seconds) * 1000:.1f} ms of CPU")


if __name__ == "__main__":
    main()
