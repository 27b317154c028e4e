class ModelError(Exception):
    """A model cannot be fetched, prepared or loaded. The message is one line for the user."""
