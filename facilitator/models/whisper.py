"""OpenAI's Whisper weights to CTranslate2 int8. The stock converter would need torch and transformers."""

import json
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any, cast

import numpy as np
from ctranslate2.specs import WhisperSpec
from numpy.typing import NDArray
from safetensors import safe_open

_TIMESTAMP_STEP_S = 0.02
_LARGEST_WEIGHT = 64
"""Half of int8's range. Without VNNI, an x86 adds two products in 16 bits, where larger weights overflow."""


class _Weights:
    def __init__(self, file: Path) -> None:
        self._tensors = cast(Any, safe_open(file, "numpy"))
        self._names = set(self._tensors.keys())

    def __getitem__(self, name: str) -> NDArray[np.float32]:
        return np.asarray(self._tensors.get_tensor(f"model.{name}"), np.float32)

    def linear(self, spec: Any, *names: str) -> None:
        """CTranslate2 wants projections of the same input stacked into one. Whisper's keys have no bias."""
        weights = [self[f"{name}.weight"] for name in names]
        _quantise(spec, np.concatenate(weights))
        spec.bias = np.concatenate(
            [
                self[f"{name}.bias"] if f"model.{name}.bias" in self._names else np.zeros(len(weight), np.float32)
                for name, weight in zip(names, weights, strict=True)
            ]
        )

    def norm(self, spec: Any, name: str) -> None:
        spec.gamma, spec.beta = self[f"{name}.weight"], self[f"{name}.bias"]


def convert(files: Mapping[str, Path], target: Path) -> None:
    config, generation, tokenizer = (
        json.loads(files[f"{name}.json"].read_bytes()) for name in ("config", "generation_config", "tokenizer")
    )
    spec = WhisperSpec(
        config["encoder_layers"],
        config["encoder_attention_heads"],
        config["decoder_layers"],
        config["decoder_attention_heads"],
    )
    weights = _Weights(files["model.safetensors"])
    weights.linear(spec.encoder.conv1, "encoder.conv1")
    weights.linear(spec.encoder.conv2, "encoder.conv2")
    _fill_stack(spec.encoder, weights, "encoder")
    _fill_decoder(spec.decoder, weights)
    spec.register_vocabulary(_vocabulary(tokenizer, config["vocab_size"]))
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.alignment_heads = generation["alignment_heads"]
    spec.config.lang_ids = sorted(generation.get("lang_to_id", {}).values())
    spec.validate()
    spec.optimize()
    spec.save(str(target))
    shutil.copyfile(files["tokenizer.json"], target / "tokenizer.json")


def _quantise(spec: Any, weight: NDArray[np.float32]) -> None:
    rows = weight.reshape(len(weight), -1)
    scale = _LARGEST_WEIGHT / np.maximum(abs(rows).max(axis=1), np.float32(1e-9))
    spec.weight, spec.weight_scale = np.rint(rows * scale[:, None]).astype(np.int8).reshape(weight.shape), scale


def _fill_decoder(decoder: Any, weights: _Weights) -> None:
    for spec in decoder.embeddings, decoder.projection:
        _quantise(spec, weights["decoder.embed_tokens.weight"])
    _fill_stack(decoder, weights, "decoder")
    for number, layer in enumerate(decoder.layer):
        name = f"decoder.layers.{number}.encoder_attn"
        query, key_value, out = layer.attention.linear
        weights.linear(query, f"{name}.q_proj")
        weights.linear(key_value, f"{name}.k_proj", f"{name}.v_proj")
        weights.linear(out, f"{name}.out_proj")
        weights.norm(layer.attention.layer_norm, f"{name}_layer_norm")


def _fill_stack(stack: Any, weights: _Weights, side: str) -> None:
    stack.position_encodings.encodings = weights[f"{side}.embed_positions.weight"]
    weights.norm(stack.layer_norm, f"{side}.layer_norm")
    for number, layer in enumerate(stack.layer):
        name = f"{side}.layers.{number}"
        query_key_value, out = layer.self_attention.linear
        weights.linear(query_key_value, *(f"{name}.self_attn.{part}_proj" for part in "qkv"))
        weights.linear(out, f"{name}.self_attn.out_proj")
        weights.norm(layer.self_attention.layer_norm, f"{name}.self_attn_layer_norm")
        weights.linear(layer.ffn.linear_0, f"{name}.fc1")
        weights.linear(layer.ffn.linear_1, f"{name}.fc2")
        weights.norm(layer.ffn.layer_norm, f"{name}.final_layer_norm")


def _vocabulary(tokenizer: Mapping[str, Any], size: int) -> list[str]:
    ids = tokenizer["model"]["vocab"] | {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    tokens = sorted(ids, key=ids.get)
    # Some tokenizers leave out the timestamps, which come last.
    return tokens + [f"<|{step * _TIMESTAMP_STEP_S:.2f}|>" for step in range(size - len(tokens))]
