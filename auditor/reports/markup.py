"""Markdown and HTML. Every value that a template prints is escaped for its format."""

import re

from jinja2 import Environment, PackageLoader, StrictUndefined

from auditor.documents.cleaning import clean
from auditor.reports.page import Page

# No line of a template starts with a user's words, so only inline syntax and bare links need escaping.
_MARKDOWN_SYNTAX = re.compile(r"[\\`*_\[\]<>&|~$#@]|:(?=//)|(?<=www)\.", re.I)


def to_html(page: Page) -> str:
    environment = _TEMPLATES.overlay(autoescape=True)
    return environment.get_template("report.html").render(page=page)


def to_markdown(page: Page) -> str:
    environment = _TEMPLATES.overlay(finalize=lambda value: _MARKDOWN_SYNTAX.sub(r"\\\g<0>", clean(str(value))))
    return environment.get_template("report.md").render(page=page)


_TEMPLATES = Environment(
    loader=PackageLoader("auditor.reports"),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
