"""The keys of a pane that shows a reading. They work from its list as well as from the tree."""

from typing import ClassVar

from textual.binding import Binding, BindingType

from grammars.reading.edits import FORMULA
from grammars.reading.notation import print_reading
from grammars.reading.tree import Node
from screens.reading.editor import TextEditor
from screens.reading.panel import ReadingPanel
from screens.state.workbench import Workbench
from screens.widgets.pane import Pane, ask


class ReadingPane(Pane):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("l,right", "focus_tree", "To the tree", show=False),
        Binding("escape,h,left", "back", "Back to the list", show=False),
        Binding("e", "edit_text", "Edit text", show=False, tooltip="Edit the reading as tagged text"),
        Binding("E", "edit_text(True)", "Edit in $EDITOR", show=False),
        Binding("F", "edit_formula", "Write a formula", show=False, tooltip="Replace the reading by a formula"),
        Binding("L", "logic", "Logic", tooltip="Show or hide the formula and the SMT-LIB"),
        Binding("z", "revert", "Revert", show=False, tooltip="Go back to the model's reading"),
        Binding("R", "read_again", "Read again", show=False, tooltip="Have the model read this again"),
    ]

    def __init__(self, bench: Workbench, number: int) -> None:
        super().__init__(bench, number)
        self.panel = ReadingPanel(bench)

    def on_row_list_opened(self) -> None:
        self.action_focus_tree()

    def action_focus_tree(self) -> None:
        if self.panel.reading_tree.reading:
            self.screen.set_focus(self.panel.reading_tree)

    def action_back(self) -> None:
        self.focus_list()

    def action_logic(self) -> None:
        self.panel.toggle_logic()

    def action_edit_text(self, external: bool = False) -> None:
        if sentence := self.panel.sentence:
            self._edit(print_reading(self.panel.reading_tree.reading or Node("what", sentence.text)), external)

    def action_edit_formula(self) -> None:
        if sentence := self.panel.sentence:
            self._edit(FORMULA + self.bench.audit.translation(sentence).formula)

    def action_revert(self) -> None:
        if sentence := self.panel.sentence:
            self.bench.set_reading("Went back to the model's reading", sentence, None)

    def action_read_again(self) -> None:
        if sentence := self.panel.sentence:
            self.bench.read_again(sentence)

    def _edit(self, start: str, external: bool = False) -> None:
        sentence = self.panel.sentence
        assert sentence

        def save(reading: str) -> None:
            if reading != start:
                self.bench.set_reading("Edited the reading", sentence, reading)

        ask(self, TextEditor(sentence.text, start, external), save)
