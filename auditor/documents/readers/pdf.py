"""Takes positioned text out of a PDF, or says why it has none."""

import logging
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from itertools import pairwise
from statistics import median

from pdfminer.high_level import extract_pages
from pdfminer.layout import LAParams, LTChar, LTContainer, LTImage, LTItem, LTPage, LTTextLine
from pdfminer.pdfdocument import PDFEncryptionError
from pdfminer.pdfpage import PDFPage

from auditor.documents.limits import MAX_PDF_PAGES, MAX_UNPACKED_BYTES, enforce
from auditor.documents.lines import Line
from auditor.documents.readers.pdf_layout import Fragment, Page, page_lines
from auditor.documents.refusals import RefusalError

_STREAM_START = re.compile(rb"(?<!end)stream\r?\n")
_UNMAPPED_GLYPH = re.compile(r"\(cid:\d+\)")
_MAX_WORDS_STAMPED_ON_SCAN = 8

# Its warnings quote the file's content.
logging.getLogger("pdfminer").setLevel(logging.CRITICAL)


def read_pdf(data: bytes) -> list[Line]:
    if b"%%EOF" not in data[-2048:]:
        raise RefusalError("the PDF is truncated")
    _enforce_unpacked_size(data)
    try:
        for count, _ in enumerate(PDFPage.get_pages(BytesIO(data)), start=1):
            enforce(count, MAX_PDF_PAGES, "pages")
        layouts = extract_pages(BytesIO(data), laparams=LAParams(boxes_flow=None, all_texts=True, char_margin=1.5))
        pages = [_page(number, layout) for number, layout in enumerate(layouts, start=1)]
    except RefusalError:
        raise
    except PDFEncryptionError:
        raise RefusalError("the PDF is encrypted; save it without a password") from None
    except Exception:  # pdfminer meets damage with any kind of exception.
        raise RefusalError("the PDF is damaged") from None
    if not any(page.fragments for page in pages):
        raise RefusalError("the PDF has no text; if it is a scan, run OCR on it first")
    return page_lines(pages)


def _enforce_unpacked_size(data: bytes) -> None:
    """pdfminer inflates streams without a limit. Pictures do not count, because it never inflates them."""
    total = 0
    for found in _STREAM_START.finditer(data):
        if re.search(rb"/Subtype\s*/Image", data[max(found.start() - 500, 0) : found.start()].rpartition(b" obj")[2]):
            continue
        packed = memoryview(data)[found.end() : data.find(b"endstream", found.end())]
        with suppress(zlib.error):
            total += len(zlib.decompressobj().decompress(packed, MAX_UNPACKED_BYTES + 1))
        enforce(total, MAX_UNPACKED_BYTES, "bytes when unpacked")


def _leaves(item: LTItem) -> Iterator[LTItem]:
    if isinstance(item, LTContainer) and not isinstance(item, LTTextLine):
        for child in item:
            yield from _leaves(child)
    else:
        yield item


def _page(number: int, layout: LTPage) -> Page:
    items = list(_leaves(layout))
    fragments = [fragment for item in items if isinstance(item, LTTextLine) and (fragment := _fragment(item, number))]
    pictured = sum(item.width * item.height for item in items if isinstance(item, LTImage))
    words = sum(len(fragment.text.split()) for fragment in fragments)
    is_cover = number == 1 and words > 0
    if pictured > layout.width * layout.height / 2 and words <= _MAX_WORDS_STAMPED_ON_SCAN and not is_cover:
        raise RefusalError(f"page {number} is a scan without text; run OCR on it first")
    return Page(number, layout.height, fragments)


def _text(line: LTTextLine) -> str:
    """Marks a raised digit after a number: run together, $500 and note 1 would be $5001."""
    raised = {
        glyph
        for before, glyph in pairwise(line)
        if isinstance(before, LTChar)
        and isinstance(glyph, LTChar)
        and (before.get_text() + glyph.get_text()).isdecimal()
        and glyph.size < before.size
        and glyph.y0 - before.y0 > before.size / 5
    }
    return "".join(f"^{glyph.get_text()}" if glyph in raised else glyph.get_text() for glyph in line)


def _fragment(line: LTTextLine, page: int) -> Fragment | None:
    glyphs = [glyph for glyph in line if isinstance(glyph, LTChar) and glyph.get_text().strip()]
    # Slanted text is a watermark.
    if not glyphs or all(
        min(abs(glyph.matrix[0]), abs(glyph.matrix[1])) > abs(glyph.matrix[0]) / 3 for glyph in glyphs
    ):
        return None
    text = re.sub(rf"^{_UNMAPPED_GLYPH.pattern}(?= |$)", "•", _text(line).strip())
    if len(_UNMAPPED_GLYPH.findall(text)) > len(glyphs) / 2:
        raise RefusalError(f"the fonts on page {page} do not say which letters they draw; run OCR on it first")
    return Fragment(
        text=_UNMAPPED_GLYPH.sub("\ufffd", text),
        left=glyphs[0].x0,
        right=glyphs[-1].x1,
        bottom=median(glyph.y0 for glyph in glyphs),
        size=max(median(glyph.size for glyph in glyphs), 1),
        is_bold=all("bold" in glyph.fontname.lower() for glyph in glyphs),
    )
