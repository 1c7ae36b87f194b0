"""Whether conversation heard across a table moves the game or draws a reply, and whether the answer after it is taken.

FOLDER holds `meetings/`, recordings of talk with their `turns.rttm`, and `train/talk/`, transcripts. Stretches of each
are played through a simulated room into the real host while a question is open: the recordings as they are, and
set-aside transcripts in synthetic voices. An answer in a synthetic voice follows, and is also tried with no talk first.
Where there is no English Vosk model, `--as-vosk` gives the host what Vosk's adapter would, with Whisper as its decoder.
"""

import argparse
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np

from benchmarks import table_talk
from benchmarks.cards_aloud import spoken
from benchmarks.rooms import CONDITIONS, Room, audio_files, read
from benchmarks.talk import SITUATIONS, Guests, _reached, outcome
from facilitator.hearing.audio import RATE, Samples
from facilitator.hearing.recognisers.engines import SHELF, load_recogniser
from facilitator.hearing.recognisers.protocol import Hints, Transcript, spread
from facilitator.language import amounts
from facilitator.room.protocol import Audio
from facilitator.speaking.speaker import Speaker

ANSWERS = {
    "ready": ("Okay, we're ready.", "Right, we're all set.", "Anyway, all the cards are down."),
    "vote": ("I vote for the Lego.", "Anyway, I picked C.", "Oh, sorry, mine is the cookies."),
    "token": ("It's a five.", "Sorry, my token is a six.", "I put a three on it."),
    "wager": ("I bet a hundred.", "Anyway, make it fifty.", "Okay, twenty dollars each."),
    "style": ("Do it like a pirate.", "Everyone has a French accent.", "Anyway, the style is sleepy."),
    "prop": ("The prop is a banana.", "My slip says umbrella.", "Anyway, I drew a hammer."),
    "thumbs": ("Two thumbs up.", "Anyway, that's three up.", "Just one thumb up."),
}
STRETCH, STEP, GAPS_S = 10 * RATE, RATE // 10, (0.1, 0.3, 0.3, 0.8, 0.8, 1.5)


class AsVosk:
    """No glances, no hints and no head; and words in lower case, with numbers spelt out and no punctuation."""

    def __init__(self, engine: str) -> None:
        self._whisper = load_recogniser(engine)

    def transcribe(self, samples: Samples, hints: Hints) -> Transcript:
        if hints.glance:
            return Transcript()
        heard = self._whisper.transcribe(samples, Hints(known=hints.known, speech=hints.speech, timed=True))
        words = []
        for word in heard.words:
            text = re.sub(r"\d{1,3}", lambda figures: f" {amounts.spoken(int(figures[0]))} ", word.text.lower())
            words += spread(re.findall(r"[\w']+", text), word.start, word.end)
        return replace(heard, words=tuple(words))


def recorded(folder: Path, room: Room) -> Iterator[Samples]:
    """As in table_talk.py, each opens with a whole sentence: a turn of two seconds or more."""
    turns = [line.split() for line in (folder / "meetings/turns.rttm").read_text(encoding="utf-8").splitlines()]
    for seat, file in enumerate(audio_files(folder / "meetings")):
        talk, free = read(file), 0
        starts = (round(float(turn[3]) * RATE) for turn in turns if turn[1] == file.stem and float(turn[4]) >= 2)
        for at in sorted(starts):
            if free <= at <= len(talk) - STRETCH // 2:
                yield room.spoken(talk[at : (free := at + STRETCH)], seat, before=0.3, after=1.5)


def read_out(folder: Path, room: Room, voices: Sequence[Speaker], seed: int) -> Iterator[Samples]:
    for stretch in table_talk.stretches(folder / "train/talk", seed):
        said = (spoken(voices[seat % len(voices)], words)[RATE // 4 :] for seat, words in enumerate(stretch[:5]))
        turns = [room.spoken(each, seat, after=room.rng.choice(GAPS_S)) for seat, each in enumerate(said)]
        yield np.concatenate([room.quiet(0.5), *turns, room.quiet(0.8)])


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


def answered(guests: Guests, situation: str, words: str, answer: Samples) -> str:
    mark = effect(guests, answer)
    if guests.said and guests.standing() == outcome(situation, words).standing:
        return "taken"
    return {"moved": "wrong", "replied": "asked"}.get(mark, "missed")


def trial(situation: str, talk: Samples, words: str, answer: Samples, engine: str) -> dict[str, str]:
    round, until, _ = SITUATIONS[situation]
    guests, fresh = (Guests(_reached(round, until), until, engine) for _ in range(2))
    marks = {"talk": effect(guests, talk)}
    if marks["talk"] == "let be":
        marks["answers after it"] = answered(guests, situation, words, answer)
        marks["the same answers alone"] = answered(fresh, situation, words, answer)
    return marks


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--engine", default="whisper")
    parser.add_argument("--seed", type=int, default=1, help="of the room, the transcripts and each stretch's question")
    parser.add_argument("--most", type=int, default=28, help="stretches of each source")
    parser.add_argument("--as-vosk", action="store_true")
    args = parser.parse_args()
    if args.as_vosk:
        SHELF._load = AsVosk
    room = Room(CONDITIONS["table"], args.seed)
    with ExitStack() as stack:
        voices = [stack.enter_context(closing(Speaker(voice))) for voice in ("ljspeech", "john")]
        sources = recorded(args.folder, room), read_out(args.folder, room, voices, args.seed)
        for source, stretches in zip(("recorded", "synthetic"), sources, strict=True):
            tallies = defaultdict[str, Counter[str]](Counter)
            for number, talk in enumerate(islice(stretches, args.most), args.seed):
                situation = list(ANSWERS)[number % len(ANSWERS)]
                words = ANSWERS[situation][number % 3]
                answer = room.spoken(spoken(voices[number % 2], words), number + 1, after=3.5)
                for name, mark in trial(situation, talk, words, answer, args.engine).items():
                    tallies[name][mark] += 1
            for name, tally in tallies.items():
                print(f"{source}, {tally.total()} {name}: {dict(tally)}")


if __name__ == "__main__":
    main()
