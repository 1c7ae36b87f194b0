"""The voiceprints of a whole evening at once, in torch, which is several times as fast as taking them one by one."""

from collections import defaultdict

import numpy as np
import torch
from numpy.typing import NDArray

from facilitator import models
from facilitator.hearing.audio import Samples
from facilitator.hearing.mel import mel_power
from facilitator.hearing.voiceprints.encoder import BANDS, LAYERS, UNITS, read_checkpoint
from facilitator.hearing.voiceprints.tracker import VoiceTracker

Matrix = NDArray[np.float32]


class LateTracker(VoiceTracker):
    """Its prints are blank until `finish`. It is its own encoder, and a state is a step's number."""

    def __init__(self) -> None:
        super().__init__(inline=True)
        self._steps: list[tuple[int, int, Matrix]] = [(0, 0, np.zeros(0, np.float32))]
        """Each with its depth and the step before it."""
        self._blanks: list[tuple[int, Matrix]] = []

    def _encoder(self) -> "LateTracker":
        return self

    def advance(self, states: Matrix, samples: Samples) -> Matrix:
        spectra, after = mel_power(samples, BANDS), states.copy()
        for state in after:
            before, state[0, 0, 0] = int(state[0, 0, 0]), len(self._steps)
            self._steps.append((self._steps[before][0] + 1, before, spectra))
        return after

    def embed(self, state: Matrix) -> Matrix:
        self._blanks.append((int(state[0, 0, 0]), blank := np.zeros(UNITS, np.float32)))
        return blank

    @torch.no_grad()
    def finish(self) -> None:
        stored = read_checkpoint(models.ensure("voiceprint") / "pretrained.pt")
        weights = {name: torch.tensor(each) for name, each in stored.items()}
        lstm = torch.nn.LSTM(BANDS, UNITS, LAYERS)
        lstm.load_state_dict({name: weights[f"lstm.{name}"] for name in lstm.state_dict()})
        lstm, batches = lstm.bfloat16(), defaultdict(list)
        for number, (depth, _, spectra) in enumerate(self._steps[1:], 1):
            batches[depth, len(spectra)].append(number)
        states = torch.zeros(2, LAYERS, len(self._steps), UNITS, dtype=torch.bfloat16)
        for _, numbers in sorted(batches.items()):
            _, befores, spectra = zip(*(self._steps[number] for number in numbers), strict=True)
            inputs = torch.tensor(np.stack(spectra, axis=1)).bfloat16()
            states[:, :, numbers] = torch.stack(lstm(inputs, tuple(states[:, :, list(befores)]))[1])
        prints = (states[0, -1].float() @ weights["linear.weight"].T + weights["linear.bias"]).relu()
        prints = torch.nn.functional.normalize(prints).numpy()
        for number, blank in self._blanks:
            blank[:] = prints[number]
