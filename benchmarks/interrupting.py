"""How often a player cuts an explanation short by talking over it, and how often laughter or clatter does.

    python -m benchmarks.interrupting FOLDER

FOLDER holds real talk under stories/ and laughter as noise/laugh*. The whole program runs in a simulated room, where
the speaker distorts a little, and its clock drifts against the microphone's.
"""

import argparse
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from statistics import median

from benchmarks.rooms import audio_files, read
from benchmarks.sound_cards import RIGS, SimulatedCard, SimulatedGame, simulated_game, trimmed
from facilitator.hearing.audio import RATE, Samples
from facilitator.host.modes import Idle
from facilitator.speaking.speaker import Speaker
from facilitator.speaking.speech import Line

EXPLANATION = Line(
    "Each of you has five nouns, and you must work at least three of them into the story before you pass it on.",
    interruptible=True,
)


def silenced_after(game: SimulatedGame, sound: Samples | None) -> float | None:
    """Seconds from the start of a sound to the last of the host's, if that cut it short."""
    card, after = game.card, game.card.room.rng.uniform(0.5, 2)
    game.run(2.5)  # The last sound may still be going on.
    if sound is not None:
        card.say(trimmed(sound)[: 2 * RATE], int(card.room.rng.integers(1, 8)), after)
    start, hushes = card.seconds + after, len(card.hushed)
    game.loop.conversation.host = replace(game.host, mode=Idle())  # So that nothing follows it.
    game.loop.performer.queue([EXPLANATION])
    game.loop.take(None)
    return card.hushed[hushes] - start if len(card.hushed) > hushes else None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--trials", type=int, default=12)
    parser.add_argument("--rigs", nargs="+", choices=RIGS, default=list(RIGS))
    args = parser.parse_args()
    sources = {
        "talk": audio_files(args.folder / "stories"),
        "laughter": [path for path in audio_files(args.folder / "noise") if path.name.startswith("laugh")],
        "the room alone": [],
    }
    with closing(Speaker()) as speaker:
        for seed, name in enumerate(args.rigs):
            with simulated_game(SimulatedCard(RIGS[name], seed), speaker) as game:
                game.begin("grumpy", teach=False, aloud=True)
                for kind, paths in sources.items():
                    rng = game.card.room.rng
                    sounds = (read(paths[rng.integers(len(paths))]) if paths else None for _ in range(args.trials))
                    delays = [delay for sound in sounds if (delay := silenced_after(game, sound)) is not None]
                    late = f", after a median of {median(delays):.2f} s" if delays else ""
                    print(f"{name}, {kind}: cut short {len(delays)} of {args.trials}{late}", flush=True)


if __name__ == "__main__":
    main()
