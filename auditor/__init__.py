"""Documents, reading, compiling, linking, checking, reports and the command line."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from auditor.audit import Audit
    from auditor.errors import AuditError
    from auditor.options import Options
    from auditor.results import Answer, Decision, Finding, Link, Meaning, ReadSentence, Report, Translation

__all__ = [
    "Answer",
    "Audit",
    "AuditError",
    "Decision",
    "Finding",
    "Link",
    "Meaning",
    "Options",
    "ReadSentence",
    "Report",
    "Translation",
]
_HOMES = {"Audit": "audit", "AuditError": "errors", "Options": "options"}


def __getattr__(name: str) -> Any:
    """Imports on first use, so that `--help` and the worker processes load only what they need."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"auditor.{_HOMES.get(name, 'results')}"), name)
