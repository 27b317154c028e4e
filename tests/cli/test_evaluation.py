import json

import pytest

from auditor.errors import AuditError
from auditor.evaluation import Case, Outcome, Scores, parse_case
from auditor.reports.scores import score_lines
from auditor.reports.terminal import plain_text


@pytest.mark.parametrize("premises", [["A b.", " C d. "], "A b.\n\nC d.\n"])
@pytest.mark.parametrize(
    ("label", "verdict"), [("True", "entailed"), (False, "contradicted"), ("Unknown", "undetermined")]
)
def test_forms_of_a_case(premises, label, verdict):
    text = json.dumps({"premises": premises, "conclusion": "E f.", "label": label, "story_id": 7})
    assert parse_case(text, "cases", 3) == Case(3, ("A b.", "C d."), "E f.", verdict)


@pytest.mark.parametrize(
    "text",
    [
        "[]",
        '{"premises": [], "label": "True"}',
        '{"premises": [1], "conclusion": "A b.", "label": "True"}',
        '{"premises": [], "conclusion": " ", "label": "True"}',
        '{"premises": [], "conclusion": "A b.", "label": "maybe"}',
    ],
)
def test_a_bad_case_is_named_by_its_line(text):
    with pytest.raises(AuditError, match=r"^cases:3: "):
        parse_case(text, "cases", 3)


def test_scores_count_a_shared_sentence_once():
    case = Case(1, ("a",), "b", "entailed")
    right = Outcome(case, "entailed", {"a": "checked", "b": "partial"})
    wrong = Outcome(case, "unchecked", {"a": "checked", "c": "unread"})
    lines = plain_text(score_lines(Scores((right, wrong)))).splitlines()
    assert lines[:2] == ["Accuracy: 50.0% (1 of 2 cases)", "Syntactic validity: 66.7% (2 of 3 sentences)"]
    assert lines[-1].split() == ["entailed", "1", "0", "0", "0", "1"]
