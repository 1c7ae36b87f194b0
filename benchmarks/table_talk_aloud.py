"""Whether recorded conversation moves the game or draws a reply, and whether an answer after it is still taken.

FOLDER holds `meetings/`, with recordings of talk. Each is played through a simulated room into the real host while a
question is open, and is followed by a plain answer in a synthetic voice.
"""

import argparse
from collections import Counter
from pathlib import Path

from benchmarks.rooms import CONDITIONS, Room, audio_files, read, synthetic
from benchmarks.talk import SITUATIONS, Guests, _reached, outcome
from facilitator.hearing.audio import RATE, Samples
from facilitator.room.protocol import Audio

ANSWERS = {
    "ready": "okay, we're ready",
    "vote": "I vote for the Lego",
    "token": "it's a five",
    "wager": "I bet a hundred",
    "style": "do it like a pirate",
    "prop": "the prop is a banana",
    "thumbs": "two thumbs up",
}
STRETCH, STEP = 15 * RATE, RATE // 10


def effect(guests: Guests, samples: Samples) -> str:
    before, guests.said = guests.standing(), []
    for at in range(0, len(samples), STEP):
        guests.loop.take(Audio(samples[at : at + STEP]))
        if guests.host.asked and guests.host.asked.reminders:  # Nobody had spoken for ten seconds.
            return "silent"
        if guests.said:
            moved = guests.standing() != before and guests.asking.get("kind") != "confirm"
            return "moved" if moved else "replied"
    return "let be"


def answered(guests: Guests, situation: str, answer: Samples) -> str:
    mark = effect(guests, answer)
    if guests.said and guests.standing() == outcome(situation, ANSWERS[situation]).standing:
        return "taken"
    return {"moved": "wrong", "replied": "asked"}.get(mark, "missed")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--engine", default="whisper")
    args = parser.parse_args()
    room, talk, then, alone = Room(CONDITIONS["table"]), Counter[str](), Counter[str](), Counter[str]()
    meetings = map(read, audio_files(args.folder / "meetings"))
    stretches = [each[at : at + STRETCH] for each in meetings for at in range(0, len(each) - STRETCH + 1, STRETCH)]
    for number, stretch in enumerate(stretches):
        situation = list(ANSWERS)[number % len(ANSWERS)]
        round, until, _ = SITUATIONS[situation]
        guests = Guests(_reached(round, until), until, args.engine)
        talk[mark := effect(guests, room.spoken(stretch, number, after=1.5))] += 1
        if mark == "let be":
            answer = room.spoken(synthetic(ANSWERS[situation], "rms"), number + 1, before=0.3, after=2)
            then[answered(guests, situation, answer)] += 1
            alone[answered(Guests(_reached(round, until), until, args.engine), situation, answer)] += 1
    for name, tally in ("stretches of talk", talk), ("answers after them", then), ("with no talk before", alone):
        print(f"{tally.total()} {name}: {dict(tally)}")


if __name__ == "__main__":
    main()
