"""`nl-audit train` and `nl-audit corrections`."""

import random
import sys
from argparse import Namespace
from collections.abc import Sequence
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from auditor.cli.exits import Exit
from auditor.cli.output import write_out
from auditor.cli.session import open_audit, progress_bar
from auditor.documents.refusals import naming_file
from auditor.errors import AuditError
from auditor.reports.saving import require_writable
from auditor.work import export_corrections
from grammars.reading.tree import Node
from models.store import JUDGE_ADAPTER, SHIPPED_ADAPTER, Store
from models.training.examples import corpus, load_readings
from models.training.pairs import pairs

JUDGE_EPOCHS, JUDGE_RATE = 2, 7e-4
CORRECTION_RATE = 1e-4
CORRECTION_REPEATS = 4
# Enough of the corpus that the reader forgets nothing, and that a run outlasts its warm-up.
LEAST_REHEARSED = 400
STEPS_A_LOG_LINE = 25


def corrections(arguments: Namespace) -> Exit:
    with open_audit(arguments.files, arguments) as audit:
        write_out("".join(f"{reading}\n" for reading in export_corrections(audit)))
    return Exit.OK


def train(arguments: Namespace) -> Exit:
    if not find_spec("torch"):
        raise AuditError('training needs PyTorch: run pip install ".[train]" in the nl-audit folder')
    require_writable(arguments.output, [arguments.corrections] if arguments.corrections else [])
    examples: Sequence[object]
    if arguments.corrections:
        examples = mixed(_corrected(arguments.corrections), corpus())
    else:
        examples = pairs() if arguments.judge else corpus()

    from models.training import loop
    from models.training.judge import JudgeLearner
    from models.training.tagger import Tagger

    recipe = loop.Recipe(1, CORRECTION_RATE, start_from=SHIPPED_ADAPTER) if arguments.corrections else loop.Recipe()
    if arguments.judge:
        recipe = loop.Recipe(JUDGE_EPOCHS, JUDGE_RATE)
    learner = partial(JudgeLearner, Store().judge_base()) if arguments.judge else partial(Tagger, Store().base())
    print(f"Training on {len(examples):,} examples. If it stops, the same command resumes.", file=sys.stderr)
    with progress_bar() as progress, naming_file(arguments.output):
        task = progress.add_task("Training", total=None)

        def report(step: loop.Step) -> None:
            progress.update(task, completed=step.number, total=step.total)
            if step.number % STEPS_A_LOG_LINE == 0 or step.number == step.total:
                print(f"step {step.number} of {step.total}: loss {step.loss:.2f}", file=sys.stderr)

        loop.train(learner, examples, arguments.output, recipe, report)
    use = f"Copy it over {JUDGE_ADAPTER} to use it." if arguments.judge else "Use it with --adapter."
    print(f"Wrote {arguments.output}. {use}")
    return Exit.OK


def mixed(corrected: Sequence[Node], rehearsed: Sequence[Node]) -> list[Node]:
    """The same every time, so that a stopped run resumes. A correction displaces the corpus's own reading."""
    texts = {reading.text for reading in corrected}
    others = [reading for reading in rehearsed if reading.text not in texts]
    repeated = [*corrected] * CORRECTION_REPEATS
    return repeated + random.Random(0).sample(others, min(len(others), max(LEAST_REHEARSED, 2 * len(repeated))))


def _corrected(path: Path) -> list[Node]:
    try:
        with naming_file(path):
            readings = load_readings([path])
    except UnicodeDecodeError:
        raise AuditError(f"{path}: not UTF-8 text") from None
    if not readings:
        raise AuditError(f"{path}: no readings to learn from")
    return readings
