"""Which tag may come next. The parser and the decoding constraint share this one grammar."""

from dataclasses import dataclass, replace

from grammars.reading import tags

DEEPEST_RELATIVE = 3


class MisplacedError(ValueError):
    """A tag or word cannot stand here; the message says why."""


@dataclass(frozen=True)
class State:
    last: str = ""
    has_words: bool = False
    # The phrase that lists and relatives would attach to, for each open clause, outermost first.
    heads: tuple[str, ...] = ("",)

    @property
    def owes_words(self) -> bool:
        return self.last in tags.NEED_WORDS and not self.has_words

    @property
    def takes_words(self) -> bool:
        return self.last not in ("", "end")

    def after_word(self) -> State:
        if not self.takes_words:
            raise MisplacedError("words need a tag before them")
        return replace(self, has_words=True)

    def after_tag(self, tag: str) -> State:
        if tag not in tags.TAGS:
            raise MisplacedError(f"<{tag}> is not a tag")
        if self.owes_words:
            raise MisplacedError(f"<{self.last}> needs words before <{tag}>")
        if self.last and {tag, self.last} & {"skip", "formula"}:
            raise MisplacedError("<skip> and <formula> cover a whole sentence")
        if tag == self.last != "end" and not self.has_words:
            raise MisplacedError(f"<{tag}> is repeated")
        return State(tag, False, self._heads_after(tag))

    def _heads_after(self, tag: str) -> tuple[str, ...]:
        *outer, head = self.heads
        if tag in tags.ITEMS and head not in tags.LISTABLE:
            raise MisplacedError(f"<{tag}> must continue a phrase")
        if tag in ("sized", *tags.RELATIVES) and head not in tags.NOUNS:
            raise MisplacedError(f"<{tag}> must follow a noun")
        if tag in tags.RELATIVES:
            if len(self.heads) > DEEPEST_RELATIVE:
                raise MisplacedError(f"relative clauses nest at most {DEEPEST_RELATIVE} deep")
            return (*self.heads, "")
        if tag == "end":
            if not outer:
                raise MisplacedError("<end> has no relative clause to close")
            return tuple(outer)
        if tag in (*tags.PART_JOINS, "new"):
            return ("",)
        if tag in (*tags.ATTACHED, "aside"):
            return self.heads
        return (*outer, tag)
