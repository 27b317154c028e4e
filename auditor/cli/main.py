"""The entry point: runs one command, and turns every ending into an exit code."""

import errno
import os
import pkgutil
import sys
from argparse import Namespace
from collections.abc import Sequence

from auditor.cli.arguments import parse
from auditor.cli.exits import Exit
from auditor.errors import AuditError, describe_failure


def main(words: Sequence[str] | None = None) -> int:
    try:
        arguments = parse(sys.argv[1:] if words is None else words)
        code: Exit = pkgutil.resolve_name(arguments.run)(arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return Exit.INTERRUPTED
    except BrokenPipeError:
        _discard_output()
        return Exit.BROKEN_PIPE
    except Exception as error:
        if isinstance(error, OSError) and error.errno == errno.ENOSPC:
            _discard_output()
            error = AuditError("no space left on the disk")
        # A file's name may hold a line break or a terminal escape.
        print("".join(sign if sign.isprintable() else " " for sign in describe_failure(error)), file=sys.stderr)
        return Exit.FAILED
    return code


def open_app(arguments: Namespace) -> Exit:
    from auditor.cli.check import check
    from auditor.cli.session import open_audit

    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        return check(arguments)

    from screens.app import run

    with open_audit(arguments.files, arguments) as audit:
        run(audit)
    return Exit.OK


def _discard_output() -> None:
    """Python flushes once more as it exits, and would complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
