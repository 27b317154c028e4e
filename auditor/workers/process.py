"""Calls an object that lives in another process."""

import pickle
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from auditor.errors import AuditError, Cancelled


class Worker:
    """Starts on first use, and again after a crash or `stop`. `service` is "module:Class"."""

    def __init__(self, title: str, service: str, *arguments: object) -> None:
        self._title, self._setup = title, (service, arguments)
        self._process: subprocess.Popen[bytes] | None = None
        self._turn = threading.Lock()

    def start(self) -> subprocess.Popen[bytes]:
        if self._process is None or self._process.poll() is not None:
            self.stop()
            # -P: a "models" folder in the user's directory must not shadow ours.
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "auditor.workers.serve"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
            )
            _send(self._process, self._setup)
        return self._process

    def hint(self, method: str) -> None:
        """Call a method that only saves time, without waiting for it. The next call reports any failure."""
        with self._turn, suppress(OSError, ValueError):
            _send(self.start(), (method, None))

    def call(self, method: str, *arguments: object) -> Any:
        (result,) = self.stream(method, *arguments)
        return result

    def stream(self, method: str, *arguments: object) -> Iterator[Any]:
        with self._turn:
            process, kind = self.start(), "item"
            assert process.stdout
            try:
                _send(process, (method, arguments))
                while kind == "item":
                    kind, value = pickle.load(process.stdout)
                    if kind == "item":
                        yield value
            except EOFError, OSError, ValueError, pickle.UnpicklingError:
                if self._process is not process:
                    raise Cancelled from None
                raise AuditError(f"the {self._title} stopped unexpectedly (code {process.wait()})") from None
            finally:
                if kind == "item" and self._process is process:  # its unread replies would answer the next call
                    self.stop()
            if kind == "error":
                raise AuditError(value)

    def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()
            with suppress(OSError), process:  # closes the pipes and waits
                pass


def _send(process: subprocess.Popen[bytes], message: object) -> None:
    assert process.stdin
    pickle.dump(message, process.stdin)
    process.stdin.flush()
