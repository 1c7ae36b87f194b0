"""Trains the layers that tell whom an utterance is for, and which command or question it is.

    python -m script.train_meanings MEETINGS

MEETINGS is a folder of transcripts, a `speaker<TAB>turn` a line. Every fifth group of meetings is set aside for
benchmarks/table_talk.py. In a file of examples, `= label` heads lines of examples with `;` between them. `(a|b)` is
either, and `$slot` is filled from `SLOTS`. The same examples give the same weights.
"""

import argparse
import re
import shelve
import tomllib
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path
from random import Random
from zlib import crc32

import numpy as np

from facilitator.language.words import lexicon
from facilitator.models import encoder
from facilitator.plumbing import paths
from facilitator.understanding.attention import REACTION
from facilitator.understanding.meaning import NONE, PLAYER, TALK, Embed, features, plain
from facilitator.understanding.topics import ABOUT

ROOT = Path(__file__).parents[1]
SHARED, GAMES, ADDRESSING = (ROOT / "facilitator" / folder for folder in ("host", "games", "understanding"))
NAMES = ("Ann", "Ben", "Cy", "Di")
STRANGERS = """Ed Priya Tom Maria Kofi Grandma Jess Luis Mei Olly Hannah Dave Noor Pete Siobhan Tadeusz Oluwaseun Anouk
Quentin Yusuf Thandiwe Ignatius Zephyr Rosie Bjorn Xavier Bill Al Jo Kit Dee Si Bob Sue Max Viv Mo Cal Eve Flo Gus Hal
Ivy Len Meg Pat Ray Anna Mark Will Rob"""
Examples = dict[str, list[str]]


def _deck(name: str) -> list[str]:
    return (ROOT / "decks" / f"{name}.txt").read_text(encoding="utf-8").splitlines()


SLOTS = {
    "name": [PLAYER],
    "stranger": sorted(lexicon(STRANGERS)),
    "letter": ["A", "B", "C"],
    "digit": [str(number) for number in range(8)],
    "few": ["one", "two", "three", "four"],
    "amount": [str(number) for number in (*range(10, 101, 5), *range(10, 101, 10), *range(100, 501, 25))],
    "number": [str(number) for number in range(1, 300, 7)],
    "noun": _deck("nouns"),
    "style": _deck("styles"),
    "statement": _deck("statements"),
    "opening": _deck("lead-ins"),
    "topic": [max(statement.split(), key=len) for statement in _deck("statements")],
}
OPENINGS = "okay|so|oh|um|right|well|sorry|hang on|wait|yeah|and|hey|uh|alright|oh sorry|okay so".split("|")  # noqa: SIM905
"""Put before examples of every label, so that they tell nothing."""
SHOP_TALK = re.compile(r"\b(remote control|remote|button|tv|television|lcd|battery|chip|design|product|screen)")


def read(path: Path) -> Examples:
    examples: Examples = defaultdict(list)
    for line in path.read_text(encoding="utf-8").splitlines() if path.exists() else ():
        if line.startswith("= "):
            label = line[2:]
        elif line and not line.startswith("#"):
            examples[label] += line.split("; ")
    return examples


def asked(folder: Path) -> Examples:
    page = tomllib.loads((folder / "answers.toml").read_text(encoding="utf-8"))
    return {f"about {topic}": re.split(r"; |\n", entry["asked"].strip()) for topic, entry in page.items()}


def written(folder: Path) -> Examples:
    """A game's requests, or the set-up's, with those that all share."""
    return merged(*(source for each in (SHARED, folder) for source in (read(each / "examples.txt"), asked(each))))


def merged(*sources: Mapping[str, Sequence[str]]) -> Examples:
    examples: Examples = defaultdict(list)
    for source in sources:
        for label, texts in source.items():
            examples[label] += texts
    return examples


def fingerprint(examples: Examples) -> int:
    """Kept with the weights, so that a test can tell when they are stale."""
    return crc32(repr(sorted(examples.items())).encode())


def filled(pattern: str, most: int) -> Iterator[str]:
    """Each pattern has its own seed, so a new example leaves the others, and their cached vectors, as they were."""
    rng = Random(pattern)
    for turn in range(min(most, 2 + 2 * pattern.count("|") + 5 * len(re.findall(r"\$(?!name)", pattern)))):
        text = pattern
        while "(" in text:
            text = re.sub(r"\(([^()]*)\)", lambda found: rng.choice(found[1].split("|")), text)
        text = re.sub(r"\$([a-z]+)", lambda found: rng.choice(SLOTS[found[1]]), text)
        yield plain(f"{rng.choice(OPENINGS)} {text}" if turn % 3 == 1 else text, NAMES)


def meetings(folder: Path, *, aside: bool) -> list[list[str]]:
    """Each meeting's sentences. The same four people hold meetings a to d, so those stay together."""
    files = sorted(folder.glob("*.tsv"))
    groups = sorted({file.stem[:6] for file in files})
    return [
        [
            sentence
            for turn in file.read_text(encoding="utf-8").splitlines()
            for sentence in re.split(r"(?<=[.?!]) ", turn.partition("\t")[2])
            if plain(sentence)
        ]
        for file in files
        if (groups.index(file.stem[:6]) % 5 == 0) == aside
    ]


def real_talk(folder: Path, count: int) -> list[str]:
    """The meetings all design a remote control. Other nouns take its place, lest that be all that is learnt."""
    rng = Random(0)
    said = [plain(sentence) for meeting in meetings(folder, aside=False) for sentence in meeting]
    short = sorted({sentence for sentence in said if len(sentence.split()) <= 20})
    return [SHOP_TALK.sub(lambda _: plain(rng.choice(SLOTS["noun"])), each) for each in rng.sample(short, count)]


