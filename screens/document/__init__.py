"""The Document pane."""
