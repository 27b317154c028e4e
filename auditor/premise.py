from dataclasses import dataclass

from auditor.documents.document import Sentence


@dataclass(frozen=True)
class Premise:
    """A sentence or claim with its reading, as the checks receive it."""

    sentence: Sentence
    reading: str | None
    confidence: float | None = None
    """The model's. None for a reading of the user's own."""
