"""SARIF 2.1.0, for code hosts and editors."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import quote

from auditor.documents.document import Sentence
from auditor.reports import wording
from auditor.reports.json_data import Data, report_data
from auditor.reports.page import by_id
from auditor.results import Finding, Report
from auditor.revisions import Revision, unpack

_LEVELS = {"conflict": "error", "precedence": "warning", "redundant": "note", "missing-clause": "warning"}
_SUMMARY_FIELDS = ("headline", "conflicts", "coverage", "complete", "satisfiable", "settings")


def sarif_data(result: Report | Revision) -> Data:
    report, revision = unpack(result)
    summary = report_data(result)
    rules = [
        {"id": kind, "shortDescription": {"text": title}, "defaultConfiguration": {"level": _LEVELS[kind]}}
        for kind, title in wording.KIND_TITLES.items()
    ]
    results = _results(report)
    if revision:
        results = [one | {"baselineState": "new"} for one in results]
        results += [one | {"baselineState": "absent"} for one in _results(revision.before)]
    run = {
        "properties": {field: summary[field] for field in _SUMMARY_FIELDS},
        "tool": {"driver": {"name": "nl-audit", "version": report.settings["nl-audit"], "rules": rules}},
        "artifacts": [
            {"location": {"uri": _uri(name)}, "hashes": {"sha-256": digest}}
            for name, digest in report.documents.items()
        ],
        "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": _gaps(report)}],
        "results": results,
    }
    return {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}


def _results(report: Report) -> list[Data]:
    sentences = {id: read.sentence for id, read in by_id(report.sentences).items()}
    return [_result(finding, sentences, report) for finding in report.findings]


def _result(finding: Finding, sentences: Mapping[str, Sentence], report: Report) -> Data:
    cited = [sentences[one] for one in finding.sentences]
    locations = [_location(sentence, report) for sentence in cited]
    quotes = [f"{wording.place(sentence)}: “{wording.quotation(sentence)}”" for sentence in cited]
    assumptions = [f"{wording.link_caption(link)}: {link.english}" for link in finding.links]
    lines = [finding.summary, *quotes, finding.case and f"Case: {finding.case}", *assumptions]
    result: Data = {
        "ruleId": finding.kind,
        "level": _LEVELS[finding.kind],
        "message": _message("\n".join(filter(None, lines))),
        "locations": locations[:1],
        "relatedLocations": [{"id": number, **location} for number, location in enumerate(locations[1:], 1)],
        "partialFingerprints": {"finding/v1": finding.id},
        "properties": {"certainty": finding.certainty},
    }
    if wording.is_dismissed(finding):
        result["suppressions"] = [{"kind": "external", "justification": wording.decision(finding)}]
    return result


def _gaps(report: Report) -> list[Data]:
    sentences = by_id(report.sentences)
    unread = [(id,) for id, read in sentences.items() if read.meaning.status == "unread"]
    groups = {"This sentence was not understood.": unread, "The solver gave up on these.": report.undecided}
    return [
        {
            "level": "warning",
            "message": _message(text),
            "locations": [_location(sentences[one].sentence, report) for one in ids],
        }
        for text, group in groups.items()
        for ids in group
    ]


def _location(sentence: Sentence, report: Report) -> Data:
    location: Data = {"message": _message(f"{wording.place(sentence)}: {wording.quotation(sentence)}")}
    # A background fact is in no file.
    if sentence.document in report.documents:
        region = {"startLine": sentence.line, "endLine": sentence.end_line}
        location["physicalLocation"] = {"artifactLocation": {"uri": _uri(sentence.document)}, "region": region}
    return location


def _message(text: str) -> Data:
    """Square brackets would start a link."""
    return {"text": re.sub(r"[\\\[\]]", r"\\\g<0>", text)}


def _uri(name: str) -> str:
    path = Path(name)
    return path.as_uri() if path.is_absolute() else quote(os.fsencode(path.as_posix()))
