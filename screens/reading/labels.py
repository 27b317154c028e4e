"""The tags of the notation in everyday words."""

import re
from typing import NamedTuple

from textual.content import Content

from screens.text import plain


class Label(NamedTuple):
    name: str
    hint: str


LABELS = {
    tag: Label(name, hint)
    for tag, name, hint in [
        ("reading", "Sentence", ""),
        ("statement", "Statement", ""),
        ("main", "Main part", ""),
        ("clause", "Clause", ""),
        ("who", "Who", "anyone or anything of this kind"),
        ("who:some", "Who (some)", "at least one, not all"),
        ("who:name", "Who (a name)", "one named person or thing"),
        ("do", "Action", "the verb"),
        ("what", "What", "what the action is done to"),
        ("what:some", "What (some)", "at least one, not all"),
        ("what:name", "What (a name)", "one named person or thing"),
        ("how", "Detail", "where, when, how or for whom"),
        ("limit", "Limit", "an amount, a deadline or a frequency"),
        ("sized", "Only those", "a number that selects: purchases over $500"),
        ("except", "Except", "who or what is left out"),
        ("despite", "Overrides", "a rule that this one wins over"),
        ("yields", "Gives way to", "a rule that wins over this one"),
        ("aside", "Set aside", "words that change no rule"),
        ("means", "Means", "defines a term"),
        ("includes", "Includes", "names cases of a term"),
        ("must", "Required", "must"),
        ("mustnot", "Forbidden", "must not"),
        ("may", "Allowed", "may"),
        ("neednot", "Not required", "need not"),
        ("should", "Advised", "should"),
        ("shouldnot", "Advised against", "should not"),
        ("might", "Possible", "might happen; not a permission"),
        ("not", "Not", "negates a plain statement"),
        ("deny", "Not true that", "negates all that follows"),
        ("only", "Only", "and nobody or nothing else"),
        ("either", "Either", "one or the other, not both"),
        ("also", "And also", "the next item of an and-list"),
        ("alt", "Or else", "the next item of an or-list"),
        ("like", "For example", "a case of the phrase before"),
        ("that", "Described as doing", "drivers who are under 21"),
        ("whom", "Described as undergoing", "laptops that the firm issues"),
        ("and", "And", "another clause; both hold"),
        ("or", "Or", "another clause; at least one holds"),
        ("if", "If", "a condition"),
        ("unless", "Unless", "an exception"),
        ("then", "Then", "the main part"),
        ("iff", "Exactly when", "a condition that works both ways"),
        ("new", "Separately", "a statement of its own"),
        ("skip", "No rule", "states nothing to check"),
        ("formula", "Formula", "first-order logic, as you wrote it"),
    ]
}


def tag_options(tags: tuple[str, ...]) -> list[tuple[str, Content]]:
    width = max(len(LABELS[tag].name) for tag in tags) + 2
    return [(tag, plain(LABELS[tag].name.ljust(width), "bold") + plain(LABELS[tag].hint)) for tag in tags]


def in_everyday_words(reason: str) -> str:
    """A complaint of the notation's parser, with the tree's labels in place of tags."""
    return re.sub(r"<([\w:]+)>", lambda found: f"“{LABELS[found[1]].name}”" if found[1] in LABELS else found[0], reason)
