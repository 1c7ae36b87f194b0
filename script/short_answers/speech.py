"""Dry speech to learn from, with its labels. Nothing that is set aside is read."""

import subprocess
import tempfile
import wave
import zlib
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from pathlib import Path

import numpy as np
import onnxruntime
import soundfile
from piper import PiperVoice

from benchmarks.aside import is_aside
from benchmarks.rooms import audio_files, read
from facilitator import models
from facilitator.hearing.audio import RATE, Samples
from facilitator.hearing.recognisers.whisper.head import LETTER, OTHER, SYNTHETIC
from facilitator.language.amounts import spoken
from facilitator.models.manifest import manifest

NUMBERS = [spoken(number) for number in range(100)]
LABELS = [OTHER, LETTER, "A", "B", "C", "yes", "no", *SYNTHETIC, *NUMBERS]

_VOICES = ("piper", "piper-john", "kal16", "awb", "rms")
_ACCENTS = ("en-us", "en-gb", "en-gb-scotland", "en-gb-x-rp", "en-029", "en-gb-x-gbclan")
_VARIANTS = ("m1", "m2", "m3", "m4", "m7", "f1", "f2", "f3", "f4", "f5", "klatt", "klatt2")
_REMARKS = """yeah|yep|nope|nah|okay|oh|what|wait|sorry|hang on|me|maybe|please|really|already|nobody|none|all in|all
|next|done|undo|score|pause|repeat|help|thanks|hello|sure|right|well|so|who|why|hey|gosh|pizza|coffee|monkey|money
|French|Jeffrey|forever|a recipe|every day|refugee|referral|reference|the referee|past|fast|glass|path|pasta|class
|steady|Freddie|Eddie|red|ship|skipper|Alfie|Alfred|Harley|Charles|barley|brave|Ann|Ben|Cy|Di|Maggie|Walter|Noah|Jess
|Steven|Kevin|Tom|Sue|Zoe|not yet|not ready|we're ready|no way|no idea|yes please|one second|one more|referee undo
|referee pause|referee repeat|referee score|referee help|monkey wrench from Ann|two greens|a red|a hundred
|a thousand|you pick"""
_NEAR_MISSES = """hero fun run wine won't when do through true shoe tea tree threw door fall foot fight fire live
faith face fifth fix sit sips sex kiss socks sixth heaven Devon several say day age beef beat bean pee key seat seem
cheese gee yet less mess dress go nose note snow nothing dirty sorry haughty lefty ninny twinkle sixties"""
_FRAMES = "not {}|{}, no wait|make it {}|Ann, {}|{} for me|I said {}|or {}|{} please|it's {}|um, {}|everyone {}|{} too"


@dataclass(frozen=True, eq=False)
class Said:
    label: str
    speaker: str
    samples: Samples


def learnable(folder: Path) -> list[Path]:
    return [file for file in audio_files(folder) if not is_aside(file)]


def label_of(text: str) -> str:
    text = text.upper() if len(text) == 1 else text
    return text if text in LABELS else LETTER if len(text) == 1 and text != "O" else OTHER


def commands(folder: Path) -> list[Said]:
    named = [(file, *file.stem.split("_")[:2]) for file in learnable(folder / "train/commands")]
    return [Said(label_of(word), speaker, _trimmed(read(file))) for file, word, speaker in named]


def digits(folder: Path) -> list[Said]:
    named = [(file, *file.stem.split("_")[:2]) for file in learnable(folder / "digits")]
    return [Said(spoken(int(digit)), speaker, _trimmed(read(file))) for file, digit, speaker in named]


def spelled(folder: Path, size: int) -> list[Said]:
    """Every run of so many words."""
    rows = [line.split("\t") for line in (folder / "train/spelled/words.tsv").read_text(encoding="utf-8").splitlines()]
    runs = []
    for name, group in groupby(rows, lambda row: row[0]):
        if not is_aside(file := folder / f"train/spelled/{name}.flac"):
            samples, words, speaker = read(file), list(group), name.split("-")[1]
            for run in (words[at : at + size] for at in range(len(words) - size + 1)):
                label = label_of(" ".join(row[1] for row in run))
                runs.append(Said(label, speaker, samples[int(run[0][2]) : int(run[-1][3])]))
    return runs


