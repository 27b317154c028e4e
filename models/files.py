"""Builds a file or folder so that other processes see all of it or none of it."""

import hashlib
import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from models.errors import ModelError

WORKSHOP = ".partial"

type Builder = Callable[[Path, Path], None]
"""Given a folder for downloads, which outlives a failed attempt, writes the second path."""


def build_once(target: Path, build: Builder) -> Path:
    """Once `target` exists this writes nothing, not even a lock, so its folder may be read-only."""
    try:
        if not target.exists():
            _build_under_lock(target, build)
    except OSError as error:
        reason = error.strerror or str(error).partition("\n")[0]
        raise ModelError(f"Cannot store {target.name} in {target.parent}: {reason}.") from error
    return target


def _build_under_lock(target: Path, build: Builder) -> None:
    from filelock import FileLock

    bench = target.parent / WORKSHOP / target.name
    bench.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{bench}.lock"):
        if target.exists():
            return
        output = bench / "output"
        # A process that was killed leaves its output behind.
        shutil.rmtree(output, ignore_errors=True)
        output.mkdir(parents=True)
        try:
            build(bench / "downloads", output / target.name)
            (output / target.name).replace(target)
        finally:
            shutil.rmtree(output)
        shutil.rmtree(bench)


def write_whole(path: Path, data: bytes) -> None:
    """A crash leaves the old file or the new one, never a part."""
    path = path.resolve()
    partial = path.with_name(f".{uuid4().hex}.partial")
    try:
        with partial.open("xb") as file:
            with suppress(FileNotFoundError):
                shutil.copymode(path, partial)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        with suppress(OSError):
            partial.unlink()


def file_hash(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def size_on_disk(path: Path) -> int:
    return sum(file.stat().st_size for file in (path, *path.rglob("*")) if file.is_file())
