"""The result of scoring labelled cases, as text and as JSON."""

from collections.abc import Iterator, Mapping

from rich.text import Text

from auditor.evaluation import Scores
from auditor.reports.json_data import Data
from auditor.reports.wording import VERDICT_TITLES, counted

_COLUMN = 13


def score_lines(scores: Scores) -> Iterator[Text]:
    yield Text(f"Accuracy: {_share(scores.right, len(scores.outcomes), 'case')}", "bold")
    yield Text(f"Syntactic validity: {_share(scores.valid, scores.coverage.total(), 'sentence')}")
    yield Text(
        f"Read with no word set aside: {_share(scores.coverage['checked'], scores.coverage.total(), 'sentence')}"
    )
    yield Text()
    yield Text("label/answer" + "".join(f"{verdict:>{_COLUMN}}" for verdict in VERDICT_TITLES), "bold")
    for label, row in _confusion(scores).items():
        yield Text(f"{label:12}" + "".join(f"{count:{_COLUMN}}" for count in row.values()))


def scores_data(scores: Scores, settings: Mapping[str, str]) -> Data:
    return {
        "accuracy": scores.right / len(scores.outcomes),
        "syntactic_validity": scores.valid / scores.coverage.total(),
        "confusion": _confusion(scores),
        "settings": dict(settings),
        "cases": [{"line": one.case.line, "label": one.case.label, "verdict": one.verdict} for one in scores.outcomes],
    }


def _confusion(scores: Scores) -> dict[str, dict[str, int]]:
    counts = scores.confusion
    labels = {label for label, _ in counts}
    return {
        label: {verdict: counts[label, verdict] for verdict in VERDICT_TITLES}
        for label in VERDICT_TITLES
        if label in labels
    }


def _share(part: int, whole: int, noun: str) -> str:
    return f"{part / whole:.1%} ({part} of {counted(whole, noun)})"