def tuned(*, aside: bool) -> Examples:
    """The answers and chatter that the finders were built on, by the kind of question. A fifth is set aside."""
    examples: Examples = defaultdict(list)
    for line in (ROOT / "benchmarks/phrasings/tuned.txt").read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#") and (crc32(line.encode()) % 5 == 0) == aside:
            situation, said, meant, *reply = line.split(" | ")
            kind = {"ready after 50": "wager" if "undo" in meant else "ready"}.get(situation, situation.split()[0])
            # A bare "two" is an answer there only because it comes straight after the question.
            if kind not in ("story", "pitch") and said.count(" ") > 1 and not re.search(r"(?i)referee|[;($]", said):
                label = {"bank": "wager", "youngest": "player"}.get(kind, kind) if meant != "-" else TALK
                examples[label] += [] if meant == "-" and reply else [said.rpartition(": ")[2]]
    return examples


def fit(said: Examples, embed: Embed, *, epochs: int, decay: float, balance: float) -> np.ndarray:
    """Softmax regression by Adam, with dropout of all but the last two features. `balance` evens out the labels."""
    rng = np.random.default_rng(0)
    rows = np.stack([features(text, embed).astype(np.float16) for texts in said.values() for text in texts])
    sizes = np.array([len(texts) for texts in said.values()])
    labels = np.repeat(np.arange(len(said)), sizes)
    # Carrying out what was not asked for is the worse mistake.
    heft = (sizes**-balance * [4 if label.startswith(NONE) else 1 for label in said])[labels]
    heft = (heft / heft.mean()).astype(np.float32)
    weights, mean, spread = np.zeros((3, len(said), rows.shape[1]), np.float32)
    batches = [batch for _ in range(epochs) for batch in np.array_split(rng.permutation(len(rows)), len(rows) // 256)]
    for step, batch in enumerate(batches, 1):
        seen = rows[batch].astype(np.float32)
        seen[:, :-2] *= np.float32(1.25) * (rng.integers(5, size=seen[:, :-2].shape, dtype=np.uint8) > 0)
        scores = seen @ weights.T
        error = np.exp(scores - scores.max(axis=1, keepdims=True))
        error /= error.sum(axis=1, keepdims=True)
        error[np.arange(len(batch)), labels[batch]] -= 1
        slope = (error * heft[batch, None]).T @ seen / len(batch) + decay * weights
        mean += 0.1 * (slope - mean)
        spread += 0.01 * (slope**2 - spread)
        weights -= 0.1 * (1 - step / len(batches)) * mean / (np.sqrt(spread / (1 - 0.99**step)) + 1e-4)
    return weights


def spread_out(examples: Examples, talk: Sequence[str], unseen: Collection[str], most: int) -> Examples:
    said = {
        label: [text for each in patterns for text in filled(each, 120 if label.startswith(NONE) else most)]
        for label, patterns in examples.items()
    }
    meant = {text for label, texts in said.items() if label != TALK for text in texts}
    said[TALK] = [text for text in (*said[TALK], *talk) if text not in meant]
    return {label: sorted(set(texts) - set(unseen)) for label, texts in sorted(said.items())}


def save(folder: Path, labels: Sequence[str], weights: np.ndarray, examples: Examples) -> None:
    step = np.abs(weights).max() / 127
    steps = np.round(weights / step).astype(np.int8)
    commands = " ".join(text for label in examples if not label.startswith((NONE, ABOUT)) for text in examples[label])
    words = sorted(set(re.findall(r"\b[a-z]+", commands.replace("'", ""))))
    kept = {"labels": labels, "steps": steps, "step": step, "words": words, "examples": fingerprint(examples)}
    np.savez_compressed(folder / "meanings.npz", **kept)
    print(f"{folder.name}: {len(labels)} labels")


def main() -> None:
    folders = [ADDRESSING, *(page.parent for page in sorted(GAMES.rglob("answers.toml")))]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("meetings", type=Path)
    parser.add_argument("--only", nargs="+", choices=[folder.name for folder in folders])
    parser.add_argument("--unseen", type=Path, help="utterances to keep out of training, one a line")
    args = parser.parse_args()
    unseen = {plain(line, NAMES) for line in args.unseen.read_text("utf-8").splitlines()} if args.unseen else set()
    paths.cache_dir().mkdir(parents=True, exist_ok=True)
    with shelve.open(str(paths.cache_dir() / "sentence-vectors")) as kept:

        def embed(texts: Sequence[str]) -> np.ndarray:
            kept.update({text: encoder.embed([text])[0] for text in texts if text not in kept})
            return np.stack([kept[text] for text in texts])

        talk, own, cases = real_talk(args.meetings, 9000), read(ADDRESSING / "examples.txt"), tuned(aside=False)
        for folder in (folder for folder in folders if folder.name in (args.only or [folder.name])):
            if folder == ADDRESSING:
                examples, said = own, spread_out(merged(own, cases), talk, unseen, most=30)
                weights = fit(said, embed, epochs=12, decay=1e-5, balance=0.3)
            else:
                examples = written(folder)
                chatter = {TALK: own[TALK] + own[REACTION] + cases[TALK]}
                others = talk[:1500] + [text for text in talk if re.match("wh|how|can|do|is|are", text)]
                said = spread_out(merged(examples, chatter), others, unseen, most=10)
                weights = fit(said, embed, epochs=15, decay=2e-6, balance=0.6)
            save(folder, list(said), weights, examples)


if __name__ == "__main__":
    main()
