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


def passage(heading: str, text: str, context: Sequence[str] = ()) -> str:
    """A sentence as the judge is shown it, after the definitions that it needs."""
    return " ".join([*context, f"[{heading}] {text}" if heading else text])


class Judge:
    def __init__(self, folder: Path, threads: int) -> None:
        self._encoder = Encoder(folder / GRAPH.name, folder / "tokenizer.json", threads, MAX_TOKENS)

    def judge(self, pairs: Sequence[tuple[str, str]]) -> list[Judgement]:
        """Judge each (premise, hypothesis) pair."""
        return [Judgement(*probabilities.tolist()) for probabilities in self._encoder.encode(pairs)]