def joined(words: list[Said], rng: np.random.Generator) -> list[Said]:
    """Amounts that nobody said, from one speaker's words: "forty" and "five", and "two" before those."""
    by_speaker: dict[str, list[Said]] = defaultdict(list)
    for word in words:
        by_speaker[word.speaker].append(word)
    made = []
    for speaker, own in by_speaker.items():
        units = [word for word in own if word.label in NUMBERS[1:10]]
        for tens in (word for word in own if word.label in NUMBERS[20::10]):
            for unit in units:
                amount = np.concatenate([tens.samples, unit.samples])
                made.append(Said(f"{tens.label} {unit.label}", speaker, amount))
                rest = amount if rng.random() < 0.5 else tens.samples
                made.append(Said(OTHER, speaker, np.concatenate([rng.choice(units).samples, rest])))
    return made


def talk(folder: Path) -> list[Samples]:
    parts = ("stories", "meetings", "train/readers", "sentences")
    return [_trimmed(read(file)) for part in parts for file in learnable(folder / part)]


def synthetic(kept: Path, *, near_misses: bool = False) -> list[Said]:
    """Made once and kept, since Piper cannot be seeded."""
    said = []
    for voice in (*_VOICES, *(f"{_ACCENTS[at % 6]}+{variant}" for at, variant in enumerate(_VARIANTS))):
        rng = np.random.default_rng(zlib.crc32(voice.encode()))
        if near_misses:
            script = [(OTHER, f"{word}.") for word in _NEAR_MISSES.split()]
        else:
            script = _script(rng, takes=4 if voice.startswith("piper") else 2)
        for number, (label, text) in enumerate(script):
            pitch = rng.uniform(0.8, 1.3)
            if not (file := kept / voice / f"{number}.flac").exists():
                file.parent.mkdir(parents=True, exist_ok=True)
                soundfile.write(file, _trimmed(_say(text, voice, pitch)) * 0.9, RATE)
            said.append(Said(label, voice, read(file)))
    return said


def _script(rng: np.random.Generator, takes: int) -> list[tuple[str, str]]:
    keys = ["A", "B", "C", "yes", "no", *SYNTHETIC, *NUMBERS[:10]]
    amounts = [*NUMBERS[10:20], *NUMBERS[20::5]]
    lines = [*keys * takes, *amounts * (takes // 2), *rng.choice(NUMBERS[20:], 10), *"DEGKPTV"]
    lines += [remark.strip() for remark in _REMARKS.split("|")]
    lines += [frame.format(rng.choice([*keys, *amounts[10:]])) for frame in _FRAMES.split("|") * 2]
    lines += [f"{rng.choice(NUMBERS[1:6])} {rng.choice(['', '', 'hundred ', 'hundred and '])}{n}" for n in amounts[10:]]
    return [(label_of(line), line + rng.choice([".", ".", "!", "?"])) for line in lines]


def _say(text: str, voice: str, pitch: float) -> Samples:
    with tempfile.TemporaryDirectory() as scratch:
        file = str(Path(scratch, "said.wav"))
        if voice.startswith("piper"):
            with wave.open(file, "wb") as out:
                _piper(voice).synthesize_wav(text, out)
        elif "+" in voice:
            subprocess.run(["espeak-ng", "-v", voice, "-p", f"{50 * pitch:.0f}", "-w", file, text], check=True)
        else:
            subprocess.run(
                ["flite", "-voice", voice, "--setf", f"f0_shift={pitch}", "-t", text, "-o", file], check=True
            )
        return read(Path(file))


@cache
def _piper(name: str) -> PiperVoice:
    file = models.ensure(name) / manifest()[name].holds[0]
    voice, options = PiperVoice.load(file), onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    voice.session = onnxruntime.InferenceSession(file, options)
    return voice


def _trimmed(samples: Samples) -> Samples:
    """From the first to the last 10 ms that rise above the recording's own noise."""
    power = np.square(samples[: len(samples) // 160 * 160]).reshape(-1, 160).mean(axis=1)
    loud = np.flatnonzero(power >= np.clip(4 * np.quantile(power, 0.1), power.max() / 3000, power.max() / 30))
    return samples[max(loud[0] - 2, 0) * 160 : (loud[-1] + 3) * 160]
