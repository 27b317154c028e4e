"""Sentence vectors, for finding the rules that are near enough to compare."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from models.encoder import Encoder

DIMENSIONS = 384
MAX_TOKENS = 256


class Embedder:
    def __init__(self, folder: Path, threads: int) -> None:
        self._encoder = Encoder(folder / "onnx" / "model.onnx", folder / "tokenizer.json", threads, MAX_TOKENS)

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """One row of unit length for each text, so that a dot product is a cosine."""
        means = [tokens.mean(axis=0) for tokens in self._encoder.encode(texts)]
        vectors = np.array(means, np.float32).reshape(len(texts), DIMENSIONS)
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        return vectors
