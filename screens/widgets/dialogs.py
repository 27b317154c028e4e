"""Small modal questions. Escape answers None."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Input, Label, OptionList, Static

from screens.text import plain, printable


class Dialog[Result](ModalScreen[Result | None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss(None)", "Cancel")]
    HINT = ""

    def __init__(self, question: str) -> None:
        super().__init__()
        self._question = question

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as frame:
            frame.border_subtitle = self.HINT
            yield Static(plain(self._question), classes="question")
            yield from self.compose_body()

    def compose_body(self) -> ComposeResult:
        raise NotImplementedError


class Options(OptionList):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("j", "cursor_down"), Binding("k", "cursor_up")]


class Choice[Result](Dialog[Result]):
    HINT = "enter chooses · esc cancels"

    def __init__(self, question: str, options: Sequence[tuple[Result, str | Content]]) -> None:
        super().__init__(question)
        self.options = options

    def compose_body(self) -> ComposeResult:
        yield Options(*(plain(label) if isinstance(label, str) else label for _, label in self.options))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.dismiss(self.options[event.option_index][0])


class Form(Dialog[list[str]]):
    """One line of text for each field, which is given with its starting value."""

    HINT = "enter goes on · esc cancels"

    def __init__(self, question: str, fields: Mapping[str, str]) -> None:
        super().__init__(question)
        self._fields = fields

    def compose_body(self) -> ComposeResult:
        for caption, value in self._fields.items():
            yield Label(plain(caption))
            yield Input(printable(value), compact=True)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        event.stop()
        inputs = list(self.query(Input))
        if event.input is inputs[-1]:
            self.dismiss([" ".join(field.value.split()) for field in inputs])
        else:
            self.focus_next()
