"""How well people are heard across a table: `python -m benchmarks.accuracy FOLDER [--engine vosk]`.

FOLDER holds recordings of dry speech (WAV, FLAC, Ogg or MP3). A part whose folder is missing is left out.

    digits/N_*          one spoken digit each, N from 0 to 7
    words/WORD_SPEAKER* "zero" to "seven", "yes" and "no"
    votes/LETTER_*      "A", "B" and "C"
    wagers/AMOUNT_*     amounts, named in figures
    wake/WORD/*         the wake word alone
    sentences/*         with nouns.json, which maps each file's name to the nouns said in it
    stories/SPEAKER/*   other talk: chatter to ignore, and the second talker
    noise/kitchen.*     a background, in place of the synthetic one
    music/*             songs

Each clip is put in a simulated room and goes through the chain and the parsing that a game uses.
The parts `amounts`, `phrases` and `calls` are spoken by synthetic voices. `--aside` keeps to the speakers and the song
that nothing was trained on, to the second half of the kitchen, and to every other call of `wake`.
"""

import argparse
import json
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import numpy as np

from benchmarks.aside import is_aside
from benchmarks.rooms import CONDITIONS, Room, audio_files, read, shifted, synthetic
from facilitator.cli.hear import intents, listener, samples
from facilitator.hearing.audio import RATE, Samples
from facilitator.hearing.ear import Ear
from facilitator.hearing.observations import SURE, Expectation, Utterance
from facilitator.hearing.recognisers.engines import ENGINES, LIGHT, default_engine
from facilitator.hearing.recognisers.whisper.phrases import spelling
from facilitator.language.amounts import spoken
from facilitator.language.nouns import spot
from facilitator.language.sounds import likeness
from facilitator.loop import listening
from facilitator.plumbing.errors import FacilitatorError
from facilitator.understanding.context import Context
from facilitator.understanding.intents import Answer, Intent, Request, Sureness
from script import cast

Item = TypeVar("Item")
PLAYERS = ("Ann", "Ben", "Cy", "Di")
QUESTIONS = samples(PLAYERS, "Referee")
VOICES = ("rms", "awb", "slt")
PHRASES = (
    ("vote", "oh, the parking, no question"),
    ("vote", "anything but C"),
    ("vote", "a bit of both"),
    ("token", "dinner's at six"),
    ("token", "mine was a four"),
    ("token", "three, sorry, two"),
    ("token", "one second"),
    ("token", "not five"),
    ("wager", "go on then, forty"),
    ("confirm", "no clue"),
)


