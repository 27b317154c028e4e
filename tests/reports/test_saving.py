from pathlib import Path

import pytest

from auditor.errors import AuditError
from auditor.reports.saving import save


def test_an_input_is_never_overwritten_under_any_name(tmp_path):
    (document := tmp_path / "policy.txt").write_text("mine")
    (tmp_path / "soft").symlink_to(document)
    (tmp_path / "hard").hardlink_to(document)
    for name in ("policy.txt", "soft", "hard", f"../{tmp_path.name}/policy.txt"):
        with pytest.raises(AuditError, match="input file"):
            save(tmp_path / name, "report", [document])
    assert document.read_text() == "mine"


def test_a_failed_write_leaves_the_old_report(tmp_path, monkeypatch):
    def full_disk(*_):
        raise OSError(28, "No space left on device")

    (report := tmp_path / "report.txt").write_text("old")
    monkeypatch.setattr(Path, "replace", full_disk)
    with pytest.raises(AuditError, match="no space left"):
        save(report, "new", [])
    assert list(tmp_path.iterdir()) == [report] and report.read_text() == "old"


def test_a_private_report_stays_private(tmp_path):
    (report := tmp_path / "report.txt").touch(mode=0o600)
    save(report, "“new”\r\n", ["-"])
    assert report.read_bytes() == "“new”\r\n".encode() and report.stat().st_mode & 0o777 == 0o600
