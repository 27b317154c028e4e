"""`nl-audit ask`."""

import os
from argparse import Namespace

from auditor.cli.exits import Exit
from auditor.cli.inputs import read_lines
from auditor.cli.output import Output
from auditor.cli.session import open_audit, reading_then
from auditor.errors import AuditError
from auditor.reports.json_data import answers_data
from auditor.reports.terminal import answer_lines


def ask(arguments: Namespace) -> Exit:
    claims = [word for word in arguments.more if _is_claim(word)]
    files = [*arguments.files, *(word for word in arguments.more if not _is_claim(word))]
    if arguments.claims:
        claims += read_lines(arguments.claims).values()
    if not claims:
        raise AuditError("nl-audit ask: give a whole claim in quotes, or --claims FILE")
    output = Output(arguments, [*files, arguments.claims] if arguments.claims else files)
    with open_audit(files, arguments) as audit, reading_then(audit, "Answering"):
        answers = audit.ask(*claims)
        sentences = [audit.as_read(sentence) for sentence in audit.with_facts()]
    documents = {document.name: document.sha256 for document in audit.documents}
    output.show_or_dump(answer_lines(answers, sentences), answers_data(answers, sentences, documents, audit.settings()))
    return Exit.INCOMPLETE if any(answer.verdict == "unchecked" for answer in answers) else Exit.OK


def _is_claim(word: str) -> bool:
    """A lone word is a file's name, so that a mistyped one is an error and not a claim."""
    return len(word.split()) > 1 and not os.path.exists(word)  # noqa: PTH110 (this never raises)
