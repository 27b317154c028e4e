"""`nl-audit eval`."""

from argparse import Namespace

from auditor.cli.exits import Exit
from auditor.cli.inputs import read_lines
from auditor.cli.output import Output
from auditor.cli.session import open_audit, progress_bar
from auditor.evaluation import Scores, answer_cases, parse_case
from auditor.reports.scores import score_lines, scores_data


def score(arguments: Namespace) -> Exit:
    cases = [parse_case(text, arguments.file, number) for number, text in read_lines(arguments.file).items()]
    output = Output(arguments, [arguments.file])
    with open_audit([], arguments) as audit, progress_bar() as progress:
        scores = Scores(tuple(progress.track(answer_cases(audit, cases), len(cases), description="Scoring")))
    output.show_or_dump(score_lines(scores), scores_data(scores, audit.settings()))
    return Exit.OK
