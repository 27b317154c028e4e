"""Whatever goes wrong, the user gets one line."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from auditor.cache import Cache, cache_folder

ENTRY = "import sys; from auditor.cli.main import main; sys.exit(main())"


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("check missing.txt", "missing.txt: no such file"),
        ("missing.txt", "missing.txt: no such file"),
        ("check empty.txt", "empty.txt: the file is empty"),
        ("check", "required: FILE"),
        ("check handbook.txt --format xml", "invalid choice"),
        ("check handbook.txt --threads 0", "must be from 1"),
        ("check handbook.txt --model a --adapter b", "not allowed with"),
        ("check handbook.txt --adapter missing.safetensors", "missing.safetensors"),
        ("check handbook.txt --output handbook.txt", "handbook.txt: this is an input file"),
        ("check handbook.txt --since annex.txt --output annex.txt", "annex.txt: this is an input file"),
        ("check handbook.txt --output handbook.txt.nl-audit.json", "saved work"),
        ("check handbook.txt --output nowhere/report.html", "no such folder"),
        ("check handbook.txt --output .", "not an ordinary file"),
        ("ask handbook.txt", "give a whole claim"),
        ("ask handbook.txt --claims empty.txt", "empty.txt: the file is empty"),
        ("ask handbook.txt --claims annex.txt --output annex.txt", "input file"),
        ("ask handbook.txt anex.txt --claims annex.txt", "anex.txt: no such file"),
        ("ask handbook.txt --claims annex.txt --output answers.html", "text or JSON"),
        ("eval handbook.txt", "handbook.txt:1: not valid JSON"),
    ],
)
def test_bad_input(run, words, message):
    Path("empty.txt").touch()
    before = {path: path.read_bytes() for path in Path().iterdir()}
    code, out, err = run(*words.split())
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert message in err
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_a_name_cannot_break_the_line(run):
    assert run("check", "a\n\x1b[2Jb").err == "a  [2Jb: no such file or directory\n"


def test_a_broken_model_file(run):
    Path("broken.gguf").write_bytes(b"GGUF" + bytes(40))
    code, out, err = run("check", "handbook.txt", "--model", "broken.gguf")
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert "broken.gguf" in err


def raising(error):
    def command(_):
        raise error

    return command


def test_a_crash_shows_no_document_text(run, monkeypatch):
    monkeypatch.setattr("auditor.cli.upkeep.cache", raising(KeyError("the secret clause")))
    code, _, err = run("cache", "clear")
    assert code == 2 and err.startswith("internal error: KeyError") and "secret" not in err


def test_an_interrupt_is_quiet(run, monkeypatch):
    monkeypatch.setattr("auditor.cli.upkeep.cache", raising(KeyboardInterrupt()))
    assert run("cache", "clear") == (130, "", "")


def test_a_closed_pipe_is_quiet():
    reading_end, writing_end = os.pipe()
    os.close(reading_end)
    done = subprocess.run([sys.executable, "-c", ENTRY, "--version"], stdout=writing_end, stderr=subprocess.PIPE)
    os.close(writing_end)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_disk_is_one_line():
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run([sys.executable, "-c", ENTRY, "--version"], stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (2, b"no space left on the disk\n")


def test_help_loads_no_heavy_library():
    done = subprocess.run([sys.executable, "-X", "importtime", "-c", ENTRY, "--help"], capture_output=True, text=True)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "exit codes" in done.stdout and "argparse" in loaded
    assert loaded.isdisjoint({"rich", "numpy", "z3", "textual", "jinja2", "auditor.documents", "models.store"})


def test_absent_models_are_listed_and_have_no_path(run, monkeypatch):
    monkeypatch.setenv("NL_AUDIT_MODELS", "none")
    assert run("models", "list").out.count(" absent ") == 7
    assert run("models", "path") == (2, "", "the reader is not prepared yet; run nl-audit models pull\n")


def test_clearing_the_cache(run):
    Cache("model", on_disk=True).put("question", "answer")
    assert run("cache", "clear").code == run("cache", "clear").code == 0
    assert not cache_folder().exists()
