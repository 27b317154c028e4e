"""The user's saved work: readings, decisions, links and claims. See docs/saved-work.md."""

from auditor.work.export import export_corrections

__all__ = ["export_corrections"]
