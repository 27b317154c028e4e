"""One report in any format."""

from auditor.reports.json_data import report_data, to_json
from auditor.reports.markup import to_html, to_markdown
from auditor.reports.names import Format
from auditor.reports.page import report_page
from auditor.reports.sarif import sarif_data
from auditor.reports.spreadsheet import to_csv
from auditor.reports.terminal import page_lines, plain_text
from auditor.results import Report
from auditor.revisions import Revision


def render(result: Report | Revision, format: Format, appendices: bool = False) -> str:
    """`appendices` adds every sentence to text and CSV. The other formats for people always have them."""
    match format:
        case "text":
            return plain_text(page_lines(report_page(result), appendices))
        case "json":
            return to_json(report_data(result))
        case "sarif":
            return to_json(sarif_data(result))
        case "csv":
            return to_csv(report_page(result), appendices)
        case "markdown":
            return to_markdown(report_page(result))
        case "html":
            return to_html(report_page(result))
