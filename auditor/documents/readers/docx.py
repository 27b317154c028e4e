"""Word files, read from their XML with all tracked changes accepted."""

import zlib
from collections.abc import Iterator
from io import BytesIO
from xml.etree.ElementTree import Element, ParseError, iterparse
from zipfile import BadZipFile, ZipFile

from auditor.documents.limits import MAX_MARKUP_DEPTH, MAX_UNPACKED_BYTES, enforce
from auditor.documents.lines import Line, Start
from auditor.documents.readers.docx_styles import Numbering, Styles, setting
from auditor.documents.readers.tables import MAX_SPAN, Row, table_lines
from auditor.documents.refusals import RefusalError

# A Fallback repeats the Choice before it for older programs.
_NOT_TEXT = ("del", "moveFrom", "Fallback", "pPr", "rPr")
_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_TWIPS_PER_CHARACTER = 120
_MAX_ELEMENTS = 2_000_000


def read_docx(data: bytes) -> list[Line]:
    try:
        with ZipFile(BytesIO(data)) as archive:
            parts = [part for part in archive.infolist() if part.filename.endswith(".xml")]
            enforce(sum(part.file_size for part in parts), MAX_UNPACKED_BYTES, "bytes when unpacked")
            main = next((part.filename for part in parts if part.filename.startswith("word/document")), None)
            if main is None:
                raise RefusalError("an archive, but not a Word document; save it as .docx, PDF or text")
            styles = Styles(_parse(archive, "word/styles.xml"))
            reader = _Reader(styles, Numbering(_parse(archive, "word/numbering.xml"), styles))
            roots = [_parse(archive, name) for name in (main, "word/footnotes.xml", "word/endnotes.xml")]
        if roots[0].find(".//altChunk") is not None:
            raise RefusalError("part of the text is in an embedded file; open it in Word and save it again")
        return [line for root in roots for line in reader.read(root)]
    except BadZipFile, EOFError, NotImplementedError, ParseError, ValueError, zlib.error:
        raise RefusalError("the Word file is truncated or damaged") from None
    except RuntimeError:
        raise RefusalError("the file is encrypted; save it without a password") from None


def _parse(archive: ZipFile, name: str) -> Element:
    """Drops namespaces, which differ between the strict and the usual form of the format."""
    element = Element("missing")
    if name not in archive.namelist():
        return element
    depth = 0
    with archive.open(name) as part:
        for count, (event, element) in enumerate(iterparse(part, ("start", "end"))):
            depth += 1 if event == "start" else -1
            enforce(depth, MAX_MARKUP_DEPTH, "levels of nested elements")
            enforce(count // 2, _MAX_ELEMENTS, "XML elements")
            if event == "end":
                element.tag = element.tag.rpartition("}")[2]
                element.attrib = {key.rpartition("}")[2]: value for key, value in element.attrib.items()}
    return element


def _find_outermost(parent: Element, *tags: str) -> Iterator[Element]:
    """Looks through wrappers such as content controls, insertions and links."""
    for child in parent:
        if child.tag in tags:
            yield child
        elif child.tag not in _NOT_TEXT:
            yield from _find_outermost(child, *tags)


def _is_on(element: Element, path: str) -> bool:
    return element.find(path) is not None and setting(element, path) not in ("0", "false", "off")


def _text(paragraph: Element) -> str:
    pieces: list[str] = []
    ends_in_number = False
    for run in _find_outermost(paragraph, "r"):
        text = "".join(child.text or "" if child.tag == "t" else _CHARACTERS.get(child.tag, "") for child in run)
        if text and not any(_is_on(run, f"rPr/{effect}") for effect in ("vanish", "strike", "dstrike")):
            is_raised = setting(run, "rPr/vertAlign") == "superscript"
            # Run together, $500 and note 1 would be $5001.
            pieces.append(f"^{text}" if is_raised and ends_in_number and text[0].isdigit() else text)
            ends_in_number = text[-1].isdigit() and not is_raised
    return "".join(pieces)


class _Reader:
    """Numbers lines by paragraph, as the format has no lines of its own."""

    def __init__(self, styles: Styles, numbering: Numbering) -> None:
        self._styles = styles
        self._numbering = numbering
        self._count = 0

    def read(self, container: Element) -> list[Line]:
        lines: list[Line] = []
        carried = ""
        for element in _find_outermost(container, "p", "tbl"):
            if element.tag == "tbl":
                lines += self._table(element)
            elif element.find("pPr/rPr/del") is not None or element.find("pPr/rPr/moveFrom") is not None:
                # Its paragraph mark is deleted, so what is left of it opens the next one.
                carried += _text(element)
            else:
                lines += self._paragraph(element, carried + _text(element))
                carried = ""
                for box in _find_outermost(element, "txbxContent"):
                    lines += self.read(box)
        return lines + self._paragraph(Element("p"), carried)

    def _paragraph(self, paragraph: Element, text: str) -> list[Line]:
        marker, level = self._numbering.advance(paragraph)
        if not text.strip() or self._styles.name(paragraph).startswith("toc "):
            return []
        self._count += 1
        heading_level = self._styles.heading_level(paragraph)
        if marker and text.rstrip().endswith((".", ":", ";", " or", " and")):
            # Contracts use heading styles to number ordinary clauses.
            heading_level = 0
        indent = self._indent(paragraph, level)
        first, *rest = text.strip().split("\n")
        return [
            Line(first, self._count, Start.PARAGRAPH, indent=indent, marker=marker, heading_level=heading_level),
            *(Line(part, self._count, indent=indent, heading_level=heading_level) for part in rest),
        ]

    def _indent(self, paragraph: Element, level: Element | None) -> int:
        for side in ("left", "start"):
            own = setting(paragraph, "pPr/ind", side) or setting(level, "pPr/ind", side)
            if (twips := own or self._styles.of(paragraph, "pPr/ind", side) or "").isdecimal():
                return int(twips) // _TWIPS_PER_CHARACTER
        return 0 if level is None else 4 * int(level.get("ilvl", 0))

    def _table(self, table: Element) -> list[Line]:
        rows: list[Row] = []
        for source in _find_outermost(table, "tr"):
            if source.find("trPr/del") is not None:
                continue
            row: Row = [[] for _ in range(min(int(setting(source, "trPr/gridBefore") or 0), MAX_SPAN))]
            for cell in _find_outermost(source, "tc"):
                is_continued = cell.find("tcPr/vMerge") is not None and setting(cell, "tcPr/vMerge") != "restart"
                above = rows[-1][len(row)] if is_continued and rows and len(row) < len(rows[-1]) else []
                row += [self.read(cell) or above] * max(1, min(int(setting(cell, "tcPr/gridSpan") or 1), MAX_SPAN))
            rows.append(row)
        return table_lines(rows, has_header=_is_on(table, "tr/trPr/tblHeader"))
