"""Whether real conversation moves the game or draws a reply, and whether the answer after it is still taken.

The talk is that of the meetings which script/train_meanings.py sets aside, and the answers are the fifth of
phrasings/tuned.txt that it sets aside. Both go through the real host as cues.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random

from benchmarks.talk import SITUATIONS, Guests, _reached, outcome
from script.train_meanings import meetings, tuned

SITUATION_OF = {kind: kind for kind in ("ready", "vote", "token", "style", "prop", "wager", "thumbs")}
SITUATION_OF["player"] = "youngest"
UTTERANCES, OPENING_WORDS, LONGEST = 8, 6, 25


def stretches(folder: Path, seed: int = 0) -> Iterator[list[str]]:
    """Each opens with a whole sentence, so that a "yeah" further on is said to a friend."""
    rng = Random(seed)
    talks = [[each for each in talk if len(each.split()) <= LONGEST] for talk in meetings(folder, aside=True)]
    while talk := rng.choice(talks):
        at = rng.randrange(len(talk) - UTTERANCES)
        if len(talk[at].split()) >= OPENING_WORDS:
            yield [each.replace(": ", " ") for each in talk[at : at + UTTERANCES]]


def effect(guests: Guests, words: str) -> str:
    before, guests.said = guests.standing(), []
    guests.say(words)
    if guests.standing() != before and guests.asking.get("kind") != "confirm":
        return "moved"
    return "replied" if guests.said else "let be"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("meetings", type=Path)
    parser.add_argument("--each", type=int, default=40, help="stretches for each kind of question")
    parser.add_argument("--misses", action="store_true")
    args = parser.parse_args()
    talk, then, source, answers = Counter[str](), Counter[str](), stretches(args.meetings), tuned(aside=True)
    for kind, situation in SITUATION_OF.items():
        round, until, _ = SITUATIONS[situation]
        idle = outcome(situation, "-").standing
        usable = [each for each in answers[kind] if outcome(situation, each).standing != idle]
        usable = [each for each in usable if not outcome(situation, each).confirming]
        for number in range(args.each):
            guests, answer = Guests(_reached(round, until), until), usable[number % len(usable)]
            marks = ((effect(guests, words), words) for words in next(source))
            mark, words = next((each for each in marks if each[0] != "let be"), ("let be", ""))
            talk[mark] += 1
            if mark == "let be":
                effect(guests, answer)
                taken = guests.standing() == outcome(situation, answer).standing and guests.said
                mark, words = "taken" if taken else "asked" if guests.said else "missed", answer
                then[mark] += 1
            if args.misses and mark != "taken":
                print(f"{mark}: [{situation}] {words}")
    for name, tally in ("stretches of talk", talk), ("answers after them", then):
        print(f"{tally.total()} {name}:", ", ".join(f"{n / tally.total():.1%} {mark}" for mark, n in tally.items()))


if __name__ == "__main__":
    main()
