"""The Claims pane."""
