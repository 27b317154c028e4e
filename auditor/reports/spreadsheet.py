"""CSV for a tracker: one row a finding, after the summary and before the gaps and the record."""

import csv
import io
from collections.abc import Iterator, Mapping, Sequence

from auditor.documents.cleaning import clean
from auditor.reports.page import Detail, Page, Quote

_COLUMNS = ("Section", "Item", "Certainty", "Summary", "Places", "Quotations", "Readings", "Details")
_FORMULA_STARTS = ("=", "+", "-", "@")

type Cell = str | Sequence[str]


def to_csv(page: Page, appendices: bool = False) -> str:
    # Excel takes the file as UTF-8 only after a byte order mark.
    output = io.StringIO()
    output.write("\ufeff")
    writer = csv.DictWriter(output, _COLUMNS, quoting=csv.QUOTE_ALL)
    writer.writeheader()
    writer.writerows({column: _as_text(cell) for column, cell in row.items()} for row in _rows(page, appendices))
    return output.getvalue()


def _rows(page: Page, appendices: bool) -> Iterator[Mapping[str, Cell]]:
    yield {"Section": "Summary", "Item": page.title, "Summary": page.headline, "Details": page.notes}
    for section in page.sections:
        for entry in section.entries:
            yield {
                "Section": section.title,
                "Item": entry.title,
                "Certainty": entry.remark,
                "Summary": entry.summary,
                **_quote_cells(entry.quotes),
                "Details": _labelled(entry.details),
            }
        if appendices or not section.is_appendix:
            yield from ({"Section": section.title, **_quote_cells([quote])} for quote in section.quotes)
    yield from ({"Section": "Record", "Item": label, "Summary": text} for label, text in page.record)


def _quote_cells(quotes: Sequence[Quote]) -> dict[str, Cell]:
    return {
        "Places": [quote.place for quote in quotes],
        "Quotations": [quote.text for quote in quotes],
        "Readings": [" ".join(_labelled(quote.details)) for quote in quotes],
    }


def _labelled(details: Sequence[Detail]) -> list[str]:
    return [f"{label}: {text}" for label, text in details]


def _as_text(cell: Cell) -> str:
    """An apostrophe stops a spreadsheet from running the cell as a formula."""
    lines = map(clean, [cell] if isinstance(cell, str) else cell)
    return "\n".join(f"'{line}" if line.startswith(_FORMULA_STARTS) else line for line in lines)
