"""The reading as a tree, and the keys that edit it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.widgets import Tree
from textual.widgets.tree import TreeNode

from grammars.reading import edits, tags
from grammars.reading.edits import Path
from grammars.reading.notation import NotationError
from grammars.reading.tree import Node
from screens.reading.labels import LABELS, tag_options
from screens.text import printable
from screens.widgets.dialogs import Choice, Form
from screens.widgets.pane import ask

_ADDABLE = tuple(tag for tag in LABELS if tag in tags.MODEL_TAGS and tag != "skip")
_CLAUSE_FIELDS = {"who": "Who or what", "do": "does", "what": "what (may be empty)"}


class ReadingTree(Tree[Path], inherit_bindings=False):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,c", "retag", "Change", tooltip="Change the force, role, connective or quantifier"),
        Binding("w", "reword", "Words", tooltip="Change the words of a phrase or a limit"),
        Binding("exclamation_mark", "negate", "Negate", tooltip="Turn the clause into its opposite"),
        Binding("i", "add", "Add", tooltip="Add a phrase, a force, a condition or a clause"),
        Binding("x,delete", "delete", "Delete", tooltip="Delete this line and those under it"),
        Binding("W", "wrap", "Wrap", tooltip="Make this, and the rest of its clause, a condition or an exception"),
        Binding("d", "divide", "Divide", tooltip="Divide a phrase in two"),
        Binding("b", "join", "Join", show=False, tooltip="Join these words to the phrase before"),
        Binding("K,shift+up", "move(-1)", "Move up", show=False),
        Binding("J,shift+down", "move(1)", "Move down", show=False),
        Binding("down,j", "cursor_down", show=False),
        Binding("up,k", "cursor_up", show=False),
        Binding("home,g", "scroll_home", show=False),
        Binding("end,G", "scroll_end", show=False),
    ]

    @dataclass
    class Edited(Message):
        description: str
        reading: Node

    @dataclass
    class Refused(Message):
        reason: str

    def __init__(self) -> None:
        super().__init__(LABELS[tags.READING].name)
        self.show_root = self.auto_expand = False
        self.guide_depth = 3
        self.reading: Node | None = None
        self._shown: list[tuple[Path, Node]] = []
        self._follow: tuple[str, str] | None = None

    @property
    def path(self) -> Path:
        return self._shown[max(0, min(self.cursor_line, len(self._shown) - 1))][0] if self._shown else ()

    def show(self, reading: Node | None, keep_cursor: bool) -> None:
        if reading == self.reading:
            return
        line = max(1, self.cursor_line) if keep_cursor else 1
        if (reading is None) != (self.reading is None) and self.has_focus:
            self.call_next(self.refresh_bindings)
        self.reading, self._shown = reading, []
        self.clear()
        self.show_root = reading is not None
        if reading:
            self.root.expand().allow_expand = False
            self._shown.append(((), reading))
            self._grow(self.root, reading, ())
        followed = [index for index, (_, node) in enumerate(self._shown) if (node.tag, node.words) == self._follow]
        self._follow = None
        # Asking for the last line makes the tree lay itself out, which a cursor needs.
        self.cursor_line = min(min(followed, key=lambda index: abs(index - line), default=line), self.last_line)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.reading is not None

    def on_click(self, event: events.Click) -> None:
        if event.chain == 2 and self.reading:
            self.action_retag()

    def action_retag(self) -> None:
        node, edit = self._editor()

        def change(tag: str) -> None:
            edit(f"Changed “{LABELS[node.tag].name}” to “{LABELS[tag].name}”", edits.retag, tag)
            self._follow = tag, node.words

        if others := tuple(tag for tag in edits.alternatives(node.tag) if tag != node.tag):
            ask(self, Choice(f"{_label(node).plain} – change it to", tag_options(others)), change)
        else:
            self.post_message(self.Refused("this line has no other kind; choose one under it, or press e"))

    def action_reword(self) -> None:
        node, edit = self._editor()
        form = Form("Change the words", {LABELS[node.tag].name: node.words})
        ask(self, form, lambda values: edit("Changed the words", edits.reword, values[0]))

    def action_negate(self) -> None:
        self._editor()[1]("Negated", edits.negate)

    def action_delete(self) -> None:
        node, edit = self._editor()
        edit(f"Deleted “{LABELS[node.tag].name}”", edits.delete)

    def action_join(self) -> None:
        self._editor()[1]("Joined two phrases", edits.join_to_previous)

    def action_move(self, step: int) -> None:
        node, edit = self._editor()
        edit(f"Moved “{LABELS[node.tag].name}”", edits.move, step)

    def action_wrap(self) -> None:
        node, edit = self._editor()
        choice = Choice(f"Put “{node.text}”, and the rest of its clause, under", tag_options(edits.WRAPPERS))
        ask(self, choice, lambda tag: edit(f"Wrapped in “{LABELS[tag].name}”", edits.wrap, tag))

    def action_divide(self) -> None:
        node, edit = self._editor()
        words = node.words.split()

        def choose_tag(index: int) -> None:
            choice = Choice(f"“{' '.join(words[index:])}” is", tag_options(_ADDABLE))
            ask(self, choice, lambda tag: edit("Divided a phrase", edits.divide, index, tag))

        if len(words) > 1:
            starts = [(index, " ".join(words[index:])) for index in range(1, len(words))]
            ask(self, Choice("Where does the second phrase start?", starts), choose_tag)
        else:
            self.post_message(self.Refused("only a phrase of two or more words can be divided"))

    def action_add(self) -> None:
        _, edit = self._editor()

        def add(new: Node) -> None:
            edit(f"Added “{LABELS[new.tag].name}”", edits.add, new)
            self._follow = new.tag, new.words

        def add_group(tag: str, values: list[str]) -> None:
            phrases = (Node(role, words) for role, words in zip(_CLAUSE_FIELDS, values, strict=True) if words)
            add(Node(tag, children=tuple(phrases)))

        def ask_words(tag: str) -> None:
            name, hint = LABELS[tag]
            if tag in edits.GROUPS:
                form = Form(f"{name}: {hint}", dict.fromkeys(_CLAUSE_FIELDS.values(), ""))
                ask(self, form, lambda values: add_group(tag, values))
            elif tag in tags.NEED_WORDS:
                ask(self, Form(f"{name}: {hint}", {"Words": ""}), lambda values: add(Node(tag, values[0])))
            else:
                add(Node(tag))

        ask(self, Choice("Add after this line", tag_options(_ADDABLE)), ask_words)

    def _editor(self) -> tuple[Node, Callable[..., None]]:
        """The node under the cursor, and a function that applies an edit there."""
        assert self.reading
        reading, path = self.reading, self.path
        node = edits.node_at(reading, path)

        def edit(description: str, operation: Callable[..., Node], *arguments: object) -> None:
            try:
                if self.reading != reading:
                    raise NotationError("the reading changed while you were choosing")
                self._follow = node.tag, node.words
                self.post_message(self.Edited(description, operation(reading, path, *arguments)))
            except NotationError as error:
                self.post_message(self.Refused(str(error)))

        return node, edit

    def _grow(self, branch: TreeNode[Path], node: Node, path: Path) -> None:
        for index, child in enumerate(node.children):
            at, under = (*path, index), branch
            # A level that only holds the next one says nothing.
            if child.tag not in tags.UNWRITTEN or len(node.children) > 1:
                under = branch.add(_label(child), at, expand=True, allow_expand=False)
                self._shown.append((at, child))
            self._grow(under, child, at)


def _label(node: Node) -> Text:
    name = LABELS[node.tag].name
    if node.tag in tags.NEED_WORDS:
        return Text.assemble((name, "bold"), f": {printable(node.words)}")
    # Here the label decides the meaning, and the words only show where it comes from.
    source = "" if node.words.lower() in ("", name.lower()) else f" “{printable(node.words)}”"
    return Text.assemble((name, "bold"), (source, "italic"))
