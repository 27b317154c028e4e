"""The line that says how far the audit has come, and what it has found."""

from textual.content import Content

from auditor.reports.wording import counted, headline
from screens.state.workbench import Workbench
from screens.text import MUTED, plain

BAR_CELLS = 10


def status_line(bench: Workbench) -> Content:
    report, waiting, total = bench.results.report, len(bench.waiting()), len(bench.sentences)
    so_far = f"{counted(len(report.conflicts) if report else 0, 'conflict')} so far"
    if bench.stopped:
        return plain(
            f"Stopped with {total - waiting} of {total} read · {so_far} · ctrl+x goes on", "bold $text-warning"
        )
    if waiting:
        filled = BAR_CELLS * (total - waiting) // total
        bar = plain("█" * filled + "░" * (BAR_CELLS - filled), "$text-primary")
        left = f", {_duration(waiting * each)} left" if (each := bench.reading.seconds_each) else ""
        return bar + plain(f" Read {total - waiting} of {total}{left} · {so_far} · ctrl+x stops")
    if report is None or not bench.covers_all:
        return plain(f"Checking… · {so_far} · ctrl+x stops")
    line = plain(headline(report), "bold $text-error" if report.conflicts else "bold")
    answers, claims = bench.results.answers, bench.audit.guidance.claims.items()
    if failing := sum(claim in answers and wanted not in (None, answers[claim].verdict) for claim, wanted in claims):
        line += plain(f"; {counted(failing, 'claim')} failing", "bold $text-error")
    return line + plain(" · checking…" if bench.checking.busy else "", MUTED)


def _duration(seconds: float) -> str:
    return f"{max(1, round(seconds))} s" if seconds < 90 else f"{round(seconds / 60)} min"
