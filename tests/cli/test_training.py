from pathlib import Path

import pytest

from auditor.cli.training import CORRECTION_REPEATS, LEAST_REHEARSED, mixed
from grammars.reading.notation import parse_reading


def test_corrections_are_repeated_among_a_steady_sample_of_the_corpus():
    corpus = [parse_reading(f"<who>Robot {number} <do>hums.") for number in range(LEAST_REHEARSED + 5)]
    correction = parse_reading("<skip>Robot 7 hums.")
    readings = mixed([correction], corpus)
    assert readings == mixed([correction], corpus)
    assert readings.count(correction) == CORRECTION_REPEATS and corpus[7] not in readings
    assert len(readings) == CORRECTION_REPEATS + LEAST_REHEARSED


def test_without_pytorch_the_extra_is_named(run, monkeypatch):
    monkeypatch.setattr("auditor.cli.training.find_spec", lambda _: None)
    code, _, err = run("train")
    assert code == 2 and "[train]" in err and err.count("\n") == 1


@pytest.mark.parametrize(
    ("content", "message"), [(b"", "no readings"), (b"\n<wat>x", "mine.txt:2"), (b"\xff", "UTF-8")]
)
def test_bad_corrections_are_refused(run, monkeypatch, content, message):
    monkeypatch.setattr("auditor.cli.training.find_spec", lambda _: True)
    Path("mine.txt").write_bytes(content)
    code, _, err = run("train", "--corrections", "mine.txt")
    assert code == 2 and message in err
