"""Echo cancellers compared on the words that can be recognised under the host's voice.

    python -m benchmarks.cancellers FOLDER

FOLDER holds digits from 0 to 7, as words/WORD_*. Each is said over a read-back that has another digit in it, and is
cut out by its known times. The first run installs the two libraries in the cache. They are told the echo's delay.
"""

import argparse
import subprocess
import sys
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import numpy as np

from benchmarks.rooms import Condition, audio_files, read
from benchmarks.sound_cards import Rig, SimulatedCard, trimmed
from facilitator.games.grumpy.questions import TokenQuestion
from facilitator.hearing.audio import RATE, Samples
from facilitator.hearing.observations import SURE
from facilitator.hearing.recognisers.engines import load_recogniser
from facilitator.hearing.recognisers.protocol import Hints
from facilitator.plumbing import paths
from facilitator.room.live.device.messages import BLOCK, BLOCK_S, Block, Say
from facilitator.room.live.echo.canceller import Canceller
from facilitator.room.live.echo.path import EchoPath
from facilitator.room.live.echo.sieve import Sieve
from facilitator.speaking.speaker import Speaker

LIBRARIES = ("pywebrtc-audio==0.2.0", "pyaec==1.0.1")
QUESTION = TokenQuestion()
DIGITS = QUESTION.answers()
OPENING = "Welcome back! People who stop dead at the top of an escalator. Ann, what was your token in round one?"
BEFORE, AFTER = 2 * RATE // 5, RATE // 4


def perform(rig: Rig, speaker: Speaker, clips: list[Path]) -> tuple[list[Block], list[tuple[int, int]]]:
    card, blocks, spans = SimulatedCard(rig), [], []
    for number, clip in enumerate([None, *clips]):
        text = OPENING
        if clip:
            text = f"{DIGITS[(DIGITS.index(clip.name.split('_')[0]) + 1 + number % 7) % 8]} for Ann. Now Ben?"
            word, after = trimmed(read(clip)), rig.delay_s + card.room.rng.uniform(0, 1)
            card.say(word, 1 + number % 7, after)
            spans.append((start := card.now + round(after * RATE), start + len(word)))
        sentences = list(speaker.render(text))
        for sentence in sentences:
            card.send(Say(1, sentence, 0.25))
        blocks += [card.get() for _ in range(round(sum(s.seconds + 0.25 for s in sentences) / BLOCK_S) + 40)]
    return blocks, spans


def ours(blocks: list[Block], *, sieved: bool) -> Samples:
    path, canceller, sieve, out = EchoPath(), Canceller(), Sieve(), []
    for block in blocks:
        moment = path.hear(block)
        if not sieved:
            echo = canceller.cancel(block.heard, block.played, path.measured)
            out.append(block.heard if echo is None else block.heard - echo)
            continue
        if (before := sieve.sift(moment, block.played, path.measured).before) is not None:
            out[-1] = before
        out.append(block.heard)
    return np.concatenate(out).astype(np.float32)


def theirs(blocks: list[Block], cancel: Callable[[Samples, Samples], Samples], lag: int) -> Samples:
    played = [np.zeros(BLOCK, np.float32)] * lag + [block.played for block in blocks]
    return np.concatenate([cancel(block.heard, late) for block, late in zip(blocks, played, strict=False)])


def candidates(blocks: list[Block]) -> dict[str, Samples]:
    from pyaec import Aec
    from pywebrtc_audio import EchoCanceller

    speex = Aec(BLOCK, 20 * BLOCK, RATE, False)

    def whole_numbers(*pair: Samples) -> Samples:
        return np.float32(speex.cancel_echo(*((32767 * samples).astype(int).tolist() for samples in pair))) / 32768

    return {
        "no canceller": np.concatenate([block.heard for block in blocks]),
        "WebRTC": theirs(blocks, EchoCanceller(sample_rate=RATE).process, lag=2),
        "Speex, linear": theirs(blocks, whole_numbers, lag=5),
        "ours, linear": ours(blocks, sieved=False),
        "ours, with the sieve": ours(blocks, sieved=True),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--clips", type=int, default=32)
    parser.add_argument("--louder", type=float, nargs="+", default=[0, 15], metavar="DB")
    args, packages = parser.parse_args(), paths.cache_dir() / "cancellers"
    if not packages.is_dir():
        subprocess.run(
            [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "-t", packages, *LIBRARIES], check=True
        )
    sys.path.append(str(packages))
    files = [file for file in audio_files(args.folder / "words") if file.name.split("_")[0] in DIGITS]
    clips = [files[index] for index in np.random.default_rng(1).choice(len(files), args.clips, replace=False)]
    recogniser = load_recogniser("whisper")

    def report(name: str, sound: Samples, spans: list[tuple[int, int]]) -> None:
        counts: Counter[bool] = Counter()
        for clip, (start, end) in zip(clips, spans, strict=True):
            hints = Hints(answers=DIGITS, speech=(BEFORE / RATE, (BEFORE + end - start) / RATE))
            heard = recogniser.transcribe(sound[start - BEFORE : end + AFTER], hints)
            if heard.confidence >= SURE and (reading := QUESTION.read(heard.text)):
                counts[reading.value == DIGITS.index(clip.name.split("_")[0])] += 1
        print(f"{name}: {counts[True]} right and {counts[False]} wrong, of {len(clips)}", flush=True)

    with closing(Speaker()) as speaker:
        blocks, spans = perform(Rig(Condition(0.45, 20), louder_db=-200), speaker, clips)
        report("the host silent", np.concatenate([block.heard for block in blocks]), spans)
        for louder in args.louder:
            blocks, spans = perform(Rig(Condition(0.45, 20), louder_db=louder), speaker, clips)
            for name, sound in candidates(blocks).items():
                report(f"{louder:+g} dB, {name}", sound, spans)


if __name__ == "__main__":
    main()
