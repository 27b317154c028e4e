"""The Vocabulary pane."""
