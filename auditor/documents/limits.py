"""How much a file may hold."""

from auditor.documents.refusals import RefusalError

MEGABYTE = 1_000_000
MAX_FILE_BYTES = 50 * MEGABYTE
MAX_UNPACKED_BYTES = 50 * MEGABYTE
MAX_MARKUP_CHARACTERS = 10_000_000
MAX_TEXT_CHARACTERS = 3_000_000
MAX_LINES = 100_000
MAX_PDF_PAGES = 1_000
MAX_TABLE_COLUMNS = 256
MAX_LIST_DEPTH = 20
MAX_MARKUP_DEPTH = 200
MAX_UNPUNCTUATED_WORDS = 2_000
MAX_WORD_CHARACTERS = 5_000
MAX_SENTENCE_WORDS = 120


def enforce(amount: int, limit: int, unit: str) -> None:
    if amount > limit:
        raise RefusalError(f"over the limit of {limit:,} {unit}")
