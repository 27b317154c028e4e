"""The app: five panes over one workbench."""

import gc
from collections.abc import Iterable
from functools import partial
from typing import ClassVar

from rich.console import Console
from textual.app import App, ComposeResult, SystemCommand
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.widgets import Footer, Static, TabbedContent, Tabs

from auditor.audit import Audit
from auditor.errors import AuditError, describe_failure
from screens.claims.pane import ClaimsPane
from screens.document.pane import DocumentPane
from screens.findings.pane import FindingsPane
from screens.help import Help
from screens.kept import KeptPane, kept_work
from screens.reading.pane import ReadingPane
from screens.reading.tree import ReadingTree
from screens.state.workbench import Workbench
from screens.status import status_line
from screens.text import plain
from screens.vocabulary.pane import VocabularyPane
from screens.widgets.dialogs import Choice, Dialog
from screens.widgets.pane import Pane, ask
from screens.widgets.rows import RowList

PANES = (DocumentPane, FindingsPane, ClaimsPane, VocabularyPane, KeptPane)


class AuditApp(App[None]):
    TITLE = "nl-audit"
    CSS_PATH = "app.tcss"
    AUTO_FOCUS = "DocumentPane RowList, .dialog *, CommandInput"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (100, "-wide")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [
        *(
            Binding(str(index + 1), f"show({index})", f"Show {pane.TITLE}", show=False)
            for index, pane in enumerate(PANES)
        ),
        # With priority, so that what is typed straight afterwards lands in the field.
        Binding(
            "a", "claim", "Ask", priority=True, tooltip="Type a claim, and see whether it follows from the document"
        ),
        Binding("u,ctrl+z", "undo", "Undo"),
        Binding("ctrl+r,U", "redo", "Redo", show=False),
        Binding("ctrl+x", "stop", "Stop or go on", show=False, tooltip="Stop reading and checking, or go on"),
        Binding("t", "toggle_dark", "Light or dark", show=False),
        Binding("ctrl+p", "command_palette", "Command palette", show=False, priority=True),
        Binding("question_mark,f1", "help", "Help", show=False),
        Binding("q", "quit", "Quit"),
    ]

    def __init__(self, audit: Audit) -> None:
        super().__init__()
        self.bench = Workbench(audit)
        self.panes = [pane(self.bench, number) for number, pane in enumerate(PANES, 1)]
        self.failure = ""
        # Textual's crash report prints local variables, and with them the document.
        self.error_console = Console(quiet=True)
        self._tabs = TabbedContent()
        self._status, self._notice, self._warning = Static(id="status"), Static(id="notice"), Static(id="warning")

    def compose(self) -> ComposeResult:
        yield self.bench
        yield self._status
        with self._tabs:
            yield from self.panes
        yield Static("? Help", id="hint")
        yield self._warning
        yield self._notice
        yield Footer(compact=True, show_command_palette=False)

    def on_mount(self) -> None:
        self.query_one(Tabs).can_focus = False
        self.on_workbench_changed()

    def on_ready(self) -> None:
        self.bench.start()

    @property
    def pane(self) -> Pane:
        return next((pane for pane in self.panes if pane.id == self._tabs.active), self.panes[0])

    def on_workbench_changed(self) -> None:
        bench = self.bench
        # This runs several times a second while the model reads, and a new layout is its dearest part.
        self._status.update(status_line(bench), layout=False)
        self._warning.update(plain(f"! {bench.session.warning}"), layout=bool(bench.session.warning))
        self._warning.display = bool(bench.session.warning)
        counts = {"findings": bench.results.findings, "claims": bench.audit.guidance.claims, "kept": kept_work(bench)}
        for number, pane in enumerate(self.panes, 1):
            count = len(counts.get(pane.id or "", ()))
            tab, label = self._tabs.get_tab(pane), f"{number} {pane.TITLE}{f' ({count})' if count else ''}"
            if tab.label_text != label:
                tab.label = label
        self.pane.update()

    def on_workbench_said(self, said: Workbench.Said) -> None:
        self._notice.update(plain(f"! {said.text}", "$text-error") if said.is_problem else plain(said.text))

    def on_tabbed_content_tab_activated(self) -> None:
        self.pane.update()
        if not self.pane.has_focus_within:
            self.pane.focus_list()

    def on_pane_sentence_wanted(self, wanted: Pane.SentenceWanted) -> None:
        self.action_show(PANES.index(DocumentPane))
        self.query_one(DocumentPane).reveal(wanted.sentence)

    def on_document_pane_finding_wanted(self, wanted: DocumentPane.FindingWanted) -> None:
        self.action_show(PANES.index(FindingsPane))
        self.query_one(FindingsPane).rows.select(wanted.id)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "claim" or not isinstance(self.screen, Dialog)

    def action_show(self, index: int) -> None:
        self._tabs.active = self.panes[index].id or ""
        self.pane.update()
        self.pane.focus_list()

    def action_claim(self) -> None:
        self.action_show(PANES.index(ClaimsPane))
        self.set_focus(self.query_one(ClaimsPane).entry)

    def action_undo(self) -> None:
        self.bench.undo()

    def action_redo(self) -> None:
        self.bench.redo()

    def action_stop(self) -> None:
        self.bench.stop_or_continue()

    def action_help(self) -> None:
        sections = {"Everywhere": self.BINDINGS, "Lists": RowList.BINDINGS, "Document": DocumentPane.BINDINGS}
        sections |= {"A sentence or a claim": ReadingPane.BINDINGS, "In the tree": ReadingTree.BINDINGS}
        self.push_screen(Help(sections | {pane.TITLE: pane.BINDINGS for pane in PANES[1:]}))

    async def action_quit(self) -> None:
        if self.bench.session.unsaved:
            self.bench.session.save()
        if self.bench.session.unsaved:
            question = Choice("Your changes are not saved.", [(False, "Stay"), (True, "Quit and lose them")])
            ask(self, question, lambda sure: self.exit() if sure else None)
        else:
            self.exit()

    def get_system_commands(self, screen: Screen[object]) -> Iterable[SystemCommand]:
        yield SystemCommand("Theme", "Choose the colours", self.action_change_theme)
        if isinstance(screen, Dialog):
            return
        by_action = {active.binding.action: active for active in reversed(screen.active_bindings.values())}
        for action, (node, binding, _, tooltip) in by_action.items():
            is_ours = node is self or isinstance(node, Pane | ReadingTree)
            if is_ours and binding.description and not binding.system and action != "command_palette":
                keys = self.get_key_display(binding)
                run = partial(self.run_action, action, node)
                yield SystemCommand(binding.description, f"{tooltip} ({keys})" if tooltip else f"({keys})", run)

    def _handle_exception(self, error: Exception) -> None:
        # Textual has no public hook for this.
        self.failure = self.failure or describe_failure(getattr(error, "error", error))
        super()._handle_exception(error)


def run(audit: Audit) -> None:
    app = AuditApp(audit)
    gc.freeze()  # else each full collection walks every imported library, and a key waits for it
    with audit:
        app.run()
    if app.failure:
        raise AuditError(app.failure)
