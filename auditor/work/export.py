"""Corrections as training pairs."""

from typing import TYPE_CHECKING

from grammars.reading.edits import FORMULA
from grammars.reading.notation import parse_reading, print_reading

if TYPE_CHECKING:
    from auditor.audit import Audit


def export_corrections(audit: Audit) -> list[str]:
    """The user's readings as lines of a corpus file. Formulas are left out, since the model writes none."""
    lines = (print_reading(parse_reading(reading)) for reading in audit.guidance.readings.values())
    return list(dict.fromkeys(line for line in lines if not line.startswith(FORMULA)))
