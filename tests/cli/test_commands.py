"""The commands from end to end, with the real models and Z3."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
import z3

from auditor import Audit, Decision
from models.store import Store

WATCHER = """
import os, sys

def note(event):
    with open(os.environ["WATCH_LOG"], "a") as log:
        print(event, file=log)

def watch(event, arguments):
    if event in ("socket.connect", "socket.sendto", "socket.sendmsg", "socket.getaddrinfo", "socket.gethostbyname"):
        note(event)
        raise OSError("no network in this test")

note("started")
sys.addaudithook(watch)
"""


def solve(script: str) -> str:
    context = z3.Context()
    return z3.Z3_eval_smtlib2_string(context.ref(), Path(script).read_text(encoding="utf-8")).strip()


@pytest.fixture(scope="module", autouse=True)
def models_at_hand():
    store = Store()
    store.reader(), store.judge(), store.embedder(), store.splitter()


def test_documents_are_checked_as_one_body(run, validate_json):
    code, out, err = run("check", "handbook.txt", "--format", "json", "annex.txt", "--smtlib", "questions")
    validate_json(data := json.loads(out))
    assert (code, err) == (1, "")
    (conflict,) = data["findings"]
    cited = {(one["document"], one["line"]) for one in data["sentences"] if one["id"] in conflict["sentences"]}
    assert cited == {("handbook.txt", 2), ("annex.txt", 1)}
    assert solve("questions/theory.smt2") == "sat"
    assert solve(f"questions/{conflict['id']}.smt2") == "unsat"


def test_the_exported_theory_has_the_reported_answer(run):
    example = Path(__file__).parents[2] / "examples" / "policy.txt"
    data = json.loads(run("check", str(example), "--threads=1", "--format", "json", "--smtlib", "questions").out)
    assert solve("questions/theory.smt2") == ("sat" if data["satisfiable"] else "unsat")


def test_without_a_terminal_a_file_is_checked(run):
    code, out, _ = run("handbook.txt")
    assert code == 0 and out.startswith("No conflict found; 2 of 2 rules checked\n")


def test_a_revision_is_saved_in_the_format_of_its_name(run):
    assert run("check", "handbook.txt", "annex.txt", "--since", "handbook.txt", "-o", "report.html") == (1, "", "")
    html = Path("report.html").read_text(encoding="utf-8")
    assert html.startswith("<!doctype html>") and "1 new conflict; 0 no longer found" in html


def test_saved_work_dismisses_a_conflict_and_yields_corrections(run):
    reading = "<who>Visitors <should>must <do>wear <what>a badge."
    with Audit("handbook.txt", "annex.txt") as audit:
        audit.guidance.decisions[audit.check().conflicts[0].id] = Decision("dismissed", "the annex is a draft")
        audit.guidance.readings["Visitors must wear a badge."] = reading
        audit.work_file.save(audit.guidance)
    code, out, _ = run("check", "handbook.txt", "annex.txt")
    assert code == 0 and out.startswith("No open conflict found") and "the annex is a draft" in out
    assert run("corrections", "handbook.txt") == (0, f"{reading}\n", "")


def test_claims_are_answered_in_order(run, validate_json):
    Path("claims.txt").write_text("Contractors may enter the vault.\n\nDogs must wear a leash.\n", encoding="utf-16")
    code, out, _ = run("ask", "handbook.txt", "--format=json", "Visitors must wear a badge.", "--claims", "claims.txt")
    validate_json(data := json.loads(out))
    assert code == 0
    answers = [(answer["verdict"], answer["sentences"]) for answer in data["answers"]]
    assert answers == [("entailed", ["s1"]), ("contradicted", ["s2"]), ("undetermined", [])]


def test_translate_shows_tree_formula_and_script(run):
    code, out, _ = run("translate", "Visitors must wear a badge.")
    assert code == 0
    assert all(part in out for part in ("who: Visitors", "∀", "(check-sat)"))


def test_eval_scores_labelled_cases(run):
    story = ["All cats are animals.", "Tom is a cat."]
    cases = [(story, "Tom is an animal.", "True"), ("\n".join(story), "Tom is not an animal.", "Uncertain")]
    lines = (json.dumps(dict(zip(("premises", "conclusion", "label"), case, strict=True))) for case in cases)
    Path("cases.jsonl").write_text("\n".join(lines))
    data = json.loads(run("eval", "cases.jsonl", "--format", "json").out)
    assert (data["accuracy"], data["syntactic_validity"]) == (0.5, 1)
    assert data["confusion"]["undetermined"]["contradicted"] == 1


def test_no_process_of_a_run_uses_the_network(run, tmp_path):
    Path("sitecustomize.py").write_text(WATCHER)
    log = tmp_path / "events.log"
    environment = os.environ | {"PYTHONPATH": str(tmp_path), "WATCH_LOG": str(log)}

    def events_of(code: str) -> list[str]:
        log.write_text("")
        subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True)
        return log.read_text().split()

    own_server = "import socket; socket.socket().connect(socket.create_server(('127.0.0.1', 0)).getsockname())"
    assert events_of(own_server) == ["started", "socket.connect"]
    events = events_of("from auditor.cli.main import main; main('check handbook.txt annex.txt -o out.json'.split())")
    assert json.loads(Path("out.json").read_text(encoding="utf-8"))["conflicts"] == 1
    assert set(events) == {"started"} and len(events) >= 3, "the command and both workers are watched"


def test_the_example_policy_has_its_four_conflicts(run):
    example = Path(__file__).parents[2] / "examples" / "policy.txt"
    data = json.loads(run("check", str(example), "--format", "json").out)
    labels = {sentence["id"]: sentence["label"] for sentence in data["sentences"]}
    found = {tuple(labels[id] for id in one["sentences"]) for one in data["findings"] if one["kind"] == "conflict"}
    assert found == {("3.1", "6.4", "1.3"), ("3.3", "6.2", "1.2"), ("4.3", "7.1"), ("5.1", "7.2")}
