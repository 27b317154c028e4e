"""The Kept pane: work whose sentence or finding is gone."""

from difflib import get_close_matches
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from auditor.guidance import Guidance
from auditor.work.changes import set_reading
from auditor.work.detached import Detached, detached_work
from screens.state.workbench import Workbench
from screens.widgets.dialogs import Choice
from screens.widgets.pane import Pane, ask
from screens.widgets.rows import Row, RowList, note

SUGGESTIONS = 8


def kept_work(bench: Workbench) -> list[Detached]:
    return list(detached_work(bench.audit, bench.results.report if bench.covers_all else None))


class KeptPane(Pane):
    TITLE = "Kept"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "attach", "Attach", tooltip="Give a kept reading to another sentence"),
        Binding("x,delete", "discard", "Discard", tooltip="Discard this piece of work"),
    ]

    def __init__(self, bench: Workbench, number: int) -> None:
        super().__init__(bench, number)
        self.rows: RowList[Detached] = RowList()
        self.rows.add_class("box")
        self.rows.border_title = "Work whose sentence or finding is gone"

    def compose(self) -> ComposeResult:
        yield self.rows

    def update_list(self) -> None:
        rows = [Row(kept, f"{kept.kind}: {kept.about}\n{kept.said}".strip()) for kept in kept_work(self.bench)]
        self.rows.show(rows or [note("All your work is attached to the document as it stands.")])

    def action_discard(self) -> None:
        if kept := self.rows.selected:
            self.bench.change("Discarded", kept.discard)

    def action_attach(self) -> None:
        kept = self.rows.selected
        if not kept or not kept.reading:
            self.bench.say("Only a reading can be attached. Other work applies again if its sentence comes back.")
            return

        def attach(text: str, work: Guidance) -> None:
            kept.discard(work)
            set_reading(work, text, kept.reading)

        texts = get_close_matches(kept.about, {one.text for one in self.bench.sentences}, SUGGESTIONS, cutoff=0)
        choice = Choice("Which sentence gets this reading, with its old words?", [(text, text) for text in texts])
        ask(self, choice, lambda text: self.bench.change("Attached the reading", lambda work: attach(text, work)))
