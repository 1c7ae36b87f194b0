"""Resemblyzer's GE2E speaker encoder in numpy: three LSTM layers and a projection."""

import pickle
import struct
from collections import OrderedDict
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from facilitator.hearing.audio import Samples
from facilitator.hearing.mel import mel_power
from facilitator.plumbing.errors import FacilitatorError

Matrix = NDArray[np.float32]

BANDS, UNITS, LAYERS = 40, 256, 3
STRIPS = 16
"""The recurrent weights are cut into these, so that each stays in the cache for all the windows."""


class Encoder:
    def __init__(self, path: Path) -> None:
        weights = read_checkpoint(path)
        self._layers = [
            (
                np.ascontiguousarray(weights[f"lstm.weight_ih_l{n}"].T),
                np.ascontiguousarray(weights[f"lstm.weight_hh_l{n}"].reshape(STRIPS, 1, -1, UNITS).mT),
                weights[f"lstm.bias_ih_l{n}"] + weights[f"lstm.bias_hh_l{n}"],
            )
            for n in range(LAYERS)
        ]
        self._projection = weights["linear.weight"].T, weights["linear.bias"]

    def advance(self, states: Matrix, samples: Samples) -> Matrix:
        """Feed the same audio to several windows at once.

        `states` is (windows, LAYERS, 2, UNITS): each layer's output and cell.
        """
        signal = mel_power(samples, BANDS)[:, None]
        after = np.empty_like(states)
        for layer, (inward, recurrent, bias) in enumerate(self._layers):
            inputs = (signal.reshape(-1, signal.shape[2]) @ inward + bias).reshape(len(signal), -1, 4 * UNITS)
            output, cell = states[:, layer, 0], states[:, layer, 1]
            signal = np.empty((len(signal), len(states), UNITS), np.float32)
            for step, row in enumerate(inputs):
                recalled = (output[:, None] @ recurrent).swapaxes(0, 1).reshape(len(states), -1)
                raw = (row + recalled).reshape(-1, 4, UNITS)
                gate = 0.5 + 0.5 * np.tanh(0.5 * raw)
                cell = gate[:, 1] * cell + gate[:, 0] * np.tanh(raw[:, 2])
                signal[step] = output = gate[:, 3] * np.tanh(cell)
            after[:, layer, 0], after[:, layer, 1] = output, cell
        return after

    def embed(self, state: Matrix) -> Matrix:
        weight, bias = self._projection
        embedding: Matrix = np.maximum(0, state[-1, 0] @ weight + bias)
        return embedding / np.float32(np.linalg.norm(embedding) + 1e-9)


class _TensorsOnly(pickle.Unpickler):
    """Reads a checkpoint as data: it can name nothing but a dictionary and a tensor's layout."""

    def __init__(self, file: IO[bytes], dtypes: dict[str, str]) -> None:
        super().__init__(file)
        self._dtypes = dtypes

    def find_class(self, module: str, name: str) -> Any:
        allowed = {
            "collections.OrderedDict": OrderedDict,
            "torch._utils._rebuild_tensor_v2": lambda key, offset, shape, *_: (key, offset, shape),
            "torch.FloatStorage": "<f4",
            "torch.LongStorage": "<i8",
        }
        if f"{module}.{name}" not in allowed:
            raise pickle.UnpicklingError(f"it asks for {module}.{name}")
        return allowed[f"{module}.{name}"]

    def persistent_load(self, saved: Any) -> Any:
        _, dtype, key, *_ = saved
        self._dtypes[key] = dtype
        return key


def read_checkpoint(path: Path) -> dict[str, Matrix]:
    """PyTorch's old format: three pickles of header, the checkpoint, a list of storages, then their bytes."""
    dtypes: dict[str, str] = {}
    try:
        with path.open("rb") as file:
            *_, checkpoint, keys = (_TensorsOnly(file, dtypes).load() for _ in range(5))
            storages = {}
            for key in keys:
                [count] = struct.unpack("<q", file.read(8))
                storages[key] = np.frombuffer(file.read(count * np.dtype(dtypes[key]).itemsize), dtypes[key])
        return {
            name: storages[key][offset : offset + int(np.prod(shape))].reshape(shape)
            for name, (key, offset, shape) in checkpoint["model_state"].items()
        }
    except (OSError, EOFError, KeyError, TypeError, ValueError, struct.error, pickle.UnpicklingError) as error:
        raise FacilitatorError(f"{path} is not the voiceprint model: {error}") from error
