import csv
import io
import json
import re
from dataclasses import replace
from html.parser import HTMLParser
from typing import get_args

import pytest
import z3
from markdown_it import MarkdownIt

from auditor.reports.formats import render
from auditor.reports.json_data import answers_data, to_json
from auditor.reports.names import Format
from auditor.reports.smtlib import smtlib_files
from auditor.reports.terminal import answer_lines, plain_text
from auditor.reports.wording import headline
from auditor.results import Answer, Decision, Finding, Link
from auditor.revisions import compare
from grammars.logic.parser import parse_formula
from grammars.logic.smtlib import to_smtlib

MARKUP = "<script>x</script> <img src=y> [bold]a[/] [b](c) ![d](e) *f* _g_ `h` ~~i~~ | &amp; {{ 7 }} \\ # $j$"


class Parsed(HTMLParser):
    def __init__(self, html: str) -> None:
        super().__init__()
        self.tags: list[str] = []
        self.text = ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)

    def handle_data(self, data):
        self.text += data


def shown(report, format) -> Parsed:
    text = render(report, format)
    return Parsed(MarkdownIt().enable(["table", "strikethrough"]).render(text) if format == "markdown" else text)


def rows(report, **options):
    return list(csv.DictReader(io.StringIO(render(report, "csv", **options).removeprefix("\ufeff"), newline="")))


@pytest.fixture
def saying(make_report):
    """A report with the given words wherever a user's words can go."""

    def build(words):
        link, decision = Link("same", words, words), Decision("dismissed", words)
        finding = Finding("c-1", "conflict", ("s1", "s2"), words, words, (link,), decision=decision)
        return make_report(words, (words, "unread"), findings=[finding], name=words)

    return build


@pytest.mark.parametrize("format", get_args(Format))
def test_every_format_has_the_counts_the_evidence_and_the_record(report, format):
    text = render(report, format)
    for expected in (headline(report), "Staff must wear a badge.", "display a pass", "Heretofore", "ab" * 32, "0.1.0"):
        assert expected in text


def test_text_opens_with_the_headline_and_shows_dismissed_conflicts_apart(report):
    text = render(report, "text")
    assert text.startswith(headline(report) + "\n")
    assert "  policy.txt:2, clause 1.1\n    “Staff must wear a badge.”\n    Read as: It is so" in text
    assert "Assumes: “wear a badge” means the same as “display a pass”" in text
    assert "Marked for review: 2 sentences." in text
    before, after = text.split("Dismissed (1)")
    assert "c-2" not in before and "Decision: dismissed: old lot" in after
    assert "Welcome aboard." not in text and "Welcome aboard." in render(report, "text", appendices=True)


def test_text_holds_no_terminal_commands(saying):
    assert MARKUP in render(saying(MARKUP), "text")
    assert not re.search("[\x1b\x07\x9b\r\u202e]", render(saying("a\x1b[2J\x1b]0;b\x07\x9b\r\u202ec"), "text"))


@pytest.mark.parametrize("format", ["html", "markdown"])
@pytest.mark.parametrize("words", [MARKUP, "# Title", "- item", "1. item", "> quote", "---", "a\n\n# b"])
def test_words_never_become_markup(saying, format, words):
    plain, awkward = shown(saying("PLAIN"), format), shown(saying(words), format)
    assert awkward.tags == plain.tags
    assert awkward.text.split() == plain.text.replace("PLAIN", words).split()


def test_html_loads_nothing_and_lists_every_sentence(report):
    html = render(report, "html")
    assert not re.search(r'src=|url\(|@import|<link|<script|href="[^#]', html)
    assert all(read.sentence.text in html for read in report.sentences)


@pytest.mark.parametrize("words", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\r=1", " \u200b=1", "＝1"])
def test_no_cell_is_a_formula(saying, words):
    cells = [cell for row in rows(saying(words)) for cell in row.values()]
    assert not [cell for cell in cells if cell.strip().startswith(tuple("=+-@＝"))]
    assert any(cell.startswith("'") for cell in cells)


def test_csv_has_a_row_for_each_finding_and_gap(report):
    assert render(report, "csv").startswith('\ufeff"Section",')
    sections = ["Summary", "Conflicts", "Other findings", "Dismissed", "Checks that gave up", "Not understood"]
    assert [row["Section"] for row in rows(report)] == [*sections, "Record", "Record"]
    assert rows(report)[1]["Quotations"] == "Staff must wear a badge.\nStaff must not display a pass."
    assert len(rows(report, appendices=True)) == len(rows(report)) + 6


def test_json_follows_the_documented_schema(report, make_report, validate_json):
    data = json.loads(render(report, "json"))
    validate_json(data)
    assert [finding["id"] for finding in data["findings"]] == ["c-1", "m-1"]
    assert [finding["id"] for finding in data["dismissed"]] == ["c-2"]
    assert [data["sentences"][0][key] for key in ("line", "end_line", "status")] == [2, 3, "checked"]
    validate_json(json.loads(render(compare(report, make_report("New text.")), "json")))
    with pytest.raises(Exception, match="surprise"):
        validate_json(data | {"surprise": 1})


def test_answers_cite_both_sides_and_own_up_to_unread_sentences(report, validate_json):
    answer = Answer("Guests may park.", "conflicting", report.sentences[2].meaning, ("s3",), ("s4",))
    text = plain_text(answer_lines([answer], report.sentences))
    assert text.startswith("The text says both")
    assert "For: policy.txt:6" in text and "Against: policy.txt:8" in text and "1 sentence not understood" in text
    data = json.loads(to_json(answers_data([answer], report.sentences, report.documents, report.settings)))
    validate_json(data)
    assert data["answers"][0]["sentences"] == ["s3", "s4"]


def test_sarif_locates_findings_and_suppresses_dismissed_ones(report):
    (run,) = json.loads(render(report, "sarif"))["runs"]
    conflict, dismissed, _ = run["results"]
    assert conflict["level"] == "error" and "suppressions" not in conflict
    assert conflict["locations"][0]["physicalLocation"]["region"] == {"startLine": 2, "endLine": 3}
    assert conflict["relatedLocations"][0]["physicalLocation"]["region"]["startLine"] == 4
    assert dismissed["suppressions"][0]["justification"] == "dismissed: old lot"
    assert len(run["invocations"][0]["toolExecutionNotifications"]) == 2


def test_sarif_escapes_names_and_links(saying):
    (run,) = json.loads(render(saying("a b#[c](1)"), "sarif"))["runs"]
    assert run["artifacts"][0]["location"]["uri"] == "a%20b%23%5Bc%5D%281%29"
    assert run["results"][0]["message"]["text"].startswith("a b#\\[c\\](1)")


def test_smtlib_files_state_their_answers(report):
    theory, clash = (to_smtlib([("s1", parse_formula(text))]) for text in ("p(a)", "p(a) & ~p(a)"))
    findings = (replace(report.findings[0], smtlib=clash), report.findings[2])
    files = smtlib_files(theory, replace(report, findings=findings))
    assert list(files) == ["theory.smt2", "c-1.smt2"]
    for script, answer in zip(files.values(), ("sat", "unsat"), strict=True):
        context = z3.Context()
        assert f":status {answer})" in script
        assert z3.Z3_eval_smtlib2_string(context.ref(), script).strip() == answer