@dataclass(frozen=True)
class Trial:
    """One engine in one room."""

    speech: Path
    engine: str
    room: Room
    stories: Sequence[Samples]
    most: int | None
    aside: bool

    def some(self, items: Sequence[Item]) -> list[Item]:
        """At most `most`, evenly spaced."""
        count = min(len(items), self.most or len(items))
        return [items[index * len(items) // count] for index in range(count)]

    def files(self, part: str) -> list[Path]:
        return _files(self.speech / part, self.aside)

    def chatter(self, seconds: float, count: int) -> list[Samples]:
        size = round(seconds * RATE)
        pieces = [story[at : at + size] for story in self.stories for at in range(0, len(story) - size, size)]
        return self.some(pieces[:: max(1, len(pieces) // count)][:count])

    def hear(self, clip: Samples, expectation: Expectation) -> list[Utterance]:
        # A second talker is well under way by the time that anyone answers.
        before = 0.7 if self.room.condition.rival is None else 1.5
        return self.listen(self.room.spoken(clip, int(self.room.rng.integers(4)), before, after=1.0), expectation)

    def listen(self, samples: Samples, expectation: Expectation) -> list[Utterance]:
        with closing(Ear(self.engine, inline=True, remark=lambda text: print(text, file=sys.stderr))) as ear:
            ear.expect(expectation)
            heard = [each for frame in ear.hear(samples) for each in frame] + ear.splice()
        return [each for each in heard if isinstance(each, Utterance)]

    def in_a_story(self, clip: Samples, hearer: Context) -> Iterator[Intent]:
        return intents(self.hear(clip, listening.for_story(hearer, (), 1)), hearer)

    def answer(self, clip: Samples, kind: str) -> tuple[object, bool]:
        """The first legal answer heard, and whether the host would take it without asking."""
        context = QUESTIONS[kind]
        for intent in intents(self.hear(clip, listening.for_question(context, 1)), context):
            if isinstance(intent, Answer) and (value := context.question.plain(intent.value)) is not None:
                return value, intent.sureness > Sureness.DOUBTFUL
        return None, False

    def grade(self, what: str, cases: Sequence[tuple[Samples, str, object]]) -> Iterator[str]:
        """Each case is a clip, the kind of question that it answers, and its meaning."""
        results = [(value == meant, sure) for clip, kind, meant in cases for value, sure in [self.answer(clip, kind)]]
        right, asked, wrong = (results.count(kind) for kind in ((True, True), (True, False), (False, True)))
        if size := len(cases):
            yield f"{size} {what}: {right / size:.0%} right, {asked / size:.0%} after a yes, {wrong / size:.1%} wrong"


def _files(folder: Path, aside: bool) -> list[Path]:
    return [file for file in audio_files(folder) if not aside or is_aside(file)]


def answers(trial: Trial) -> Iterator[str]:
    files = trial.some([file for file in trial.files("digits") if file.name[0] in "01234567"])
    yield from trial.grade("digits", [(read(file), "token", int(file.name[0])) for file in files])
    if chatter := [trial.answer(clip, "token") for clip in trial.chatter(1.5, 60)]:
        taken, asked = (sum(value is not None and sure == kind for value, sure in chatter) for kind in (True, False))
        yield f"{len(chatter)} scraps of chatter: {taken} taken as an answer, {asked} asked about"


def words(trial: Trial) -> Iterator[str]:
    meanings = {spoken(digit): ("token", digit) for digit in range(8)} | {w: ("confirm", w) for w in ("yes", "no")}
    files = trial.some(trial.files("words"))
    yield from trial.grade("words", [(read(file), *meanings[file.stem.split("_")[0]]) for file in files])


def votes(trial: Trial) -> Iterator[str]:
    for kind, meaning in (("vote", str), ("wager", int)):
        files = trial.some(trial.files(f"{kind}s"))
        yield from trial.grade(f"{kind}s", [(read(file), kind, meaning(file.stem.split("_")[0])) for file in files])


def calls(trial: Trial) -> Iterator[str]:
    """Words that no recorded person says, in two synthetic voices that the head never heard."""
    hearer = listener("Referee", PLAYERS)
    story = listening.for_story(hearer, (), 1)
    ready = listening.for_question(QUESTIONS["ready"], 1)
    lone = ("pass", "next", "Ben", "referee", "monkey wrench")
    for text, expectation in (("ready", ready), *((text, story) for text in lone)):
        voices = (cast.voice(player, text + ".") for player in ("Rosa", "Maggie"))
        clips = trial.some([shifted(voice, pace) for voice in voices for pace in (0.85, 0.92, 1, 1.08, 1.15)])
        heard = [[spelling(each.text) for each in trial.hear(clip, expectation)] for clip in clips]
        yield f'{len(clips)} of "{text}": {sum(spelling(text) in each for each in heard)} heard'
    orders = [(name, player) for name in ("undo", "pause", "repeat", "score", "help") for player in ("Rosa", "Maggie")]
    obeyed = [
        any(isinstance(intent, Request) and intent.command == name for intent in trial.in_a_story(clip, hearer))
        for name, player in trial.some(orders)
        for clip in (shifted(cast.voice(player, f"Referee, {name}."), pace) for pace in (0.9, 1, 1.1))
    ]
    yield f"{len(obeyed)} commands in one breath: {sum(obeyed)} understood"
    meaningful = {spelling(text) for text in (*lone, *PLAYERS)}
    if scraps := [trial.hear(clip, story) for clip in trial.chatter(0.7, 60)]:
        false = sum(any(spelling(each.text) in meaningful for each in heard) for heard in scraps)
        yield f"{len(scraps)} scraps of a story: {false} taken for a call"


def amounts(trial: Trial) -> Iterator[str]:
    cases = trial.some([(tens, voice) for voice in VOICES for tens in range(30, 100, 10)])
    yield from trial.grade("tens", [(synthetic(spoken(tens), voice), "wager", tens) for tens, voice in cases])
    teens = [trial.answer(synthetic(spoken(10 + tens // 10), voice), "wager")[1] for tens, voice in cases]
    yield f"{len(teens)} teens: {sum(teens)} taken for a legal wager"


def phrases(trial: Trial) -> Iterator[str]:
    """Whether the first thing that reaches the host is the whole sentence, and never its answer alone."""
    cases, whole, reduced = trial.some([(*case, voice) for voice in VOICES for case in PHRASES]), 0, 0
    for kind, text, voice in cases:
        expectation = listening.for_question(QUESTIONS[kind], 1)
        heard = next(iter(trial.hear(synthetic(text, voice), expectation)), Utterance(0, 0, ()))
        whole += likeness(" ".join(spelling(heard.text)), " ".join(spelling(text))) >= 0.8
        reduced += heard.confidence >= SURE and spelling(heard.text) in map(spelling, expectation.answers)
    yield f"{len(cases)} sentences: {whole / len(cases):.0%} heard as said, {reduced} cut down to a sure bare answer"


def music(trial: Trial) -> Iterator[str]:
    """Anything understood draws a reply, and a word or two that is not draws "once more?"."""
    if trial.room.condition.music is not None:
        replies = 0
        for kind in ("token", "confirm", "vote", "ready") * 2:
            expectation = listening.for_question(QUESTIONS[kind], 1)
            heard = trial.listen(trial.room.quiet(30), expectation)
            replies += sum(0 < len(each.words) <= 2 or expectation.understood(each.text) for each in heard)
        yield f"240 s of music alone: {replies} replies"


def wake(trial: Trial) -> Iterator[str]:
    for folder in sorted((trial.speech / "wake").glob("*/")):
        hearer = listener(folder.name, PLAYERS)
        if calls := trial.some(audio_files(folder)[trial.aside :: 1 + trial.aside]):
            woke = np.mean([_interrupts(trial, read(file), hearer) for file in calls])
            talk = trial.chatter(6, 50)
            false = sum(_interrupts(trial, clip, hearer) for clip in talk)
            yield f'{len(calls)} calls of "{folder.name}": {woke:.0%} heard; {false} false in {6 * len(talk)} s of talk'


def _interrupts(trial: Trial, clip: Samples, hearer: Context) -> bool:
    return any(intent.woken for intent in trial.in_a_story(clip, hearer))


def nouns(trial: Trial) -> Iterator[str]:
    labels = trial.speech / "sentences" / "nouns.json"
    if not labels.is_file():
        return
    said = {name: set(words) for name, words in json.loads(labels.read_text(encoding="utf-8")).items()}
    hand = tuple(sorted(set().union(*said.values())))
    expectation = listening.for_story(listener("Referee", PLAYERS), hand, 1)
    total = found = invented = 0
    for name in trial.some(list(said)):
        heard = trial.hear(read(labels.parent / name), expectation)
        spotted = set(spot([word.text for utterance in heard for word in utterance.words], hand))
        total += len(said[name])
        found += len(spotted & said[name])
        invented += len(spotted - said[name])
    if total:
        yield f"{total} nouns: {found / total:.0%} found, {invented / total:.1%} invented"


PARTS: dict[str, Callable[[Trial], Iterator[str]]] = {
    part.__name__: part for part in (answers, words, votes, calls, amounts, phrases, music, wake, nouns)
}


def report(
    speech: Path,
    engine: str,
    parts: Sequence[str],
    conditions: Sequence[str],
    most: int | None = None,
    seed: int = 0,
    aside: bool = False,
) -> Iterator[str]:
    speakers = [_files(folder, aside) for folder in sorted((speech / "stories").glob("*/"))]
    stories = [np.concatenate([read(file) for file in files]) for files in speakers if files]
    noise = next((read(file) for file in audio_files(speech / "noise") if file.stem == "kitchen"), None)
    noise = noise[len(noise) // 2 :] if aside and noise is not None else noise
    songs = [read(file) for file in _files(speech / "music", aside)]
    for part in parts:
        for name in conditions:
            if (CONDITIONS[name].rival is None or stories) and (CONDITIONS[name].music is None or songs):
                trial = Trial(speech, engine, Room(CONDITIONS[name], seed, noise, stories, songs), stories, most, aside)
                yield from (f"{name:8} {line}" for line in PARTS[part](trial))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--engine", choices=(*ENGINES, LIGHT))
    parser.add_argument("--parts", nargs="+", choices=list(PARTS), default=list(PARTS))
    parser.add_argument("--conditions", nargs="+", choices=list(CONDITIONS), default=list(CONDITIONS))
    parser.add_argument("--most", type=int, metavar="N", help="clips of each kind; all by default")
    parser.add_argument("--seed", type=int, default=0, help="another room")
    parser.add_argument("--aside", action="store_true", help="only speakers that nothing was trained on")
    args = parser.parse_args()
    if args.most is not None and args.most < 1:
        parser.error("--most must be at least 1")
    line = None
    try:
        for line in report(
            args.folder, args.engine or default_engine(), args.parts, args.conditions, args.most, args.seed, args.aside
        ):
            print(line, flush=True)
    except FacilitatorError as error:
        raise SystemExit(str(error)) from None
    if line is None:
        parser.error(f"{args.folder} holds no speech for these parts; --help gives the layout")


if __name__ == "__main__":
    main()
