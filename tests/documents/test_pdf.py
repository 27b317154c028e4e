import zlib

import pytest
from fpdf import FPDF
from PIL import Image

from auditor.errors import AuditError

RULES = [
    f"Crew {number} must report every fault in the engine room to the officer of the watch before the ship sails."
    for number in range(1, 61)
]


class Handbook(FPDF):
    def __init__(self):
        super().__init__()
        self.set_font("Helvetica", size=11)
        self.add_page()

    def header(self):
        self.cell(text="Fleet Handbook, edition 4", new_x="LMARGIN")
        self.ln(14)

    def footer(self):
        self.set_y(-15)
        self.cell(0, text=str(self.page_no()), align="C")


def one_page():
    pdf = FPDF()
    pdf.set_font("Helvetica", size=11)
    pdf.add_page()
    return pdf


def saved(pdf):
    return bytes(pdf.output())


@pytest.mark.parametrize(("columns", "align"), [(1, "LEFT"), (2, "LEFT"), (2, "JUSTIFY"), (3, "LEFT")])
def test_columns_and_pages_with_running_headers(read, columns, align):
    pdf = Handbook()
    with pdf.text_columns(ncols=columns, text_align=align, line_height=1.2) as text:
        for number, rule in enumerate(RULES, start=1):
            with text.paragraph(bottom_margin=3) as paragraph:
                paragraph.write(f"1.{number} {rule}")
    sentences = read(saved(pdf), "a.pdf")
    assert [(each.label, each.text) for each in sentences] == [(f"1.{n}", rule) for n, rule in enumerate(RULES, 1)]
    assert (sentences[0].page, sentences[-1].page) == (1, pdf.page_no())


def test_a_title_and_introduction_over_two_columns(read):
    pdf = one_page()
    pdf.set_font_size(18)
    pdf.cell(0, 14, "Engine Room Handbook", align="C", new_x="LMARGIN", new_y="NEXT")
    pdf.set_font_size(11)
    pdf.multi_cell(0, 5, " ".join(RULES[:2]), new_x="LMARGIN")
    pdf.ln(6)
    with pdf.text_columns(ncols=2, balance=True) as text:
        text.write(" ".join(RULES[2:9]))
    sentences = read(saved(pdf), "a.pdf")
    assert [each.text for each in sentences] == RULES[:9]
    assert sentences[0].headings == ("Engine Room Handbook",)


def test_hyphens_at_line_ends_and_a_watermark(texts):
    pdf = one_page()
    pdf.multi_cell(0, 5, "Cooks must obtain the captain's permis-\nsion before serving any lactose-\nfree meal.")
    with pdf.rotation(45, 100, 150):
        pdf.text(100, 150, "DRAFT")
    assert texts(saved(pdf), "a.pdf") == [
        "Cooks must obtain the captain's permission before serving any lactose-free meal."
    ]


@pytest.mark.parametrize(
    "rows",
    [
        [("Rank", "Leave", "Cabin"), ("Cadet", "10 days", "Shared"), ("Mate", "20 days", "Own")],
        [("Rank", "Duty"), *((rank, rule) for rank, rule in zip(("Cadet", "Mate", "Cook"), RULES, strict=False))],
    ],
)
def test_tables(texts, rows):
    pdf = one_page()
    with pdf.table(rows, line_height=5, padding=2, text_align="LEFT", v_align="TOP"):
        pass
    pdf.ln(8)
    pdf.multi_cell(0, 5, "Leave is unpaid.")
    expected = ["; ".join(map(": ".join, zip(rows[0], row, strict=True))) for row in rows[1:]]
    assert texts(saved(pdf), "a.pdf") == [*expected, "Leave is unpaid."]


def encrypted():
    pdf = Handbook()
    pdf.set_encryption(owner_password="a", user_password="b")
    return saved(pdf)


def partly_scanned():
    pdf = Handbook()
    pdf.multi_cell(0, 5, RULES[0])
    pdf.add_page()
    pdf.image(Image.new("L", (20, 28)), 0, 0, 200, 280)
    return saved(pdf)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (encrypted, "encrypted"),
        (partly_scanned, "page 2 is a scan"),
        (lambda: saved(one_page()), "no text"),
        (lambda: saved(Handbook())[:600], "truncated"),
        (lambda: b"%PDF-1.4\nnonsense\n%%EOF", "damaged"),
        (lambda: b"%PDF-1.4\nstream\n" + zlib.compress(bytes(51_000_000)) + b"endstream\n%%EOF", "when unpacked"),
    ],
)
def test_refusals(read, make, cause):
    with pytest.raises(AuditError, match=rf"a\.pdf: .*{cause}"):
        read(make(), "a.pdf")


def test_a_footnote_mark_does_not_join_the_number_before_it(texts):
    pdf = one_page()
    pdf.write_html("<p>Guests pay $500<sup>12</sup> for 9 m<sup>2</sup> of the deck.</p>")
    assert texts(saved(pdf), "a.pdf") == ["Guests pay $500^12 for 9 m2 of the deck."]
