"""Where a command's result goes: a file, a pipe or the terminal."""

import sys
from argparse import Namespace
from collections.abc import Iterable, Sequence
from pathlib import Path

from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from auditor.errors import AuditError
from auditor.reports.json_data import Data, to_json
from auditor.reports.names import Format, format_for
from auditor.reports.saving import encoded, require_writable, save
from auditor.reports.terminal import plain_text


class Output:
    """Made before the work starts, so that a bad destination fails at once."""

    def __init__(self, arguments: Namespace, inputs: Sequence[str] = (), any_format: bool = False) -> None:
        self._path: Path | None = arguments.output
        self._inputs = inputs
        self.format: Format = arguments.format or format_for(self._path)
        if not any_format and self.format not in ("text", "json"):
            raise AuditError(f"{self._path}: this command writes text or JSON, not {self.format}")
        if self._path:
            require_writable(self._path, inputs)

    def write(self, text: str) -> None:
        if self._path:
            save(self._path, text, self._inputs)
        else:
            write_out(text)

    def show(self, lines: Iterable[Text]) -> None:
        if self._path or not sys.stdout.isatty():
            self.write(plain_text(lines))
            return
        console = Console()
        for line in lines:
            indent = len(line) - len(line.plain.lstrip())
            console.print(Padding.indent(line[indent:], indent) if indent else line)

    def show_or_dump(self, lines: Iterable[Text], data: Data) -> None:
        if self.format == "json":
            self.write(to_json(data))
        else:
            self.show(lines)


def write_out(text: str) -> None:
    """Always UTF-8, with the line ends that the format chose."""
    sys.stdout.buffer.write(encoded(text))
