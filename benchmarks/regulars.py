"""How wordings about the league, the table's own cards and the easy cards are understood.

    python -m benchmarks.regulars [FILE]

Each is typed at a table that has a card of its own and a retired one. A card to add is right only with its exact words.
"""

import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path

from facilitator.cli.session import hosting, lay_table, new_game, regulars_of, set_up_host
from facilitator.games.catalogue import make_plan
from facilitator.hearing.observations import Utterance, Word
from facilitator.host.character.tonight import Tonight
from facilitator.host.context import context_of
from facilitator.host.host import Host
from facilitator.host.inputs import Begin
from facilitator.host.set_up import Memory
from facilitator.host.step import step
from facilitator.rules.regulars import OwnCard
from facilitator.understanding.intents import Request, Talk
from facilitator.understanding.requests import NOT_MEANT, UNCLEAR
from facilitator.understanding.understand import understand

OWN = (OwnCard("statements", "Ben's parking", 901), OwnCard("statements", "Paper cuts", retired=True))


def host_at(where: str) -> Host:
    if where == "set-up":
        return step(set_up_host({}, Memory(), regulars_of(Tonight(), OWN)), Begin(0))[0]
    game = {"game": "improv", "practice": 3} if where == "improv" else {"game": "grumpy"}
    plan = make_plan({**game, "players": ("Ann", "Ben", "Cy", "Di"), "voices": False})
    return step(hosting(replace(lay_table(new_game(plan), 0), own=OWN)).host, Begin(0))[0]


def grade(host: Host, line: str, meant: str) -> tuple[str, object]:
    words, _, card = line.partition(" | ")
    words = f"Referee{words}" if words[0] == "," else words
    intent = understand(Utterance(0, 0, tuple(Word(word, 0, 0) for word in words.split())), context_of(host))
    found = intent.command if isinstance(intent, Request) else "-" if isinstance(intent, Talk) else "an answer"
    if isinstance(intent, Request) and found == meant == "add card" and intent.name.lower() != card.lower():
        return "wrong" if intent.name else "asked for the words", intent.name
    if found == meant or (meant, found) == ("-", NOT_MEANT):
        return "right", found
    return "missed" if found in ("-", *UNCLEAR) and meant != "-" else "wrong", found


def main() -> None:
    path = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent / "wordings" / "regulars-unseen.txt"
    tally: Counter[str] = Counter()
    for block in path.read_text(encoding="utf-8").split("\n= ")[1:]:
        heading, *lines = block.strip().splitlines()
        where, meant = heading.split(" | ")
        host = host_at(where)
        for line in lines:
            verdict, found = grade(host, line, meant)
            tally[f"{'talk' if meant == '-' else 'requests'} {verdict}"] += 1
            if verdict != "right":
                print(f"{verdict}: {heading}: {line} -> {found}")
    print(", ".join(f"{name} {count}" for name, count in sorted(tally.items())))


if __name__ == "__main__":
    main()
