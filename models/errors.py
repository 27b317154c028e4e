class ModelError(Exception):
    """A model cannot be fetched, prepared or loaded. The message is one line for the user."""


class DownloadRefusedError(ModelError):
    """The hub was reached, and does not serve this model."""
