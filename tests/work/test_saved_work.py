import errno
import io
import json
from pathlib import Path

import pytest

from auditor.audit import Audit
from auditor.errors import AuditError
from auditor.guidance import Cut, Guidance
from auditor.results import Decision, Link
from auditor.work import cuts, export_corrections
from auditor.work.changes import decide, set_link, set_reading
from auditor.work.detached import detached_work
from auditor.work.file import WorkFile
from auditor.work.format import from_json, to_json
from auditor.work.session import Session

PARK = "Staff may park."
ALLOWED, BANNED = "<who>Staff <may>may <do>park.", "<who>Staff <mustnot>may <do>park."
EVERYTHING = Guidance(
    readings={PARK: ALLOWED},
    reviewed={"Café [/b]"},
    accepted_links={Link("same", "staff", "employees")},
    rejected_links={Link("narrower", "guests", "staff")},
    overrides={("A.", "B.")},
    decisions={"f1": Decision("dismissed", "Agreed")},
    decided_on={"f1": ("A.", "B.")},
    facts=["Interns are staff."],
    claims={"Interns may park.": "entailed", "Guests may park.": None},
    cuts=[Cut(("a b",), ("a", "b"))],
    superseded=[(PARK, BANNED)],
)


def opened(document):
    audit = Audit(document)
    return audit, Session(audit)


def correct(session, reading, text=PARK):
    session.apply("Edited", lambda work: set_reading(work, text, reading))


def refuse_writes(monkeypatch, folder):
    """Permissions would not stop a test that runs as root."""
    really_open = Path.open

    def open_unless_writing(path, mode="r", *arguments, **options):
        if folder in path.parents and "r" not in mode:
            raise OSError(errno.EROFS, "Read-only file system")
        return really_open(path, mode, *arguments, **options)

    monkeypatch.setattr(Path, "open", open_unless_writing)


def test_every_kind_of_work_survives_the_file(document):
    assert all(vars(EVERYTHING).values())
    WorkFile(document).save(EVERYTHING)
    assert WorkFile(document).load() == EVERYTHING
    assert "Café" in WorkFile(document).path.read_text(encoding="utf-8")


def test_the_manual_shows_a_valid_file():
    manual = (Path(__file__).parents[2] / "docs" / "saved-work.md").read_text(encoding="utf-8")
    example = json.loads(manual.partition("```json\n")[2].partition("```")[0])
    assert to_json(from_json(example)) == example


def test_stray_spaces_in_an_edited_file_are_dropped():
    work = from_json({"version": 1, "facts": ["Interns  are staff. "], "claims": [{"claim": " Go.", "expected": None}]})
    assert (work.facts, work.claims) == (["Interns are staff."], {"Go.": None})


def test_opening_writes_nothing_and_a_change_writes_only_the_work_file(document):
    before = document.read_bytes()
    _, session = opened(document)
    session.save()
    assert list(document.parent.iterdir()) == [document]
    correct(session, BANNED)
    assert sorted(path.name for path in document.parent.iterdir()) == ["policy.txt", "policy.txt.nl-audit.json"]
    assert document.read_bytes() == before
    assert Audit(document).guidance.readings == {PARK: BANNED}


def test_undo_and_redo_are_saved(document):
    _, session = opened(document)
    correct(session, ALLOWED)
    correct(session, BANNED)
    assert session.undo() == "Edited"
    assert Audit(document).guidance.readings == {PARK: ALLOWED}
    session.undo()
    assert session.undo() is None
    assert Audit(document).guidance == Guidance()
    session.redo()
    assert Audit(document).guidance.readings == {PARK: ALLOWED}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"version": 1,\n"readings": [', "damaged at line 2"),
        ("", "damaged"),
        ("[]", "no format version"),
        ('{"version": 2}', "newer nl-audit"),
        ('{"version": 1, "facts": "x"}', "not a list"),
        ('{"version": 1, "notes": ["x"]}', "entry 1 of 'notes'"),
        ('{"version": 1, "readings": [{"sentence": "a", "reading": "<nope>a"}]}', "entry 1 of 'readings'"),
        ('{"version": 1, "cuts": [{"before": ["a b"], "after": ["a", "c"]}]}', "entry 1 of 'cuts'"),
    ],
)
def test_a_damaged_or_newer_file_is_an_error_and_stays_as_it_is(document, content, cause):
    WorkFile(document).path.write_text(content)
    with pytest.raises(AuditError, match=cause):
        Audit(document)
    assert WorkFile(document).path.read_text() == content


def test_a_file_damaged_while_open_is_left_alone_and_nothing_is_lost(document):
    audit, session = opened(document)
    correct(session, BANNED)
    audit.work_file.path.write_text("<<<<<<< conflict")
    session.apply("Fact", lambda work: work.facts.append("Interns are staff."))
    assert "damaged" in session.warning
    assert audit.work_file.path.read_text() == "<<<<<<< conflict"
    audit.work_file.path.unlink()
    assert Audit(document).guidance == Guidance(readings={PARK: BANNED}, facts=["Interns are staff."])


