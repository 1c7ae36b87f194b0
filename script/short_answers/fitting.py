"""The head in torch, and how it is fitted. `Head` is the same network on numpy."""

from collections.abc import Iterator, Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn
from torch.nn import functional

from facilitator.hearing.recognisers.whisper.head import SPAN
from script.short_answers.speech import LABELS, NUMBERS

WIDTH, POOLS = 128, 3
BATCH = 64
Example = tuple[NDArray[np.float16], str]


class Network(nn.Module):
    def __init__(self, encoder_width: int) -> None:
        super().__init__()
        # A number is scored by its words, so that "forty five" learns from "forty" and from "sixty five".
        parts = [_parts(label) for label in LABELS]
        known = sorted(set().union(*parts))
        self.parts = torch.tensor([[float(part in own) for part in known] for own in parts])
        self.narrow = nn.Linear(encoder_width, WIDTH)
        self.near, self.far = (nn.Conv1d(WIDTH, WIDTH, SPAN, padding="same") for _ in range(2))
        self.attend = nn.Linear(WIDTH, POOLS)
        self.name = nn.Linear(POOLS * WIDTH, len(known))

    def forward(self, frames: torch.Tensor, real: torch.Tensor) -> torch.Tensor:
        """`real` is false where a clip was padded to the length of its batch."""
        # With few speakers to learn from, no one channel of the encoder may be relied on.
        weight = self.narrow.weight * self._dropped(frames.shape[2])
        states = functional.linear(frames, weight, self.narrow.bias).relu()
        real_only = real.to(states.dtype)
        states = states * real_only
        for layer in (self.near, self.far):
            states = states + layer(states.mT).mT.relu() * real_only
        attention = self.attend(states).masked_fill(~real, -1e4).softmax(dim=1)
        return self.name((attention.mT @ states).flatten(1) * self._dropped(len(frames), POOLS * WIDTH)) @ self.parts.T

    def _dropped(self, *shape: int) -> torch.Tensor:
        return functional.dropout(torch.ones(shape), 0.2, self.training)

    def arrays(self) -> dict[str, NDArray[np.generic]]:
        weights = {
            name: self.parts @ each if name.startswith("name") else each.flatten(min(1, each.ndim - 1))
            for name, each in self.state_dict().items()
        }
        return {"labels": np.array(LABELS)} | {name: each.half().numpy() for name, each in weights.items()}


def _parts(label: str) -> set[str]:
    if label not in NUMBERS[20:]:
        return {label}
    tens, _, unit = label.partition(" ")
    return {tens, f"then {unit}"}


def fitted(examples: Sequence[Example], epochs: int) -> Network:
    torch.manual_seed(0)
    rng, network = np.random.default_rng(0), Network(examples[0][0].shape[1])
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.2, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 2e-3, epochs * -(-len(examples) // BATCH), pct_start=0.1)
    for _ in range(epochs):
        for frames, real, labels in _batches(examples, rng):
            with torch.autocast("cpu", torch.bfloat16):
                loss = functional.cross_entropy(network(frames, real), labels, label_smoothing=0.01)
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            schedule.step()
    return network.eval()


def _batches(examples: Sequence[Example], rng: np.random.Generator) -> Iterator[tuple[torch.Tensor, ...]]:
    """Clips of about one length go together, which spares padding."""
    order = np.argsort([len(frames) + rng.uniform(0, 8) for frames, _ in examples])
    for first in rng.permutation(range(0, len(order), BATCH)):
        clips, labels = zip(*(examples[index] for index in order[first : first + BATCH]), strict=True)
        frames = nn.utils.rnn.pad_sequence(list(map(torch.from_numpy, clips)), batch_first=True).bfloat16()
        real = torch.arange(frames.shape[1]) < torch.tensor(list(map(len, clips)))[:, None]
        yield frames, real[..., None], torch.tensor([LABELS.index(label) for label in labels])
