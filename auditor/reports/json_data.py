"""Results as JSON. docs/reports.md holds the schema."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from typing import Any

from auditor.reports import wording
from auditor.results import Answer, Finding, Link, ReadSentence, Report, Translation
from auditor.revisions import Revision, unpack

type Data = dict[str, Any]


def to_json(data: Data) -> str:
    return json.dumps(data, indent=2, ensure_ascii=False) + "\n"


def report_data(result: Report | Revision) -> Data:
    report, revision = unpack(result)
    data = {
        "headline": wording.headline(result),
        "conflicts": len(report.conflicts),
        "coverage": {status: report.coverage[status] for status in wording.STATUS_TITLES},
        "complete": report.complete,
        "satisfiable": report.satisfiable,
        "settings": dict(report.settings),
        **_version(report),
        "undecided": report.undecided,
    }
    if revision:
        data["since"] = {"remaining": revision.remaining, **_version(revision.before)}
    return data


def answers_data(
    answers: Iterable[Answer],
    sentences: Iterable[ReadSentence],
    documents: Mapping[str, str],
    settings: Mapping[str, str],
) -> Data:
    return {
        "answers": [_answer(answer) for answer in answers],
        "settings": dict(settings),
        "documents": _documents(documents),
        "sentences": [_sentence(read) for read in sentences],
    }


def translations_data(translations: Iterable[Translation]) -> Data:
    return {
        "translations": [
            {"text": one.text, **asdict(one.meaning), "formula": one.formula, "smtlib": one.smtlib}
            for one in translations
        ]
    }


def _version(report: Report) -> Data:
    return {
        "documents": _documents(report.documents),
        "findings": [_finding(finding) for finding in report.findings if not wording.is_dismissed(finding)],
        "dismissed": [_finding(finding) for finding in report.findings if wording.is_dismissed(finding)],
        "sentences": [_sentence(read) for read in report.sentences],
    }


def _documents(documents: Mapping[str, str]) -> list[Data]:
    return [{"name": name, "sha256": digest} for name, digest in documents.items()]


def _sentence(read: ReadSentence) -> Data:
    fields = ("id", "document", "line", "end_line", "page", "label", "text", "own_text")
    return {
        **{field: getattr(read.sentence, field) for field in fields},
        **asdict(read.meaning),
        "edited": read.edited,
        "needs_review": read.needs_review,
    }


def _finding(finding: Finding) -> Data:
    return {
        "id": finding.id,
        "kind": finding.kind,
        "summary": finding.summary,
        "sentences": finding.sentences,
        "case": finding.case,
        "certainty": finding.certainty,
        "links": _links(finding.links),
        "decision": asdict(finding.decision) if finding.decision else None,
    }


def _answer(answer: Answer) -> Data:
    fields = ("claim", "verdict", "sentences", "supporting", "opposing", "nearest", "certainty")
    return {
        **{field: getattr(answer, field) for field in fields},
        "links": _links(answer.links),
        **asdict(answer.meaning),
    }


def _links(links: Iterable[Link]) -> list[Data]:
    return [asdict(link) for link in links]
