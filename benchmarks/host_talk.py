"""How long the host talks in an evening of each game, and the longest that it goes on without a player's turn.

    python -m benchmarks.host_talk [GAME...] [--players N] [--games N] [--seed N] [--plain] [--transcript]

Simulated guests play whole games with no screen, and never talk over the host, so every remark is heard. Each line is
rendered in the character's voice and timed with the pauses that a live room leaves. A stretch leaves out the words of
the cards in it. The rendered sound is checked too, for level, clipping and silences inside a sentence.
"""

import argparse
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any

import numpy as np

from facilitator.cli.session import hosting, lay_table, new_game, part_in
from facilitator.games.catalogue import CATALOGUE, make_plan
from facilitator.hearing.audio import RATE, Clip
from facilitator.host.character.breath import less_cards
from facilitator.host.character.tonight import Tonight
from facilitator.lines.set_up import LINES as SET_UP
from facilitator.loop.loop import Loop
from facilitator.room.live.recital import EFFECT_GAP_S, LINE_GAP_S, SENTENCE_GAP_S
from facilitator.room.protocol import Audio, Input, Typed
from facilitator.room.tape.rooms import Tape
from facilitator.speaking.effects import effect
from facilitator.speaking.speaker import Speaker
from facilitator.speaking.speech import Effect, Line, Speech

NAMES = ("Alice", "Ben", "Carlos", "Diana", "Ethan", "Fiona", "George", "Hannah")
STORY = "and then it all went wrong"
PROPS = ("a spoon", "an umbrella", "a rubber boot", "a lamp", "a sock", "a teapot", "a ladder")


class Guests:
    """They vote at random, bet modestly, and tell stories of a few sentences."""

    def __init__(self, players: Sequence[str], seed: int) -> None:
        self._chance = Random(seed)
        self._tokens = {player: self._chance.sample(range(8), 8) for player in players}

    def answer(self, question: Mapping[str, Any]) -> str:
        pick = self._chance.choice
        match question["kind"]:
            case "vote":
                return pick(("alpha", "bravo", "charlie"))
            case "token":
                return str(self._tokens[question["player"]][question["round"] - 1])
            case "wager":
                return str(min(pick((10, 50, 50, 100, 100, 200, 500)), question["max"]))
            case "thumbs":
                return str(self._chance.randint(0, question["max"]))
            case "prop":
                return pick(PROPS)
        return {"confirm": "yes", "voice": "skip", "style": "like a pirate"}.get(question["kind"], "ready")

    def turn(self, holder: str, others: Sequence[str], number: int, nouns: Sequence[str]) -> Iterator[str | float]:
        """Words, and seconds of quiet."""
        if number in (3, 4) and self._chance.random() < 0.15:
            yield 4.0
            return
        if number > 1 and self._chance.random() < 0.06:
            yield f"{self._chance.choice((holder, *others))}: monkey wrench"
        yield from (f"{holder}: {STORY} with the {noun}" for noun in nouns[: self._chance.choice((1, 3, 3, 3, 5))])
        yield from [f"{holder}: {STORY}"] * self._chance.randint(1, 3)
        if number == 4:
            yield 1.5
        else:
            ending = {3: self._chance.choice(others), 5: "done"}.get(number, "pass")
            yield f"{holder}: {STORY} {ending}"


@dataclass
class Stenographer(Tape):
    """A room that notes what is said in it: each stretch of the host's, and the words that led to it."""

    stretches: list[tuple[str, list[Speech]]] = field(default_factory=list)
    heard: list[str] = field(default_factory=list)

    def speak(self, speech: Sequence[Speech], begun: Callable[[Line], None], overhear: object = None) -> None:
        self.stretches.append((" / ".join(self.heard), list(speech)))
        self.heard = []
        for line in speech:
            if isinstance(line, Line):
                begun(line)


def play(game: str, players: Sequence[str], seed: int, tonight: Tonight, *, plain: bool = False) -> Stenographer:
    plan = make_plan({"game": game, "players": tuple(players), "ages": {p: 20 + n for n, p in enumerate(players)}})
    table = replace(lay_table(new_game(plan), seed), tonight=tonight, plain=plain)
    guests, room = Guests(players, seed), Stenographer()
    with closing(Loop(room, [], "whisper", live=False)) as loop:
        loop.begin(hosting(table))
        while not loop.host.over:
            for words, heard in _inputs(guests, loop):
                room.heard += [words] if words not in room.heard[-1:] else []
                loop.take(heard)
    room.stretches[-1][1].append(Line(str(SET_UP["ask_rematch"])))
    return room


