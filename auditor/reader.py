"""Readings for sentences: from the cache where it has them, else from the model."""

from collections.abc import Iterable, Iterator
from itertools import batched
from pathlib import Path

from auditor.cache import Cache
from auditor.options import Options
from auditor.workers.process import Worker
from models.reader.transcript import Request, Tagged
from models.store import Store

# Small enough that a claim, or a cancelled run, does not wait for the whole document.
SENTENCES_A_CALL = 192


class Reader:
    def __init__(self, options: Options, store: Store) -> None:
        self.path: Path = store.chat_model(options.model) if options.model else store.reader(options.adapter)
        file = self.path.stat()
        self._cache = Cache(f"{self.path.name} {file.st_size} {file.st_mtime_ns}", options.cache)
        self._worker = Worker(
            "reader", "auditor.workers.reading:ReadingService", self.path, options.threads, options.gpu_layers
        )

    def known(self, request: Request) -> Tagged | None:
        found = self._cache.get(request)
        return Tagged(request, *found) if found else None

    def read(self, requests: Iterable[Request], again: bool = False) -> Iterator[Tagged]:
        """Yield a result for each distinct request, the known ones first."""
        unknown = []
        for request in dict.fromkeys(requests):
            if not again and (tagged := self.known(request)):
                yield tagged
            else:
                unknown.append(request)
        for some in batched(unknown, SENTENCES_A_CALL, strict=False):
            for tagged in self._worker.stream("read", some):
                self._cache.put(tagged.request, tagged[1:])
                yield tagged

    def warm_up(self) -> None:
        self._worker.hint("warm_up")

    def stop(self) -> None:
        self._worker.stop()