def test_a_file_deleted_while_open_is_written_again(document):
    audit, session = opened(document)
    correct(session, BANNED)
    audit.work_file.path.unlink()
    session.save()
    assert Audit(document).guidance.readings == {PARK: BANNED}


def test_a_read_only_folder_keeps_work_in_the_spare_until_it_can_be_written(document, monkeypatch):
    audit, session = opened(document)
    correct(session, ALLOWED)
    with monkeypatch.context() as patch:
        refuse_writes(patch, document.parent)
        correct(session, None)
        session.apply("Fact", lambda work: work.facts.append("Interns are staff."))
        assert "Read-only" in session.warning
        assert str(audit.work_file.spare) in session.warning
    audit, session = opened(document)
    assert audit.guidance == Guidance(facts=["Interns are staff."])
    session.save()
    assert not session.warning
    assert not audit.work_file.spare.exists()
    assert Audit(document).guidance == audit.guidance


def test_work_that_can_be_written_nowhere_stays_in_memory(document, monkeypatch):
    audit, session = opened(document)
    with monkeypatch.context() as patch:
        refuse_writes(patch, Path(document.anchor))
        correct(session, BANNED)
    assert session.unsaved
    assert session.warning.startswith("NOT SAVED")
    session.save()
    assert not session.unsaved
    assert Audit(document).guidance.readings == audit.guidance.readings == {PARK: BANNED}


def test_dying_in_the_middle_of_a_save_leaves_the_old_file(document, monkeypatch):
    _, session = opened(document)
    correct(session, ALLOWED)

    def die(_):
        raise SystemExit

    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr("os.fsync", die)
        correct(session, BANNED)
    assert Audit(document).guidance.readings == {PARK: ALLOWED}


def test_two_copies_keep_each_others_work(document):
    (_, first), (audit, second) = opened(document), opened(document)
    first.apply("Link", lambda work: set_link(work, Link("same", "a", "b"), accepted=True))
    correct(first, ALLOWED)
    correct(second, BANNED)
    assert second.took_in_other_work
    assert audit.guidance.accepted_links == {Link("same", "a", "b")}
    assert (audit.guidance.readings, audit.guidance.superseded) == ({PARK: BANNED}, [(PARK, ALLOWED)])
    second.undo()
    assert Audit(document).guidance.accepted_links == {Link("same", "a", "b")}


def test_splits_and_merges_follow_their_words_when_lines_move(document):
    audit, session = opened(document)
    first, park, pay = audit.sentences
    session.apply("Split", lambda work: cuts.record(work.cuts, cuts.split_before(first, 6)))
    session.apply("Merge", lambda work: cuts.record(work.cuts, cuts.merge(park, pay)))
    document.write_text("Dogs must wait.\n\n" + document.read_text())
    assert [(one.id, one.line, one.own_text) for one in Audit(document).sentences] == [
        ("s1", 1, "Dogs must wait."),
        ("s2", 3, "Guests must sign the book and"),
        ("s3", 4, "they must wear a badge."),
        ("s4", 6, "Staff may park. Staff must pay."),
    ]


def test_the_pieces_of_a_list_item_keep_the_exception_below_the_list(document):
    document.write_text(
        "Guests must not:\n\n(a) light fires or pitch tents;\n\n(b) fish,\n\nunless the warden agrees.\n"
    )
    audit, session = opened(document)
    session.apply("Split", lambda work: cuts.record(work.cuts, cuts.split_before(audit.sentences[0], 2)))
    assert audit.sentences[0].text == "Guests must not: light fires, unless the warden agrees"


def test_merging_a_split_sentence_cancels_the_split(document):
    audit, session = opened(document)
    original = audit.sentences
    session.apply("Split", lambda work: cuts.record(work.cuts, cuts.split_before(original[0], 6)))
    session.apply("Merge", lambda work: cuts.record(work.cuts, cuts.merge(*audit.sentences[:2])))
    assert (audit.sentences, audit.guidance.cuts) == (original, [])


def test_work_whose_sentence_is_gone_is_listed_and_applies_again_when_it_returns(document):
    audit, session = opened(document)
    correct(session, BANNED)
    session.apply("Decided", lambda work: decide(work, "f1", Decision("confirmed"), [PARK]))
    original = document.read_text()
    document.write_text(original.replace("park", "cycle"))
    assert audit.reload()
    assert [(kept.about, kept.said) for kept in detached_work(audit, None)] == [(PARK, BANNED)]
    document.write_text(original)
    assert audit.reload()
    assert not audit.reload()
    assert not list(detached_work(audit, None))
    assert audit.as_read(audit.sentences[1]).meaning.reading == BANNED


def test_standard_input_has_no_saved_work(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(PARK.encode())))
    audit, session = opened("-")
    correct(session, BANNED)
    assert audit.work_file is None
    assert session.unsaved


def test_corrections_export_as_corpus_lines(document):
    audit, session = opened(document)
    correct(session, "<who>Staff\n<mustnot>may   <do>park.")
    correct(session, "<formula>Pays(staff)", "Staff must pay.")
    assert export_corrections(audit) == [BANNED]
