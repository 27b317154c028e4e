from dataclasses import replace
from typing import get_args

from auditor.cli.exits import exit_for
from auditor.reports import wording
from auditor.results import Kind, Status, Verdict


def test_the_headline_gives_findings_beside_coverage(report):
    assert wording.headline(report) == (
        "1 conflict; 4 of 6 rules checked; 1 partly checked; 1 not understood; 1 check gave up; 1 conflict dismissed"
    )


def test_finding_nothing_is_never_stated_alone(make_report):
    assert wording.headline(make_report("A b.", ("C d.", "unread"))) == (
        "No conflict found; 1 of 2 rules checked; 1 not understood"
    )
    assert wording.headline(make_report(("Hello.", "no-rule"))) == "No conflict found; no rule found to check"


def test_exit_codes(report, make_report):
    dismissed = make_report(*"abcd", findings=[report.findings[1]])
    assert wording.headline(dismissed).startswith("No open conflict found")
    assert exit_for(dismissed) == 0
    assert exit_for(report) == 1
    assert exit_for(make_report(("A b.", "partial"))) == 0
    assert exit_for(make_report(("A b.", "unread"))) == 3
    assert exit_for(make_report("A b.", undecided=(("s1",),))) == 3


def test_places(report):
    sentence = report.sentences[0].sentence
    assert wording.place(sentence) == "policy.txt:2, clause 1.1"
    assert wording.place(replace(sentence, page=4, label="")) == "policy.txt, page 4"
    assert wording.place(replace(sentence, document="background facts", line=0, label="")) == "background facts"


def test_a_list_item_is_quoted_with_its_lead_in(report):
    item = replace(report.sentences[0].sentence, lead_in="Staff must not", own_text="smoke; or")
    assert wording.quotation(item) == "Staff must not: … smoke; or"


def test_every_value_has_a_title():
    assert set(wording.KIND_TITLES) == set(get_args(Kind))
    assert set(wording.STATUS_TITLES) == set(get_args(Status))
    assert set(wording.VERDICT_TITLES) == set(get_args(Verdict))
