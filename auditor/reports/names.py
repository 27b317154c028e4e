"""The names of the report formats, apart from their writers so that `--help` loads none of them."""

from collections.abc import Mapping
from pathlib import Path
from typing import Literal

Format = Literal["text", "json", "sarif", "csv", "markdown", "html"]

_BY_SUFFIX: Mapping[str, Format] = {
    ".json": "json",
    ".sarif": "sarif",
    ".csv": "csv",
    ".md": "markdown",
    ".html": "html",
    ".htm": "html",
}


def format_for(path: Path | None) -> Format:
    return _BY_SUFFIX.get(path.suffix.lower(), "text") if path else "text"
