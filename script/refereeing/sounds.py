"""The network that tells talk, laughter, music and nothing apart: its clips, and how it is fitted."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn

from benchmarks.microphones import DiningRoom
from benchmarks.party import throat
from benchmarks.party.stock import Stock, excerpt
from benchmarks.party.tape import Tape
from benchmarks.rooms import at_speech_level, shifted
from facilitator.hearing.activity import Kind, Silero, clues
from facilitator.hearing.audio import FRAME, RATE, Samples
from facilitator.hearing.background import Background

CLIP_S = 16
SILERO_STATE, WIDTH = 128, 64
UNHEARD = -100
"""The label of padding, which torch's loss passes over."""
BATCH, PIECE = 32, 220
"""Pieces to a step, and frames to a piece."""

Clip = tuple[NDArray[np.float16], NDArray[np.int64]]


def mixed(stock: Stock, rng: np.random.Generator) -> tuple[Samples, NDArray[np.int64]]:
    """A stretch of an evening from the moment that the microphone opens, and the kind of each frame."""

    def pick(sounds: Sequence[Samples]) -> Samples:
        return sounds[rng.integers(len(sounds))]

    tape, studio = Tape(DiningRoom(rng, 1), 1, CLIP_S, rng), rng.random() < 0.07
    at, answers = rng.choice([0, 0.5, rng.uniform(0, 3), rng.uniform(0, 14)]), rng.random() < 0.25
    # Without some high voices, all that is high is learnt as a laugh.
    pitch = 1.4 if rng.random() < 0.12 else 1
    while at < CLIP_S - 0.5:
        gain = rng.uniform(-12, 6) if rng.random() < 0.2 else 0
        if rng.random() < 0.22:
            kind, sound = Kind.LAUGHTER, pick(stock.laughs)
            if rng.random() < 0.3:
                tape.add(pick(stock.laughs), at + rng.uniform(0, 0.5), rng.integers(4), kind, gain)
        elif answers:
            kind, sound = Kind.TALK, shifted(pick(stock.words), pitch * rng.uniform(0.85, 1.2))
        else:
            speech = excerpt(pick([speaker.speech for speaker in stock.speakers]), rng.uniform(0.7, 5), rng)
            kind, sound = Kind.TALK, shifted(speech, pitch * 2 ** rng.normal(0.05, 0.17))
            if (draw := rng.random()) < 0.2:
                sound = throat.put_on(speech, throat.Manner.any(rng), rng)
            elif draw < 0.23:
                sound = throat.sung(speech[: 2 * RATE], rng)
        tape.add(at_speech_level(sound), at, rng.integers(4), kind, gain, echo=not studio)
        at += len(sound) / RATE + rng.choice([rng.uniform(0.05, 0.6), rng.uniform(0.5, 2), rng.uniform(1, 5)])
    if not studio or rng.random() < 0.4:
        tape.behind(
            pick(stock.noises), rng.uniform(3, 22) if rng.random() < 0.75 and not studio else rng.uniform(22, 55)
        )
    if not studio and rng.random() < 0.5:
        start = rng.uniform(0, 8) * (rng.random() < 0.15)
        tape.behind(pick(stock.songs), rng.uniform(5, 17), start, music=True)
    if not studio and rng.random() < 0.15:
        tape.chatter(stock, rng.uniform(12, 24))
    if rng.random() < 0.2:
        tape.strays(stock, every=1.8)
    samples = tape.recorded()[:, 0]
    return (np.clip(samples * 30, -1, 1) if rng.random() < 0.03 else samples), tape.kinds


def clip(stock: Stock, rng: np.random.Generator) -> Clip:
    samples, kinds = mixed(stock, rng)
    silero, background, rows, labels = Silero(), Background(), [], []
    for frame, kind in zip(samples.reshape(-1, FRAME), kinds, strict=True):
        if frame.any():
            rows.append(clues(frame, silero, background))
            labels.append(kind)
        else:
            silero(frame)
    missing = len(kinds) - len(rows)
    padded = np.pad(np.array(rows, np.float16), ((0, missing), (0, 0)))
    return padded, np.array(labels + [UNHEARD] * missing)


class SoundNetwork(nn.Module):
    """`ActivityMeter` is the same network on numpy."""

    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.narrow, self.kinds = nn.Linear(inputs, WIDTH), nn.Linear(WIDTH, len(Kind))
        self.memory = nn.GRU(WIDTH, WIDTH, batch_first=True)

    def forward(self, rows: torch.Tensor) -> torch.Tensor:
        # With so few real songs and laughs, no one part of Silero's state may be relied on.
        kept = torch.ones(len(rows), 1, rows.shape[2])
        kept[..., :SILERO_STATE] = nn.functional.dropout(kept[..., :SILERO_STATE], 0.25, self.training)
        return self.kinds(self.memory(self.narrow(rows * kept).relu())[0])

    def arrays(self) -> dict[str, NDArray[np.float16]]:
        memory = self.memory
        layers = {
            "narrow": (self.narrow.weight, self.narrow.bias),
            "new": (memory.weight_ih_l0, memory.bias_ih_l0),
            "old": (memory.weight_hh_l0, memory.bias_hh_l0),
            "kinds": (self.kinds.weight, self.kinds.bias),
        }
        return {
            name + part: each.detach().half().numpy()
            for name, layer in layers.items()
            for part, each in zip(("", " bias"), layer, strict=True)
        }


def fitted(clips: Sequence[Clip], steps: int = 2000) -> SoundNetwork:
    torch.manual_seed(0)
    rows, kinds = (torch.from_numpy(np.array(part)) for part in zip(*clips, strict=True))
    # A frame of error at the edge of a word does no harm. One in the middle of a silence starts the count again.
    near = nn.functional.max_pool1d((kinds >= Kind.TALK).float(), 13, 1, 6) > 0
    costs = torch.where(kinds == Kind.LAUGHTER, 2.0, torch.where(near, 1.0, 2.5)) * (kinds != UNHEARD)
    network = SoundNetwork(rows.shape[2])
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 1e-2, steps, pct_start=0.1)
    for _ in range(steps):
        starts = torch.randint(-PIECE // 2, rows.shape[1] - PIECE, (BATCH, 1)).clamp(0)
        chosen = torch.randint(len(rows), (BATCH, 1)), starts + torch.arange(PIECE)
        scores, truth = network(rows[chosen].float()), kinds[chosen]
        tables = scores[..., Kind.TALK :].logsumexp(-1) - scores[..., : Kind.TALK].logsumexp(-1)
        whether = nn.functional.binary_cross_entropy_with_logits(tables, (truth >= Kind.TALK).float(), costs[chosen])
        optimiser.zero_grad()
        (whether + 0.4 * nn.functional.cross_entropy(scores.mT, truth)).backward()
        nn.utils.clip_grad_norm_(network.parameters(), 1)
        optimiser.step()
        schedule.step()
    return network.eval()
