"""Editing a reading or a formula as text."""

import os
import shlex
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import ClassVar

from textual.app import ComposeResult, SuspendNotSupported
from textual.binding import Binding, BindingType
from textual.widgets import Static, TextArea

from grammars.reading.edits import FORMULA, parse_checked
from grammars.reading.notation import NotationError, print_reading
from screens.text import MUTED, lines, plain, printable
from screens.widgets.dialogs import Dialog

_CONTEXT = 24
_READING_HELP = "<who> <do> <what> <how> <limit> <must> <mustnot> <may> <neednot> <not> <if> <then> <unless>"
_FORMULA_HELP = "For example: forall x (Guest(x) -> not Drives(x))"


class TextEditor(Dialog[str]):
    """Answers a valid reading. An invalid one keeps the dialog open, with the fault pointed at."""

    HINT = "enter saves · ctrl+o opens $EDITOR · esc cancels"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "save", "Save", priority=True),
        Binding("ctrl+o", "external", "Open in $EDITOR", priority=True),
    ]

    def __init__(self, sentence: str, reading: str, external: bool = False) -> None:
        super().__init__(sentence)
        self._prefix = FORMULA if reading.startswith(FORMULA) else ""
        self._area = TextArea(printable(reading.removeprefix(FORMULA)), compact=True, highlight_cursor_line=False)
        self._verdict = Static(id="fault")
        self._external = external

    def compose_body(self) -> ComposeResult:
        yield self._area
        yield self._verdict

    def on_mount(self) -> None:
        self._show_fault(None)
        if self._external:
            self.call_after_refresh(self.action_external)

    def on_text_area_changed(self) -> None:
        self._validated()

    def action_save(self) -> None:
        result = self._validated()
        if isinstance(result, str):
            self.dismiss(result)
        else:
            before = self._area.text[:result].split("\n")
            self._area.move_cursor((len(before) - 1, len(before[-1])))

    def action_external(self) -> None:
        command = os.environ.get("VISUAL") or os.environ.get("EDITOR") or "vi"
        try:
            with TemporaryDirectory() as folder:
                (file := Path(folder, "reading.txt")).write_text(self._area.text + "\n", encoding="utf-8")
                with self.app.suspend():
                    failure = _run([*shlex.split(command), str(file)])
                self._area.text = printable(file.read_text(encoding="utf-8-sig", errors="replace").strip())
        except (OSError, ValueError, SuspendNotSupported) as error:
            failure = str(error)
        if failure:
            self.app.notify(printable(f"{command}: {failure}"), severity="error", markup=False)
        else:
            self.action_save()

    def _validated(self) -> str | int:
        """The reading, or the position of its fault."""
        try:
            reading = print_reading(parse_checked(self._prefix + self._area.text))
        except NotationError as error:
            position = max(0, error.position - len(self._prefix))
            self._show_fault((str(error), position))
            return position
        self._show_fault(None)
        return reading

    def _show_fault(self, fault: tuple[str, int] | None) -> None:
        if fault is None:
            self._verdict.update(plain(_FORMULA_HELP if self._prefix else _READING_HELP, MUTED))
            return
        (reason, position), text = fault, self._area.text.replace("\n", " ")
        before = plain(text[max(0, position - _CONTEXT) : position])
        pointer = plain(" " * before.cell_length + "^", "bold $text-error")
        excerpt = before + plain(text[position : position + _CONTEXT])
        self._verdict.update(lines([excerpt, pointer, plain(f"Not valid: {reason}", "$text-error")]))


def _run(command: list[str]) -> str:
    """What went wrong, if anything. An exception would leave the app suspended."""
    try:
        code = subprocess.run(command, check=False).returncode
    except OSError as error:
        return error.strerror or "cannot be started"
    return f"ended with code {code}" if code else ""
