"""The reader's process."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from models.chat.reader import ChatReader
from models.conversion import READER_FORMAT_KEY
from models.errors import ModelError
from models.reader.engine import Engine
from models.reader.tagger import Tagger
from models.reader.transcript import FORMAT, Request, Tagged


class ReadingService:
    def __init__(self, path: Path, threads: int, gpu_layers: int) -> None:
        engine = Engine(path, threads, gpu_layers)
        trained_format = engine.metadata(READER_FORMAT_KEY)
        if trained_format not in ("", FORMAT):
            raise ModelError(f"{path}: not a reader built by this version of nl-audit")
        try:
            self._reader = Tagger(engine) if trained_format else ChatReader(engine)
        except ModelError as error:
            raise ModelError(f"{path}: {error}") from error

    def warm_up(self) -> None:
        """The weights come off the disk only as a sentence needs them."""
        list(self.read([Request("Guests may park.")]))

    def read(self, requests: Sequence[Request]) -> Iterator[Tagged]:
        return self._reader.read(requests)
