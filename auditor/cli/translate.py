"""`nl-audit translate`."""

from argparse import Namespace

from auditor.cli.exits import Exit
from auditor.cli.output import Output
from auditor.cli.session import open_audit
from auditor.errors import AuditError
from auditor.reports.json_data import translations_data
from auditor.reports.terminal import spaced, translation_lines


def translate(arguments: Namespace) -> Exit:
    if not all(map(str.strip, arguments.sentences)):
        raise AuditError("nl-audit translate: a sentence is empty")
    output = Output(arguments)
    with open_audit([], arguments) as audit:
        translations = audit.translate(*arguments.sentences)
    output.show_or_dump(spaced(map(translation_lines, translations)), translations_data(translations))
    return Exit.INCOMPLETE if any(one.meaning.status == "unread" for one in translations) else Exit.OK
