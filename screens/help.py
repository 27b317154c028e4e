"""The help screen, made from the bindings themselves."""

from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.keys import format_key
from textual.widgets import Static

from screens import marks
from screens.text import lines, plain
from screens.widgets.dialogs import Dialog

KEY_WIDTH = 18
INTRODUCTION = (
    "A model reads each sentence, and a solver checks the readings against each other. If a finding looks wrong, "
    "go to its sentences and compare each with “Read as”. Correct the tree, and the audit runs again. "
    "Every change is saved at once, beside the document."
)


class Page(VerticalScroll):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("j", "scroll_down"), Binding("k", "scroll_up")]


class Help(Dialog[None]):
    HINT = "↑↓ scroll · esc closes"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("q,question_mark", "dismiss(None)")]

    def __init__(self, sections: Mapping[str, Sequence[BindingType]]) -> None:
        super().__init__("Help")
        self._sections = sections

    def compose_body(self) -> ComposeResult:
        yield Page(Static(lines(self._lines())))

    def _lines(self) -> Iterator[Content]:
        yield plain(INTRODUCTION)
        yield plain("\nMarks", "bold $text-primary")
        for mark in (*marks.SENTENCE_MARKS, marks.Mark(marks.EDITED, "Edited by you", "muted")):
            yield plain(f"  {mark.sign}  ", mark.style) + plain(mark.title)
        for title, bindings in self._sections.items():
            yield plain(f"\n{title}", "bold $text-primary")
            for binding in bindings:
                if isinstance(binding, Binding) and binding.description:
                    keys = " ".join(map(format_key, binding.key.split(",")))
                    yield plain(f"  {keys}".ljust(KEY_WIDTH), "bold") + plain(binding.tooltip or binding.description)
