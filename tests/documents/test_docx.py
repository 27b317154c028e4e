from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from auditor.errors import AuditError

NAMESPACE = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
LEVELS = [("decimal", "%1."), ("decimal", "%1.%2"), ("lowerLetter", "(%3)")]
NUMBERING = (
    '<w:abstractNum w:abstractNumId="0">'
    + "".join(
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{way}"/><w:lvlText w:val="{text}"/></w:lvl>'
        for depth, (way, text) in enumerate(LEVELS)
    )
    + '</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
    '<w:num w:numId="2"><w:abstractNumId w:val="0"/>'
    '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="7"/></w:lvlOverride></w:num>'
)
STYLES = (
    '<w:style w:styleId="H1"><w:name w:val="heading 1"/><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr>'
    '</w:style><w:style w:styleId="Mine"><w:basedOn w:val="H1"/></w:style>'
)


def docx(body, footnotes=""):
    saved = BytesIO()
    parts = {"document": f"<w:body>{body}</w:body>", "numbering": NUMBERING, "styles": STYLES, "footnotes": footnotes}
    with ZipFile(saved, "w", ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(f"word/{name}.xml", f"<w:{name} {NAMESPACE}>{content}</w:{name}>")
    return saved.getvalue()


def run(text, look=""):
    return f"<w:r><w:rPr>{look}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(content, settings=""):
    return f"<w:p><w:pPr>{settings}</w:pPr>{content if content.startswith('<') else run(content)}</w:p>"


def numbered(depth, list_id=1):
    return f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{list_id}"/></w:numPr>'


def test_tracked_changes_are_accepted(texts):
    body = paragraph(
        run("Buyers shall ")
        + f"<w:ins>{run('not ')}</w:ins><w:del><w:r><w:delText>always </w:delText></w:r></w:del>"
        + f"<w:moveFrom>{run('lend ')}</w:moveFrom><w:moveTo>{run('pay ')}</w:moveTo>"
        + run("twice ", "<w:vanish/>"),
        "<w:rPr><w:del/></w:rPr>",
    ) + paragraph(f"<w:sdt><w:sdtContent>{run('500.')}</w:sdtContent></w:sdt>")
    assert texts(docx(body), "a.docx") == ["Buyers shall not pay 500."]


def test_automatic_numbers(read):
    body = [
        paragraph("Payment", '<w:pStyle w:val="Mine"/>'),
        paragraph(f"<w:del>{run('Gone.')}</w:del>", numbered(1) + "<w:rPr><w:del/></w:rPr>"),
        paragraph("Buyers must:", numbered(1)),
        paragraph("pay; and", numbered(2)),
        paragraph("sign.", numbered(2)),
        paragraph("Sellers may:", numbered(1)),
        paragraph("wait.", numbered(2)),
        paragraph("Sales are final.", numbered(0, list_id=2)),
    ]
    sentences = read(docx("".join(body)), "a.docx")
    assert [(each.label, each.text) for each in sentences] == [
        ("1.1(a)", "Buyers must: pay"),
        ("1.1(b)", "Buyers must: sign"),
        ("1.2(a)", "Sellers may: wait"),
        ("7", "Sales are final."),
    ]
    assert sentences[0].headings == ("Payment",)


def test_tables_text_boxes_and_footnotes(texts):
    def row(*cells):
        merged = "<w:tcPr><w:vMerge/></w:tcPr><w:p/>"
        return "<w:tr>" + "".join(f"<w:tc>{paragraph(cell) if cell else merged}</w:tc>" for cell in cells) + "</w:tr>"

    box = f"<w:txbxContent>{paragraph('Cash is refused.')}</w:txbxContent>"
    body = f"<w:tbl>{row('Grade', 'Limit')}{row('Junior', '$50')}{row('Intern', '')}</w:tbl>" + paragraph(
        f"<w:r><w:AlternateContent><w:Choice>{box}</w:Choice><w:Fallback>{box}</w:Fallback></w:AlternateContent></w:r>"
    )
    assert texts(docx(body, f"<w:footnote>{paragraph('Tips are extra.')}</w:footnote>"), "a.docx") == [
        "Grade: Junior; Limit: $50",
        "Grade: Intern; Limit: $50",
        "Cash is refused.",
        "Tips are extra.",
    ]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: docx(paragraph("Sales are final."))[:-40], "truncated"),
        (lambda: docx("<w:p>"), "damaged"),
        (lambda: docx("<w:p/>"), "no text"),
        (lambda: docx(" " * 51_000_000), "when unpacked"),
        (lambda: docx("<w:sdt>" * 300 + "</w:sdt>" * 300), "nested"),
    ],
)
def test_refusals(read, make, cause):
    with pytest.raises(AuditError, match=rf"a\.docx: .*{cause}"):
        read(make(), "a.docx")


def test_a_raised_digit_does_not_join_the_number_before_it(texts):
    raised = '<w:vertAlign w:val="superscript"/>'
    body = paragraph(run("Guests pay $500") + run("1", raised) + run(" for 9 m") + run("2", raised) + run("."))
    assert texts(docx(body), "a.docx") == ["Guests pay $500^1 for 9 m2."]
