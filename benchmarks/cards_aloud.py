"""Speaks each game's cards in its host's voice and checks that the recogniser, given no hints, hears them back.

    python -m benchmarks.cards_aloud [PART...] [--voice NAME] [--most N] [--decks DIR] [--passed FILE]

A part is a deck, `names`, `amounts` or `jokes`; the default is every deck. A sentence passes when every word comes
back, whatever its spelling ("40" for "forty", "knights" for "nights"). A noun is spoken within a sentence, and passes
when it and no other noun of the deck is ticked off.
"""

import argparse
import difflib
import re
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from random import Random

import jellyfish
import numpy as np
import soxr
from unicode_rbnf import RbnfEngine

from facilitator.cards.deck import Decks
from facilitator.cards.reading import load_decks
from facilitator.cli.session import part_in
from facilitator.games import catalogue
from facilitator.games.improv.decks import NOUNS, STYLES
from facilitator.hearing.audio import RATE, Samples
from facilitator.hearing.recognisers.engines import ENGINES, load_recogniser
from facilitator.hearing.recognisers.protocol import Hints
from facilitator.host.character.definition import Character
from facilitator.host.definition import Game
from facilitator.language.nouns import spot
from facilitator.language.sounds import likeness, plain
from facilitator.speaking.speaker import Speaker
from facilitator.speaking.speech import VOICES
from facilitator.speaking.text import sentences

CARRIERS = {NOUNS: "And then we saw the {} again.", STYLES: "Everyone plays it {}."}
NAMES = (
    "Alice", "Ben", "Carlos", "Diana", "Ethan", "Fiona", "George", "Hannah", "Priya", "Mohammed",
    "Olga", "Tom", "Zoe", "Keiko", "Luis", "Grace", "Sam", "Nadia", "Oliver", "Ruth",
)  # fmt: skip
AMOUNTS = (7, 13, 15, 16, 28, 30, 50, 60, 75, 110, 250, 400, 685, 950)
BLANKS = defaultdict(
    lambda: "Alice", letter="C", letters="B and C", number="two", round="two", votes="two votes", amount="50",
    noun="walrus", prop="spoon", text="Morning people.", style="like a pirate.", wake="Referee",
)  # fmt: skip
NUMBERS = RbnfEngine.for_language("en")


def spoken(speaker: Speaker, text: str) -> Samples:
    gap = np.zeros(RATE // 4, np.float32)
    clips = [soxr.resample(clip.samples, clip.rate, RATE) for clip in speaker.render(text)]
    return np.concatenate([gap, *(part for clip in clips for part in (clip, gap))])


def words(text: str) -> list[str]:
    spelt = re.sub(r"\d+", lambda digits: f" {NUMBERS.format_number(int(digits[0])).text} ", text)
    return plain(spelt.replace("%", " percent").replace("-", " ")).replace("one hundred", "hundred").split()


def same_words(said: str, heard: str) -> bool:
    ours, theirs = words(said), words(heard)
    for kind, a, b, c, d in difflib.SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes():
        first, second = "".join(ours[a:b]), "".join(theirs[c:d])
        # "A" and "the" are one breath apart, and a card means the same with either.
        if kind == "equal" or {first, second} <= {"a", "an", "the", ""}:
            continue
        alike = jellyfish.metaphone(first) == jellyfish.metaphone(second) and likeness(first, second) >= 0.85
        if not alike and likeness(first, second) < 0.95:
            return False
    return True


def parts(game: Game, decks: Decks) -> dict[str, list[str]]:
    character = game.character or Character()
    jokes = (line for lines in (*character.quips.values(), *character.remarks.values()) for line in lines)
    return {
        **{str(deck): [CARRIERS.get(deck, "{}").format(card.text) for card in decks[deck]] for deck in game.decks},
        "names": [f"What did you pick, {name}?" for name in NAMES],
        "amounts": [f"That makes {amount} in all." for amount in AMOUNTS],
        "jokes": list(dict.fromkeys(part for line in jokes for part in sentences(line.format_map(BLANKS)))),
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART", default=catalogue.decks())
    parser.add_argument("--voice", choices=VOICES, default="piper")
    parser.add_argument("--most", type=int, help="a sample of this many from each part")
    parser.add_argument("--decks", type=Path, help="a folder of your own decks")
    parser.add_argument("--engine", choices=ENGINES)
    parser.add_argument("--passed", type=Path, help="a file to keep the lines that pass in; a rerun skips them")
    args = parser.parse_args()
    passed = set(args.passed.read_text("utf-8").splitlines()) if args.passed and args.passed.exists() else set()
    decks, recogniser = load_decks(catalogue.decks(), args.decks), load_recogniser(args.engine)
    nouns, failures = [card.text for card in decks[NOUNS]], 0
    for game in catalogue.CATALOGUE.values():
        part = part_in(game.name, plain=False)
        with closing(Speaker(args.voice, remark=print, part=part)) as speaker:
            for name, lines in parts(game, decks).items():
                if name not in args.parts:
                    continue
                sample, failed = Random(0).sample(lines, min(len(lines), args.most or len(lines))), 0
                for line in (line for line in sample if line not in passed):
                    heard = recogniser.transcribe(spoken(speaker, line), Hints()).text
                    said = spot(line.split(), nouns)
                    if not (spot(heard.split(), nouns) == said if name == NOUNS else same_words(line, heard)):
                        failed += 1
                        print(f"  {line}  ->  {heard}", flush=True)
                    elif args.passed:
                        with args.passed.open("a", encoding="utf-8") as file:
                            print(line, file=file)
                print(f"{game.name} {name}: {len(sample) - failed} of {len(sample)} heard back", flush=True)
                failures += failed
    return int(failures > 0)


if __name__ == "__main__":
    raise SystemExit(main())
