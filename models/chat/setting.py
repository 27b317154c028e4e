"""What the steps above have settled about the words at hand."""

from typing import NamedTuple


class Setting(NamedTuple):
    may_command: bool = True
    """Whether a bare verb here could be an imperative."""
    has_subject: bool = False
    negated: bool = False
    """Whether a "No" stands before these words."""
    in_relative: bool = False
