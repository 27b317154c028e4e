"""Widgets and dialogs that several panes use."""
