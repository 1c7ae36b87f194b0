"""How many wordings of a change to the table are taken as meant. It takes no folder, and types the words.

In benchmarks/wordings/, "[name]" sets the scene and "= words" gives a meaning in the plainest words, with "+" between
several and "-" for none. The lines under it are other wordings, with ";" between. "Ann: " names the speaker.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from facilitator.host.modes import Confirming
from tests.table import play

FOLDER = Path(__file__).with_name("wordings")


def cases(name: str) -> Iterator[tuple[str, str, str]]:
    """The situation, the wording and its meaning."""
    situation = meaning = ""
    for line in (FOLDER / f"changes-{name}.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            situation = line.strip("[]")
        elif line.startswith("="):
            meaning = line[2:]
        elif line and not line.startswith("#"):
            yield from ((situation, wording, meaning) for wording in line.split("; "))


def grade(situation: str, wording: str, meaning: str) -> str:
    (state, asked), (wanted, plain_asked) = _outcome(situation, wording), _outcome(situation, meaning)
    if meaning == "-":
        return "right" if state == wanted else "asked" if asked else "wrong"
    if state == wanted:
        return "asked" if asked > plain_asked else "right"
    return "missed" if asked or state == _outcome(situation, "-")[0] else "wrong"


@cache
def _outcome(situation: str, words: str) -> tuple[object, bool]:
    """Where the game stands if any check is agreed to, and whether there was one."""
    if situation == "scene":
        table = play("improv", rounds=(3, 4), voices=False, screen=True).settle()
    else:
        table = play("grumpy")
        table.say("ready", "everyone A", *["Referee, Di is leaving"] * (situation == "Di away"))
    asked = False
    for said in words.split(" + ") if words != "-" else ():
        speaker, colon, text = said.rpartition(": ")
        table.say(f"{speaker}{colon}Referee, {text}")
        if table.asking == "confirm" and isinstance(table.host.mode, Confirming):
            asked = True
            table.say("yes")
    return table.host.state, asked


if __name__ == "__main__":
    for name in ("tuned", "unseen"):
        grades = {case: grade(*case) for case in cases(name)}
        for (_, wording, meaning), result in grades.items():
            if result != "right":
                print(f"  {result}: {wording} ({meaning})")
        print(f"{name}, of {len(grades)}:", dict(Counter(grades.values()).most_common()))
