"""Turns the judge's base weights and adapter into the tensors that the shipped graph refers to."""

import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

GRAPH = Path(__file__).with_name("model.onnx")
LAYERS = 12
HEADS = 12
HEAD_SIZE = 64
NORM_EPSILON = 1e-7
MAX_TOKENS = 256

type Weights = dict[str, NDArray[Any]]


def prepare_judge(download: Path, adapter: Path, target: Path) -> None:
    """Fill `target` with what `Judge` loads. The graph finds each tensor in a file of the tensor's name."""
    for name, tensor in graph_tensors(download, adapter):
        (target / name).write_bytes(tensor.tobytes())
    shutil.copyfile(GRAPH, target / GRAPH.name)
    shutil.copyfile(download / "tokenizer.json", target / "tokenizer.json")


def graph_tensors(download: Path, adapter: Path | None = None) -> Iterator[tuple[str, NDArray[Any]]]:
    weights, changes = _load(download / "model.safetensors"), _load(adapter) if adapter else {}
    for name in (name.removesuffix(".lora_a") for name in changes if name.endswith(".lora_a")):
        weights[f"{name}.weight"] += changes[f"{name}.lora_b"] @ changes[f"{name}.lora_a"]
    yield "words", weights["embeddings.word_embeddings.weight"].astype(np.float16)
    yield from _positions(weights)
    for name, tensor in weights.items():
        if name.startswith("layer.") and tensor.ndim == 2:
            # Not quantised: eight bits move probabilities by up to 0.1, for a small gain in speed.
            yield name, tensor.T
        elif name.startswith(("layer.", "embeddings.LayerNorm.", "pooler.", "classifier.")):
            yield name, tensor


def _load(path: Path) -> Weights:
    return {
        name.removeprefix("model.").removeprefix("deberta.").removeprefix("encoder."): tensor.astype(np.float32)
        for name, tensor in load_file(path).items()
    }


def _positions(weights: Weights) -> Iterator[tuple[str, NDArray[Any]]]:
    """Each layer's projections of the relative positions, which DeBERTa otherwise recomputes on every call."""
    rows = weights["rel_embeddings.weight"][_distance_buckets()]
    rows = (rows - rows.mean(axis=1, keepdims=True)) / np.sqrt(rows.var(axis=1, keepdims=True) + NORM_EPSILON)
    rows = rows * weights["LayerNorm.weight"] + weights["LayerNorm.bias"]
    for layer in range(LAYERS):
        for role in ("query", "key"):
            name = f"layer.{layer}.attention.self.{role}_proj"
            projected = rows @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]
            yield f"{name}.positions", projected.T.reshape(HEADS, HEAD_SIZE, -1)


def _distance_buckets() -> NDArray[np.int64]:
    """The embedding row of each distance between two tokens: exact up to 128, logarithmic up to 511."""
    exact, furthest = 128, 511
    distance = np.arange(1 - MAX_TOKENS, MAX_TOKENS)
    size = np.abs(distance)
    far = exact + np.ceil(np.log(np.maximum(size, exact) / exact) / np.log(furthest / exact) * (exact - 1))
    return np.asarray(2 * exact + np.sign(distance) * np.where(size <= exact, size, far), dtype=np.int64)
