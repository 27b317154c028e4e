"""A list of wrapped rows that draws only its visible lines, so a long document costs no more than a short one."""

from collections.abc import Hashable, Sequence
from functools import lru_cache
from textwrap import wrap
from typing import Any, ClassVar, NamedTuple

from rich.cells import cell_len, chop_cells, set_cell_size
from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from screens.marks import Mark
from screens.text import printable

GUTTER = 4
WIDEST_LABEL = 9
FAR = 10**9


class Row[Item: Hashable](NamedTuple):
    item: Item | None
    """None for a heading or a note, which the cursor passes over."""
    text: str
    mark: Mark | None = None
    label: str = ""
    flag: str = " "
    tone: str = ""


def heading(text: str) -> Row[Any]:
    return Row(None, text, tone="heading")


def note(text: str) -> Row[Any]:
    return Row(None, text, tone="muted")


class RowList[Item: Hashable](ScrollView, can_focus=True):
    COMPONENT_CLASSES: ClassVar[set[str]] = {
        f"rows--{name}" for name in ("cursor", "heading", "match", "success", "warning", "error", "muted")
    }
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down,j", "step(1)", "Down", show=False),
        Binding("up,k", "step(-1)", "Up", show=False),
        Binding("pagedown,ctrl+d", "page(1)", "Page down", show=False),
        Binding("pageup,ctrl+u", "page(-1)", "Page up", show=False),
        Binding("home,g", f"step(-{FAR})", "First", show=False),
        Binding("end,G", f"step({FAR})", "Last", show=False),
    ]

    class Moved(Message):
        pass

    class Opened(Message):
        """A double click."""

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self.rows: Sequence[Row[Item]] = ()
        self._marked_words: tuple[str, ...] = ()
        self._drawn = lru_cache(maxsize=512)(self._draw)
        self._choices: list[int] = []
        self._cursor = self._label_width = 0
        self._lines: list[tuple[int, str]] = []
        self._starts: list[int] = []

    @property
    def items(self) -> list[Item]:
        return [row.item for row in self.rows if row.item is not None]

    @property
    def selected(self) -> Item | None:
        return self.rows[self._choices[self._cursor]].item if self._choices else None

    def show(self, rows: Sequence[Row[Item]], marked_words: tuple[str, ...] = ()) -> None:
        """The cursor stays on its item, or else at its place."""
        if (rows, marked_words) != (self.rows, self._marked_words):
            selected, self.rows, self._marked_words = self.selected, rows, marked_words
            self._choices = [index for index, row in enumerate(rows) if row.item is not None]
            items, old_cursor = self.items, self._cursor
            self._cursor = items.index(selected) if selected in items else max(0, min(old_cursor, len(items) - 1))
            self._lay_out()
            if self._cursor != old_cursor or not self._cursor:
                self._reveal()

    def select(self, item: Item) -> None:
        if item in (items := self.items):
            self._move_to(items.index(item))

    def action_step(self, step: int) -> None:
        before = self._cursor
        self._move_to(self._cursor + step)
        if self._cursor == before:  # notes may follow the last item
            self.scroll_relative(y=step, animate=False)

    def action_page(self, direction: int) -> None:
        rows_per_page = self.size.height * len(self._choices) // max(1, len(self._lines))
        self.action_step(direction * max(1, rows_per_page - 1))

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        line = offset.y + self.scroll_offset.y if offset is not None else FAR
        if line < len(self._lines) and self._lines[line][0] in self._choices:
            self._move_to(self._choices.index(self._lines[line][0]))
            if event.chain == 2:
                self.post_message(self.Opened())

    def on_resize(self) -> None:
        self._lay_out()
        self._reveal()

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._drawn.cache_clear()

    def render_line(self, y: int) -> Strip:
        line, width = y + self.scroll_offset.y, self.scrollable_content_region.width
        if line >= len(self._lines):
            return Strip.blank(width, self.rich_style)
        index, words = self._lines[line]
        is_cursor = bool(self._choices) and index == self._choices[self._cursor]
        is_first, widths = line == self._starts[index], (self._label_width, width)
        return self._drawn(self.rows[index], words, is_first, is_cursor, self._marked_words, widths)

    def _draw(
        self,
        row: Row[Item],
        words: str,
        is_first: bool,
        is_cursor: bool,
        marked: Sequence[str],
        widths: tuple[int, int],
    ) -> Strip:
        label_width, width = widths
        style = self.get_component_rich_style
        body = Text(words, style(f"rows--{row.tone}", partial=True) if row.tone and not is_cursor else "")
        body.highlight_words(marked, style("rows--match", partial=True), case_sensitive=False)
        text = Text("▌" if is_cursor else " ")
        if row.item is not None or row.label:
            mark = row.mark if is_first else None
            text.append(mark.sign if mark else " ", style(f"rows--{mark.tone}", partial=True) if mark else "")
            text.append(f"{row.flag} " if is_first else "  ")
            label = printable(row.label) if is_first and len(row.label) <= WIDEST_LABEL else ""
            text.append(set_cell_size(label, label_width), style("rows--muted", partial=True))
        strip = Strip((text + body).render(self.app.console)).adjust_cell_length(width)
        return strip.apply_style(style("rows--cursor") if is_cursor else self.rich_style)

    def _move_to(self, cursor: int) -> None:
        self._cursor = max(0, min(cursor, len(self._choices) - 1))
        self._reveal()
        self.refresh()
        self.post_message(self.Moved())

    def _reveal(self) -> None:
        if self._choices and self._lines:
            index = self._choices[self._cursor]
            # With the headings just above it.
            top = self._starts[self._choices[self._cursor - 1] + 1] if self._cursor else 0
            bottom, height = self._starts[index + 1], self.scrollable_content_region.height
            top = min(self._starts[index], max(top, bottom - height))
            self.scroll_to_region(Region(0, top, 1, min(bottom - top, height)), animate=False, immediate=True)

    def _lay_out(self) -> None:
        width = self.scrollable_content_region.width
        self._label_width = max(
            (len(row.label) + 1 for row in self.rows if 0 < len(row.label) <= WIDEST_LABEL), default=0
        )
        self._lines, self._starts = [], []
        for index, row in enumerate(self.rows if width else ()):
            self._starts.append(len(self._lines))
            indent = GUTTER + self._label_width if row.item is not None or row.label else 1
            text = f"{row.label} {row.text}" if len(row.label) > WIDEST_LABEL else row.text
            self._lines += [(index, line) for line in _wrapped(text, max(8, width - indent - 1))]
        self._starts.append(len(self._lines))
        self.virtual_size = Size(width, len(self._lines))
        self.refresh()


@lru_cache(maxsize=50_000)
def _wrapped(text: str, width: int) -> list[str]:
    lines = [line for part in printable(text).split("\n") for line in wrap(part, width, break_on_hyphens=False) or [""]]
    return [piece for line in lines for piece in (chop_cells(line, width) if cell_len(line) > width else [line])]
