"""The judge and the embedder, loaded only when a question is not in the cache."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from auditor.cache import Cache
from auditor.options import Options
from models.judge import Judge, Judgement
from models.retrieval import Embedder

SURE, LIKELY = 0.9, 0.5


class Language:
    def __init__(self, judge: Path, embedder: Path, options: Options) -> None:
        self._judge_folder, self._embedder_folder, self._threads = judge, embedder, options.threads
        self._judgements = Cache(judge.name, options.cache)
        self._vectors = Cache(embedder.name, options.cache)
        self._unpacked: dict[str, NDArray[np.float32]] = {}

    def entails(self, premise: str, hypothesis: str) -> bool:
        return self._judgement(premise, hypothesis).entailment >= SURE

    def suggests(self, premise: str, hypothesis: str) -> bool:
        return self._judgement(premise, hypothesis).entailment >= LIKELY

    def contradicts(self, premise: str, hypothesis: str) -> bool:
        """The judge says this of most unrelated pairs too, so it is never enough for a link."""
        return self._judgement(premise, hypothesis).contradiction >= SURE

    def _judgement(self, *pair: str) -> Judgement:
        if self._judgements.get(pair) is None:
            (judgement,) = self._judge.judge([(pair[0], pair[1])])
            self._judgements.put(pair, [round(probability, 3) for probability in judgement])
        return Judgement(*self._judgements.get(pair))

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        new = [text for text in dict.fromkeys(texts) if text not in self._unpacked]
        missing = [text for text in new if self._vectors.get(text) is None]
        for text, vector in zip(missing, self._embedder.embed(missing) if missing else (), strict=True):
            self._vectors.put(text, vector.astype(np.float16).tobytes().hex())
        for text in new:
            self._unpacked[text] = np.frombuffer(bytes.fromhex(self._vectors.get(text)), np.float16).astype(np.float32)
        return np.array([self._unpacked[text] for text in texts])

    @cached_property
    def _judge(self) -> Judge:
        return Judge(self._judge_folder, self._threads)

    @cached_property
    def _embedder(self) -> Embedder:
        return Embedder(self._embedder_folder, self._threads)
