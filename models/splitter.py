"""Sentence splitters: SaT where its weights are at hand, and a rule-based library elsewhere."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Protocol

from models.errors import ModelError

type Span = tuple[int, int]
"""Start and end offsets into a text, the end excluded."""

# wtpsplit picks its threshold from the model's path, and would take one ten times lower for most folders.
_SAT_THRESHOLD = 0.25


class Splitter(Protocol):
    @property
    def name(self) -> str: ...

    def split(self, texts: Sequence[str]) -> list[list[Span]]:
        """The sentences of each text, in order and without the spaces around them."""


def load_splitter(sat_folder: Path | None, tokenizer_folder: Path | None) -> Splitter:
    """SaT from local folders if both are given, else sentencex. Neither uses the network."""
    if sat_folder is None or tokenizer_folder is None:
        return SentencexSplitter()
    return SatSplitter(sat_folder, tokenizer_folder)


class SentencexSplitter:
    name = "sentencex"

    def split(self, texts: Sequence[str]) -> list[list[Span]]:
        from sentencex import segment

        return [_locate(text, segment("en", text)) for text in texts]


class SatSplitter:
    name = "SaT"

    def __init__(self, sat_folder: Path, tokenizer_folder: Path) -> None:
        # A folder that does not exist would be taken for a name to download.
        for needed in (sat_folder / "model_optimized.onnx", tokenizer_folder / "tokenizer.json"):
            if not needed.is_file():
                raise ModelError(f"{needed}: missing; run `nl-audit models pull`")
        from wtpsplit import SaT

        try:
            self._model = SaT(
                str(sat_folder), tokenizer_name_or_path=str(tokenizer_folder), ort_providers=["CPUExecutionProvider"]
            )
        except Exception as error:  # ONNX Runtime and tokenizers share no narrower class.
            raise ModelError(f"{sat_folder}: the sentence splitter or its tokenizer is damaged") from error

    def split(self, texts: Sequence[str]) -> list[list[Span]]:
        filled = [text for text in texts if text.strip()]
        pieces = iter(self._model.split(filled, threshold=_SAT_THRESHOLD) if filled else [])
        return [_locate(text, next(pieces)) if text.strip() else [] for text in texts]


def _locate(text: str, pieces: Iterable[str]) -> list[Span]:
    spans = []
    end = 0
    for sentence in filter(None, map(str.strip, pieces)):
        start = text.index(sentence, end)
        end = start + len(sentence)
        spans.append((start, end))
    return spans
