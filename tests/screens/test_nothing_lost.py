import pytest

from auditor.audit import Audit
from auditor.errors import AuditError
from auditor.work.session import Session
from screens.app import AuditApp, run

pytestmark = pytest.mark.usefixtures("model")
MAY = "Guests may use the sauna."


async def test_work_is_there_on_the_next_run_and_check_honours_it(using, document):
    async with using() as user:
        await user.select(MAY)
        await user.press("n")
    assert Audit(document).check().conflicts == ()
    async with using() as user:
        assert "–* 1.3 Guests may" in user.sees


async def test_only_what_changed_in_the_document_is_read_again_and_loose_work_is_kept(using, document, model):
    async with using() as user:
        await user.select(MAY)
        await user.press("n")
        await user.select("Staff")
        await user.press("v")
        document.write_text("\n\n" + document.read_text().replace(MAY, "Guests may use the pool."))
        await user.until(lambda: "The document changed: 1 sentence new or reworded, 1 gone." in user.notice)
        await user.settle()
        assert model.asked[7:] == ["Guests may use the pool."]
        assert "▌= 2.2 Staff" in user.sees
        assert "5 Kept (1)" in user.sees
        await user.press("5")
        assert f"Your reading: {MAY}" in user.sees
        await user.press("enter")
        await user.choose("Guests may use the pool")
        assert user.work.readings == {"Guests may use the pool.": f"<skip>{MAY}"}
        await user.press("u", "x")
        assert user.work.readings == {}


async def test_a_vanished_document_stays_on_screen(using, document):
    async with using() as user:
        document.unlink()
        await user.until(lambda: "no such file" in user.notice)
        assert len(user.listed) == 7


async def test_work_from_a_second_copy_appears(using, document):
    async with using() as user:
        Session(Audit(document)).apply("", lambda work: work.readings.update({MAY: f"<skip>{MAY}"}))
        await user.until(lambda: "another running copy" in user.notice)
        await user.settle()
        assert user.conflicts == []


async def test_a_file_damaged_meanwhile_is_reported_and_left_alone(using):
    async with using() as user:
        (path := user.bench.audit.work_file.path).write_text("{")
        await user.press("v")
        assert "the saved work is damaged" in user.sees
        assert path.read_text() == "{"


async def test_quitting_with_unsaved_work_asks_first(using, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    async with using() as user:
        monkeypatch.setattr("os.fsync", full_disk)
        await user.press("v")
        assert "NOT SAVED" in user.sees
        await user.press("q")
        await user.choose("Stay")
        assert user.app.is_running


async def test_a_killed_reader_is_reported_and_reading_goes_on(using, model):
    model.dies = True
    async with using() as user:
        assert "the reader stopped unexpectedly" in user.notice
        model.dies = False
        await user.press("ctrl+x")
        assert user.conflicts == [["1.2", "1.3"]]


async def test_edits_are_still_reported_after_reading_again_fails(using, model):
    async with using() as user:
        model.dies = True
        await user.press("R")
        assert "the reader stopped unexpectedly" in user.notice
        await user.press("v")
        assert user.notice == "Marked as reviewed. No finding came or went."


def test_a_crash_shows_no_document_text(document, monkeypatch, capfd):
    def crash(app):
        raise KeyError(app.bench.sentences[1].text)

    really_run = AuditApp.run
    monkeypatch.setattr(AuditApp, "on_ready", crash)
    monkeypatch.setattr(AuditApp, "run", lambda app: really_run(app, headless=True))
    with pytest.raises(AuditError, match="internal error: KeyError") as caught:
        run(Audit(document))
    assert "sauna" not in str(caught.value) + "".join(capfd.readouterr())
