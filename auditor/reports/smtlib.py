"""The solver's questions as files that another solver can answer."""

from auditor.results import Report

_STATUS = {True: "sat", False: "unsat", None: "unknown"}


def smtlib_files(theory: str, report: Report) -> dict[str, str]:
    """Scripts by file name. Each states the answer that it expects."""
    findings = {
        f"{finding.id}.smt2": _expecting(False, finding.smtlib) for finding in report.findings if finding.smtlib
    }
    return {"theory.smt2": _expecting(report.satisfiable, theory), **findings}


def _expecting(satisfiable: bool | None, script: str) -> str:
    return f"(set-info :status {_STATUS[satisfiable]})\n{script}"
