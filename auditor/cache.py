"""Model results kept between runs. They hold document text, so only the user can read them."""

import hashlib
import json
import os
import shutil
import sqlite3
import threading
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path


def cache_folder() -> Path:
    return Path(os.environ.get("NL_AUDIT_CACHE") or user_cache_path("nl-audit")) / "results"


def clear_cache() -> None:
    with suppress(FileNotFoundError):
        shutil.rmtree(cache_folder())


class Cache:
    """JSON values by question, for one model. A cache that cannot be used only costs time."""

    def __init__(self, model: str, on_disk: bool) -> None:
        self._model = f"{model} {version('nl-audit')}"
        self._memory: dict[object, Any] = {}
        self._disk: sqlite3.Connection | None = None
        # Threads that share a connection share its statements, and could get each other's rows.
        self._turn = threading.Lock()
        if on_disk:
            with suppress(OSError, sqlite3.Error):
                cache_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
                (path := cache_folder() / "results.sqlite").touch(mode=0o600)
                self._disk = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
                self._disk.executescript(
                    "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL;"
                    "CREATE TABLE IF NOT EXISTS results (key BLOB PRIMARY KEY, value TEXT)"
                )

    def get(self, question: object) -> Any:
        if question not in self._memory and self._disk:
            with self._turn, suppress(sqlite3.Error):
                for (value,) in self._disk.execute("SELECT value FROM results WHERE key = ?", [self._key(question)]):
                    self._memory[question] = json.loads(value)
        return self._memory.get(question)

    def put(self, question: object, value: Any) -> None:
        self._memory[question] = value
        if self._disk:
            with self._turn, suppress(sqlite3.Error):
                self._disk.execute("REPLACE INTO results VALUES (?, ?)", [self._key(question), json.dumps(value)])

    def _key(self, question: object) -> bytes:
        return hashlib.sha256(json.dumps([self._model, question]).encode()).digest()
