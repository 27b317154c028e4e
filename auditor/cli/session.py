"""Opens an audit, and reads it while the user watches."""

from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, SpinnerColumn, TimeRemainingColumn

from auditor.audit import Audit
from auditor.cli.arguments import options_from


def open_audit(paths: Sequence[str], arguments: Namespace) -> Audit:
    return Audit(*dict.fromkeys(paths), options=options_from(arguments))


def progress_bar() -> Progress:
    console = Console(stderr=True)
    columns = (SpinnerColumn(), "{task.description}", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    return Progress(*columns, console=console, transient=True, redirect_stdout=False, disable=not console.file.isatty())


@contextmanager
def reading_then(audit: Audit, next_step: str) -> Iterator[None]:
    """With nobody watching, reading is left to the next step, which overlaps it with loading the checker."""
    with progress_bar() as progress:
        if not progress.disable:
            task = progress.add_task("Reading", total=len(audit.with_facts()))
            for _ in audit.read():
                progress.advance(task)
            progress.remove_task(task)
            progress.columns = progress.columns[:2]
            progress.add_task(next_step, total=None)
        yield
