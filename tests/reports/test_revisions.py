import json

import pytest

from auditor.cli.exits import exit_for
from auditor.reports.formats import render
from auditor.results import Finding
from auditor.revisions import compare

KEEP = ("Logs are kept for at least 90 days.", "Logs are kept for at most 30 days.")
PARK = ("Guests may park.", "Guests must not park.")
SIGN = ("Only the chair signs cheques.", "The clerk signs cheques.")


@pytest.fixture
def version(make_report):
    def build(*pairs, also=()):
        findings = [
            Finding(f"c-{n}", "conflict", (f"s{2 * n + 1}", f"s{2 * n + 2}"), pair[0]) for n, pair in enumerate(pairs)
        ]
        return make_report(*(text for pair in pairs for text in pair), *also, findings=findings)

    return build


def test_only_changes_are_reported(version):
    revision = compare(version(PARK, KEEP), version(KEEP, SIGN, also=PARK[:1]))
    assert [finding.summary for finding in revision.after.findings] == [SIGN[0]]
    assert [finding.summary for finding in revision.before.findings] == [PARK[0]]
    text = render(revision, "text")
    assert text.startswith("1 new conflict; 1 no longer found; 1 still open; 5 of 5 rules checked")
    assert PARK[1] in text and KEEP[0] not in text
    results = json.loads(render(revision, "sarif"))["runs"][0]["results"]
    assert [result["baselineState"] for result in results] == ["new", "absent"]
    assert exit_for(revision.after) == 1


def test_rewording_that_leaves_the_conflict_resolves_nothing(version):
    revision = compare(version(KEEP), version((KEEP[0], KEEP[1].replace("30", "60"))))
    assert (revision.before.findings, revision.after.findings, revision.remaining) == ((), (), 1)
    assert exit_for(revision.after) == 0


def test_a_similar_added_sentence_is_a_new_conflict(version):
    revision = compare(version(KEEP), version(KEEP, (KEEP[0], KEEP[1].replace("30", "60"))))
    assert (len(revision.after.findings), revision.remaining) == (1, 1)
