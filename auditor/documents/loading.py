"""Opens a file of any supported format, or says why it cannot be audited."""

import hashlib
import re
import sys
from pathlib import Path

from charset_normalizer import from_bytes

from auditor.documents import limits
from auditor.documents.document import Block, Document
from auditor.documents.language import require_english
from auditor.documents.limits import enforce
from auditor.documents.lines import Line
from auditor.documents.outline import outline
from auditor.documents.paragraphs import join_lines
from auditor.documents.readers.text import read_text
from auditor.documents.refusals import RefusalError, naming_file

STANDARD_INPUT = "-"
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an encrypted Word file or an old .doc file; save it as .docx without a password",
    b"{\\rtf": "RTF is not supported; save the file as .docx or text",
}
_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0e-\x19]")
_LOOKS_LIKE_HTML = re.compile(r"\s*(?:<\?xml|<!--|<!doctype html|<(?:html|head|body|div|p|h1|meta)\b)", re.I)
_LOOKS_LIKE_MARKDOWN = re.compile(
    r"^#{1,6} \S|\*\*\w[^*\n]*\*\*|\]\((?:http|[#/])|^\|? ?:?-{3,}:? ?\||\A---\n\w+:", re.M
)


def load_document(path: str | Path) -> Document:
    """Reads text, Markdown, HTML, DOCX or PDF. The path "-" is standard input."""
    name = str(path)
    with naming_file(name):
        data = read_bytes(name)
        blocks = _blocks(_lines(data, Path(name).suffix.lower()))
    labels = frozenset(block.label for block in blocks if block.label)
    return Document(name, hashlib.sha256(data).hexdigest(), blocks, labels)


def read_bytes(name: str) -> bytes:
    if name == STANDARD_INPUT:
        data = sys.stdin.buffer.read(limits.MAX_FILE_BYTES + 1)
    else:
        with Path(name).open("rb") as file:
            data = file.read(limits.MAX_FILE_BYTES + 1)
    enforce(len(data), limits.MAX_FILE_BYTES, "bytes")
    if not data:
        raise RefusalError("the file is empty")
    return data


def _lines(data: bytes, suffix: str) -> list[Line]:
    # Readers are imported on use, so that no run pays for another format's library.
    if data[:1024].lstrip().startswith(b"%PDF-") or (suffix == ".pdf" and b"%PDF-" in data[:1024]):
        from auditor.documents.readers.pdf import read_pdf

        return read_pdf(data)
    if data.startswith(b"PK\x03\x04"):
        from auditor.documents.readers.docx import read_docx

        return read_docx(data)
    text = decode(data)
    is_markdown = suffix in (".md", ".markdown")
    if suffix in (".html", ".htm", ".xhtml") or (not is_markdown and _LOOKS_LIKE_HTML.match(text)):
        from auditor.documents.readers.html import read_html

        return read_html(text)
    enforce(len(text), limits.MAX_TEXT_CHARACTERS, "characters of text")
    enforce(text.count("\n"), limits.MAX_LINES, "lines")
    if is_markdown or _LOOKS_LIKE_MARKDOWN.search(text):
        from auditor.documents.readers.markdown import read_markdown

        return read_markdown(text)
    return read_text(text)


def decode(data: bytes) -> str:
    for signature, cause in _OTHER_FORMATS.items():
        if data.startswith(signature):
            raise RefusalError(cause)
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0, preemptive_behaviour=False)
    # The library can rank a table of euro signs as noise, but no other text is valid multi-byte UTF-8 by chance.
    decoded = max(matches, key=lambda match: match.encoding == "utf_8" and match.multi_byte_usage > 0, default=None)
    text = str(decoded)
    if decoded is None or len(_CONTROL_CHARACTER.findall(text[:10_000])) > 2 + len(text[:10_000]) / 50:
        raise RefusalError(
            "a binary file, or text in an unknown encoding; give UTF-8 text, Markdown, HTML, DOCX or PDF"
        )
    return re.sub(r"\r+\n|\r", "\n", text.removeprefix("\ufeff"))


def _blocks(lines: list[Line]) -> tuple[Block, ...]:
    enforce(len(lines), limits.MAX_LINES, "lines")
    enforce(sum(len(line.text) for line in lines), limits.MAX_TEXT_CHARACTERS, "characters of text")
    longest_word = max((len(word) for line in lines for word in line.text.split()), default=0)
    enforce(longest_word, limits.MAX_WORD_CHARACTERS, "characters without a space")
    paragraphs = join_lines(lines)
    if not any(any(map(str.isalpha, paragraph.text)) for paragraph in paragraphs):
        raise RefusalError("the file holds no text")
    for paragraph in paragraphs:
        longest = max(part.count(" ") + 1 for part in re.split(r"[.!?;] ", paragraph.text))
        enforce(longest, limits.MAX_UNPUNCTUATED_WORDS, f"words in one sentence, at line {paragraph.first.number}")
    require_english(paragraphs)
    blocks = outline(paragraphs)
    if all(block.is_heading or not block.text for block in blocks):
        raise RefusalError("the file holds headings but no sentences")
    return blocks
