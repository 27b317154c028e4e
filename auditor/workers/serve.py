"""A worker's main loop: pickled calls in, pickled replies out."""

import os
import pickle
import pkgutil
import signal
import sys
from collections.abc import Iterator
from contextlib import suppress

from auditor.errors import describe_failure


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Libraries import PyTorch when it happens to be installed, which costs seconds.
    sys.modules["torch"] = None  # type: ignore[assignment]
    # llama.cpp's threads otherwise spin while they wait, and crawl when another program wants a core.
    os.environ.setdefault("GOMP_SPINCOUNT", "3000")
    if hasattr(os, "nice"):
        os.nice(5)  # the app's keys come first
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # stray prints must not reach the pipe

    def reply(kind: str, value: object = None) -> None:
        replies.write(pickle.dumps((kind, value)))
        replies.flush()

    name, setup = pickle.load(sys.stdin.buffer)
    service = None
    # Early, so that loading overlaps with the caller's other work. The first call reports any failure.
    with suppress(Exception):
        service = pkgutil.resolve_name(name)(*setup)
    while True:
        method, arguments = pickle.load(sys.stdin.buffer)
        if arguments is None:  # a hint, which gets no reply
            with suppress(Exception):
                getattr(service, method)()
            continue
        try:
            service = service or pkgutil.resolve_name(name)(*setup)
            result = getattr(service, method)(*arguments)
            for item in result if isinstance(result, Iterator) else [result]:
                reply("item", item)
            reply("done")
        except Exception as error:
            reply("error", describe_failure(error))


if __name__ == "__main__":
    serve()
