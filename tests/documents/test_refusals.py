import random

import pytest

from auditor.documents import load_document
from auditor.errors import AuditError


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", b"", "empty"),
        ("a.txt", " \n\n---\n", "no text"),
        ("a.md", "# Scope\n## Fees\n", "no sentences"),
        ("a.txt", random.Random(0).randbytes(4000), "binary"),
        ("a.txt", bytes(4000), "binary"),
        ("a.docx", b"\xd0\xcf\x11\xe0" + bytes(100), "encrypted"),
        ("a.doc", r"{\rtf1 Guests may swim.}", "RTF"),
        ("a.txt", "Guests may swim. " * 200_000, "characters of text"),
        ("a.txt", "Go.\n" * 100_001, "lines"),
        ("a.txt", "the word " * 1_500, "words in one sentence, at line 1"),
        ("a.txt", "x" * 6_000, "without a space"),
        ("a.md", "> " * 80 + "Guests may swim.", "nested"),
        ("a.html", "<div>" * 300 + "Guests may swim.", "nested"),
    ],
    ids=range(13),
)
def test_a_refusal_names_the_file_and_the_cause(read, name, content, cause):
    with pytest.raises(AuditError, match=rf"{name}: [^\n]*{cause}"):
        read(content, name)


def test_missing_files_and_folders(tmp_path):
    with pytest.raises(AuditError, match=r"gone\.txt: no such file"):
        load_document(tmp_path / "gone.txt")
    with pytest.raises(AuditError, match="directory"):
        load_document(tmp_path)


@pytest.mark.parametrize(
    "text",
    [
        "Gäste dürfen nicht rauchen. Hunde sind verboten.",
        "Les invités ne doivent pas fumer dans les chambres.",
        "Los huéspedes no pueden fumar en las habitaciones.",
        "Gasten mogen niet roken in het gebouw.",
        "Gli ospiti non possono fumare nelle camere.",
        "OS HÓSPEDES NÃO PODEM FUMAR NOS QUARTOS.",
        "Гостям запрещено курить в номерах.",
        "客人不得在房间内吸烟。",
        "Wageni hawaruhusiwi kuvuta sigara vyumbani. Wafanyakazi lazima wavae vitambulisho vyao wakati wote kazini.",
        "Guests must not smoke in any of the rooms.\n\nLes invités peuvent fumer dans les chambres.",
    ],
)
def test_other_languages_are_refused(read, text):
    with pytest.raises(AuditError, match="not in English"):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        "Søren Kjærgaard likes Nguyễn Thị Hoa.\nJosé de la Peña visits Ludwig van der Berg.",
        "Every wumpus is a yumpus. Zorp is a wumpus.",
        "Wumpuses chase tumpuses.",
        "Les Misérables is a novel.",
        "LOS ANGELES IS NEAR LAS VEGAS.",
        "李明 likes 王芳.",
        "Fees accrue pro rata per annum, mutatis mutandis, inter alia.",
        "P implies Q.",
    ],
)
def test_odd_english_is_read(read, text):
    assert read(text)
