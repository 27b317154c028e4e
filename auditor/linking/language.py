"""The judge and the embedder, loaded only when a question is not in the cache."""

from collections.abc import Sequence
from functools import cached_property
from itertools import batched
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from auditor.cache import Cache
from auditor.meaning.words import lemma
from auditor.options import Options
from models.judge import Judge, Judgement
from models.retrieval import Embedder

SURE = 0.9
# Each call is saved, so that a stopped check resumes.
_PAIRS_A_CALL = 128


class Language:
    def __init__(self, judge: Path, embedder: Path, options: Options) -> None:
        self._judge_folder, self._embedder_folder, self._threads = judge, embedder, options.threads
        self._judgements = Cache(judge.name, options.cache)
        self._vectors = Cache(embedder.name, options.cache)
        self._unpacked: dict[str, NDArray[np.float32]] = {}

    def load(self) -> None:
        _ = self._judge, self._embedder, lemma("loads")

    def contradicts(self, premise: str, hypothesis: str) -> bool:
        return self.judge([(premise, hypothesis)])[0].contradiction >= SURE

    def judge(self, pairs: Sequence[tuple[str, str]]) -> list[Judgement]:
        missing = sorted(
            {pair for pair in pairs if self._judgements.get(pair) is None}, key=lambda one: (len("".join(one)), one)
        )
        for some in batched(missing, _PAIRS_A_CALL, strict=False):
            for pair, judgement in zip(some, self._judge.judge(some), strict=True):
                self._judgements.put(pair, [round(probability, 3) for probability in judgement])
        return [Judgement(*self._judgements.get(pair)) for pair in pairs]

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
