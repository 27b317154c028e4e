"""The words and signs of the formula syntax, and how a name is spelled in it."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass

_SPELLINGS = {
    "∀": "forall",
    "∃": "exists",
    "¬": "not ~ !",
    "∧": "and & && /\\ ^",
    "∨": "or | || \\/",
    "⊕": "xor",
    "→": "implies -> => ⇒ ⟶ ⟹",
    "↔": "iff <-> <=> ⇔ ⟷ ⟺",
    "⊤": "true",
    "⊥": "false",
    "=": "==",
    "≠": "!=",
    "<=": "≤",
    ">=": "≥",
    ".": ":",
} | dict.fromkeys("<>()[],?", "")
_KINDS = {spelling: kind for kind, others in _SPELLINGS.items() for spelling in [kind, *others.split()]}
_SIGNS = sorted((spelling for spelling in _KINDS if not spelling.isalpha()), key=len, reverse=True)

_WORD_PART = r"(?:\w|[-'’]\w|(?<=\d)\.\d)"
_TOKEN = re.compile(
    rf"(?P<number>-?[0-9]+(?:[./][0-9]+)?(?!{_WORD_PART}))"
    rf"|(?P<name>\w{_WORD_PART}*)"
    r'|(?P<quoted>"(?:[^"\\]|\\.)*")'
    rf"|(?P<sign>{'|'.join(map(re.escape, _SIGNS))})"
    r"|\S"
)


class FormulaError(ValueError):
    """Text that is no formula. `position` is the index of the character at fault."""

    def __init__(self, message: str, position: int) -> None:
        # Both go into `args`, so that the error can be pickled.
        super().__init__(message, position)
        self.message = message
        self.position = position

    def __str__(self) -> str:
        return f"{self.message} at character {self.position + 1}"


@dataclass(frozen=True)
class Token:
    kind: str  # "name", "quoted", "number", "end", or a key of _SPELLINGS
    text: str
    position: int


def tokenize(text: str) -> Iterator[Token]:
    for found in _TOKEN.finditer(text):
        spelling, position = found[0], found.start()
        if found.lastgroup is None:
            raise FormulaError("Unclosed quote" if spelling == '"' else f"Unexpected {spelling!r}", position)
        if found.lastgroup == "quoted":
            try:
                yield Token("quoted", json.loads(spelling, strict=False), position)
            except json.JSONDecodeError as error:
                raise FormulaError("Unknown escape in a quoted name", position + error.pos) from None
        else:
            yield Token(_KINDS.get(spelling, found.lastgroup), spelling, position)
    yield Token("end", "", len(text))


def spell(name: str) -> str:
    """The name as it is if it reads back as one word, and otherwise in quotes."""
    is_word = name.isidentifier() and re.fullmatch(r"\w+", name) and name not in _KINDS
    return name if is_word else quote(name)


def quote(name: str) -> str:
    escaped = (json.dumps(character, ensure_ascii=not character.isprintable())[1:-1] for character in name)
    return f'"{"".join(escaped)}"'