def _inputs(guests: Guests, loop: Loop) -> Iterator[tuple[str, Input]]:
    host: Any = loop.host
    if (question := host.question and host.question.fields) or not (holder := host.floor):
        words = host.state.scene.holder if question and question["kind"] == "floor" else guests.answer(question or {})
        yield words, Typed(words, seconds=0.4)
        return
    round = host.state.round
    others = [player for player in round.survivors if player != holder] or [holder]
    for cue in guests.turn(holder, others, round.number, round.hand(holder).left):
        for _ in range(1 if isinstance(cue, str) else int(cue * 10)):
            if loop.host.floor != holder:
                return
            if isinstance(cue, str):
                speaker, words = cue.split(": ")
                yield cue, Typed(words, speaker, 0.4 * len(words.split()))
            else:
                yield "(silence)", Audio(np.zeros(RATE // 10, np.float32))


def timed(speech: Sequence[Speech], speaker: Speaker) -> tuple[float, float]:
    """Seconds in all, and of those the cards' own."""
    total = cards = gap = 0.0
    for part in speech:
        if isinstance(part, Line):
            clips = list(speaker.render(part.text))
            seconds = sum(clip.seconds for clip in clips) + SENTENCE_GAP_S * (len(clips) - 1)
            cards += seconds * (1 - len(less_cards(part)) / len(part.text))
        else:
            seconds = (effect(part, RATE) if isinstance(part, Effect) else part).seconds
        total += gap + seconds
        gap = LINE_GAP_S if isinstance(part, Line) else EFFECT_GAP_S
    return total, cards


def sound_of(clips: Sequence[Clip]) -> str:
    levels, silences = [], []
    for clip in clips:
        size = clip.rate // 100
        frames = np.sqrt(np.mean(clip.samples[: len(clip.samples) // size * size].reshape(-1, size) ** 2, axis=1))
        levels.append(10 * np.log10(np.mean(frames[frames > frames.max() / 10] ** 2)))
        silences.append(np.diff(np.flatnonzero(frames > frames.max() / 50)).max() / 100)
    peak = max(float(abs(clip.samples).max()) for clip in clips)
    return (
        f"{len(clips)} sentences: level {min(levels):.1f} to {max(levels):.1f} dB, peak {peak:.2f} of full scale, "
        f"longest silence inside one {max(silences):.2f} s"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="GAME", default=list(CATALOGUE))
    parser.add_argument("--players", type=int, default=4)
    parser.add_argument("--games", type=int, default=2)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--plain", action="store_true")
    parser.add_argument("--transcript", action="store_true", help="print what is said, and render nothing")
    args = parser.parse_args()
    for game in args.names:
        tonight = Tonight()
        seeds = range(args.seed, args.seed + args.games)
        evening = [play(game, NAMES[: args.players], seed, tonight, plain=args.plain).stretches for seed in seeds]
        if args.transcript:
            for heard, speech in (stretch for stretches in evening for stretch in stretches):
                print(f"[{heard}]", *(part.text if isinstance(part, Line) else f"<{part}>" for part in speech))
            continue
        with closing(Speaker(remark=print, part=part_in(game, plain=args.plain))) as speaker:
            for number, stretches in enumerate(evening, 1):
                times = [timed(speech, speaker) for _, speech in stretches]
                print(
                    f"{game}, game {number}: {sum(total for total, _ in times):.0f} s of talk, of which cards "
                    f"{sum(cards for _, cards in times):.0f}; longest stretch {max(t - c for t, c in times):.1f} s, "
                    f"or {max(total for total, _ in times):.1f} with its cards",
                    flush=True,
                )
            parts = (part for stretches in evening for _, speech in stretches for part in speech)
            texts = {part.text for part in parts if isinstance(part, Line)}
            print(f"{game}: {sound_of([clip for text in texts for clip in speaker.render(text)])}")


if __name__ == "__main__":
    main()
