"""all-MiniLM-L6-v2, which turns a sentence into a vector. It is loaded when the first one needs it."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from facilitator import models

MOST_TOKENS = 40
"""Bounds the time taken. How a sentence opens says enough about whom it is for."""


def embed(texts: Sequence[str]) -> NDArray[np.float32]:
    """A row of unit length for each."""
    # One at a time: the network quantises a batch as a whole, so each vector would depend on its neighbours.
    return np.stack([_vector(text) for text in texts])


@lru_cache(maxsize=16)
def _vector(text: str) -> NDArray[np.float32]:
    tokenizer, network = _load()
    *opening, closing = tokenizer.encode(text).ids
    ids = np.array([[*opening[:MOST_TOKENS], closing]], np.int64)
    inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
    mean: NDArray[np.float32] = network.run(None, inputs)[0][0].mean(axis=0)
    return mean / np.linalg.norm(mean)


@cache
def _load() -> tuple[Any, Any]:
    import onnxruntime
    from tokenizers import Tokenizer

    folder = models.ensure("minilm")
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.padding = None
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    return tokenizer.compile(), onnxruntime.InferenceSession(str(folder / "model_quantized.onnx"), options)
