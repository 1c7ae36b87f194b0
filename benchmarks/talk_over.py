"""Answers and commands said over the host, and how often it hears itself. The whole program, in simulated rooms.

    python -m benchmarks.talk_over FOLDER

FOLDER holds digits as digits/DIGIT_* and "computer", which serves as the wake word, under wake/. Four players call out
their tokens 0.9 to 1.6 s apart. Then the wake word is said over a card, and the host speaks to a silent table.
"""

import argparse
from collections import Counter
from contextlib import closing
from pathlib import Path

from benchmarks.rooms import audio_files, read
from benchmarks.sound_cards import PLAYERS, RIGS, SimulatedCard, SimulatedGame, simulated_game, trimmed
from facilitator.cli.session import part_in
from facilitator.hearing.audio import RATE
from facilitator.speaking.speaker import Speaker
from facilitator.views.events import Heard

WAKE = "Computer"


def call_tokens(game: SimulatedGame, digits: list[Path], counts: Counter[str]) -> None:
    card, number, at = game.card, game.host.question.round, 0.1
    picks = [digits[index] for index in card.room.rng.choice(len(digits), len(PLAYERS))]
    for seat, pick in enumerate(picks, 1):
        word = trimmed(read(pick))
        card.say(word, seat, at)
        at += len(word) / RATE + card.room.rng.uniform(0.9, 1.6)
    game.run(at + 3)
    said = {(player, number): int(pick.name[0]) for player, pick in zip(PLAYERS, picks, strict=True)}
    taken = game.host.state.tokens
    counts["tokens"] += len(said)
    counts["right"] += sum(said.get(token) == value for token, value in taken.items())
    counts["wrong"] += sum(said.get(token) != value for token, value in taken.items())


def trial(game: SimulatedGame, folder: Path, counts: Counter[str]) -> None:
    card, wakes = game.card, audio_files(folder / "wake")
    game.begin("grumpy", *["ready", "everyone A"] * 8, wake=WAKE)
    game.run(0.5)
    game.type(f"{WAKE} repeat")
    call_tokens(game, audio_files(folder / "digits"), counts)
    game.type(f"{WAKE} undo four")
    since = card.seconds
    card.say(trimmed(read(wakes[card.room.rng.integers(len(wakes))])), 2, card.room.rng.uniform(0.5, 2))
    game.type(f"{WAKE} repeat")
    game.run(1)
    counts["woken"] += "Yes?" in game.said(since)
    since = card.seconds
    for digit in card.room.rng.integers(8, size=len(PLAYERS)):
        game.type(str(digit))
    counts["itself"] += sum(isinstance(event, Heard) for at, event in game.events if at >= since) - len(PLAYERS)
    counts["seconds"] += round(card.seconds - since)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--trials", type=int, default=10)
    parser.add_argument("--seed", type=int, default=100)
    parser.add_argument("--rigs", nargs="+", choices=RIGS, default=list(RIGS))
    args = parser.parse_args()
    with closing(Speaker(part=part_in("grumpy", plain=False))) as speaker:
        for name in args.rigs:
            counts: Counter[str] = Counter()
            for seed in range(args.seed, args.seed + args.trials):
                with simulated_game(SimulatedCard(RIGS[name], seed), speaker) as game:
                    trial(game, args.folder, counts)
            print(
                f"{name}: of {counts['tokens']} tokens {counts['right']} right and {counts['wrong']} wrong;"
                f" woken over a card {counts['woken']} times of {args.trials};"
                f" heard itself {counts['itself']} times in {counts['seconds']} s",
                flush=True,
            )


if __name__ == "__main__":
    main()
