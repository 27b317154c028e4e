"""`nl-audit check`."""

from argparse import Namespace
from collections.abc import Mapping, Sequence
from pathlib import Path

from auditor.audit import Audit
from auditor.cli.exits import Exit, exit_for
from auditor.cli.output import Output
from auditor.cli.session import open_audit, reading_then
from auditor.documents.refusals import naming_file
from auditor.reports.formats import render
from auditor.reports.page import report_page
from auditor.reports.saving import save
from auditor.reports.smtlib import smtlib_files
from auditor.reports.terminal import page_lines
from auditor.results import Report
from auditor.revisions import Revision, compare, unpack


def check(arguments: Namespace) -> Exit:
    inputs = [*arguments.files, *arguments.since]
    output = Output(arguments, inputs, any_format=True)
    with open_audit(arguments.files, arguments) as audit:
        result = _since(audit, arguments) if arguments.since else _report(audit)
        report, _ = unpack(result)
        if arguments.smtlib:
            _export(smtlib_files(audit.smtlib(), report), arguments.smtlib, inputs)
    if output.format == "text":
        output.show(page_lines(report_page(result), arguments.all))
    else:
        output.write(render(result, output.format, arguments.all))
    return exit_for(report)


def _report(audit: Audit) -> Report:
    with reading_then(audit, "Checking"):
        return audit.check()


def _since(audit: Audit, arguments: Namespace) -> Revision:
    with open_audit(arguments.since, arguments) as old:
        # Otherwise a corrected reading would pass for a change in the document.
        old.guidance = audit.guidance
        before = _report(old)
    return compare(before, _report(audit))


def _export(files: Mapping[str, str], folder: Path, inputs: Sequence[str]) -> None:
    with naming_file(folder):
        folder.mkdir(parents=True, exist_ok=True)
    for name, script in files.items():
        save(folder / name, script, inputs)
