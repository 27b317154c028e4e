"""Markdown, which may hold HTML, is rendered as HTML with each block on its source line."""

import re
from html import escape

from markdown_it import MarkdownIt
from markdown_it.token import Token

from auditor.documents.limits import MAX_LIST_DEPTH, enforce
from auditor.documents.lines import Line
from auditor.documents.readers.html import KNOWN_TAGS, read_html

_FRONT_MATTER = re.compile(r"\A(---|\+\+\+) *\n[\w-]+ ?[:=].*?\n(?:\1|\.\.\.) *$", re.S | re.M)
_TEMPLATE_TAG = re.compile(r"\{%[^{}]*%\}|\{\{[<%][^{}]*\}\}|(?<=\]\()\{\{[^{}]*\}\}|\{[:#][^{}\n]*\}")
_TAG = re.compile(r"</?([A-Za-z][\w-]*)[^<>]*>")
_TASK_BOX = re.compile(r"^([ \t]*[-*+] )\[[ xX]\] ", re.M)
_HEADING_WITH_HARD_SPACE = re.compile(r"^(#{1,6})\xa0", re.M)
# markdown-it drops whatever lies deeper than its limit, so ours must be reached first.
_MAX_TOKEN_LEVEL = 2 * MAX_LIST_DEPTH
_PARSER = MarkdownIt("commonmark", {"maxNesting": _MAX_TOKEN_LEVEL + 10}).enable(["table", "strikethrough"])


def read_markdown(text: str) -> list[Line]:
    for unread in (_FRONT_MATTER, _TEMPLATE_TAG):
        text = unread.sub(lambda found: "\n" * found[0].count("\n"), text)
    text = _HEADING_WITH_HARD_SPACE.sub(r"\1 ", _TASK_BOX.sub(r"\1", text))
    pieces = []
    line = 0
    written_numbers: dict[int, str] = {}
    for token in _PARSER.parse(text):
        enforce(token.level // 2, MAX_LIST_DEPTH - 1, "levels of nested lists and quotes")
        if token.type == "list_item_open" and token.info:
            # A list written "1. 1. 1." is shown counting up.
            if written_numbers.get(token.level) != token.info:
                token.attrSet("value", token.info)
            written_numbers[token.level] = token.info
        piece = "\n" * (token.map[0] - line if token.map else 0) + _as_html(token)
        line += piece.count("\n")
        pieces.append(piece)
    return read_html("".join(pieces), newlines_are_typed=True)


def _as_html(token: Token) -> str:
    match token.type:
        case "inline":
            return "".join(map(_as_html, token.children or []))
        case "softbreak" | "hardbreak":
            return "\n"
        case "fence":
            return f"<pre>\n{escape(token.content.rstrip())}</pre>"
        case "code_block":
            return f"<ul><pre>{escape(token.content.rstrip())}</pre></ul>"
        case "html_block":
            return f"<p></p>{_with_placeholders(token.content.rstrip())}<p></p>"
        case "html_inline":
            return _with_placeholders(token.content)
        case "image":
            return ""
        case "text" | "code_inline":
            return escape(token.content)
    if token.nesting < 0:
        return f"</{token.tag}>"
    numbering = "".join(f' {name}="{token.attrs[name]}"' for name in ("start", "value") if name in token.attrs)
    return f"<{token.tag}{numbering}>"


def _with_placeholders(html: str) -> str:
    """Keeps <Company Name> as text."""
    return _TAG.sub(lambda tag: tag[0] if tag[1].lower() in KNOWN_TAGS else escape(tag[0]), html)
