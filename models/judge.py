"""Says whether one short clause follows from another, or rules it out."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from models.encoder import Encoder
from models.judge_graph.weights import GRAPH, MAX_TOKENS


class Judgement(NamedTuple):
    """Probabilities, which add up to one."""

    entailment: float
    neutral: float
    contradiction: float


class Judge:
    def __init__(self, folder: Path, threads: int) -> None:
        self._encoder = Encoder(folder / GRAPH.name, folder / "tokenizer.json", threads, MAX_TOKENS)

    def judge(self, pairs: Sequence[tuple[str, str]]) -> list[Judgement]:
        """Judge each (premise, hypothesis) pair."""
        return [
            Judgement(float(entailment), float(neutral), float(contradiction))
            for contradiction, entailment, neutral in self._encoder.encode(pairs)
        ]
