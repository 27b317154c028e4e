from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import pytest

from auditor.cli.main import main


class Run(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def run(capsys, tmp_path, monkeypatch) -> Callable[..., Run]:
    """Runs a command in a folder that holds `handbook.txt` and an `annex.txt` that contradicts it."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    Path("handbook.txt").write_text("1. Visitors must wear a badge.\n2. Contractors must not enter the vault.\n")
    Path("annex.txt").write_text("Contractors may enter the vault.\n")

    def run_command(*words: str) -> Run:
        code = main(words)
        return Run(code, *capsys.readouterr())

    return run_command
