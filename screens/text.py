"""Text for the screen. Nothing from a document or a user is ever parsed as markup or sent as a control code."""

from collections.abc import Iterable

from textual.content import Content

MUTED = "$foreground 65%"
_CONTROLS = dict.fromkeys([*range(0x0A), *range(0x0B, 0x20), *range(0x7F, 0xA0)], "\ufffd") | {0x09: " "}


def printable(text: str) -> str:
    return text.translate(_CONTROLS)


def plain(text: str, style: str = "") -> Content:
    return Content.styled(printable(text), style) if style else Content(printable(text))


def captioned(caption: str, text: str, style: str = "$text-primary") -> Content:
    return plain(f"{caption}: ", f"bold {style}") + plain(text)


def lines(parts: Iterable[Content]) -> Content:
    return Content("\n").join(parts)
