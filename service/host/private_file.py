"""Files that only their owner may read, and that are never seen half written."""

import contextlib
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path


def write_private(file: Path, text: str) -> None:
    with _draft(file, text) as draft:
        draft.replace(file)


def create_private(file: Path, text: str) -> None:
    """Creates the file unless it exists. It is never written again, so a power cut must not leave it empty."""
    with _draft(file, text) as draft, draft.open("rb") as stream, contextlib.suppress(FileExistsError):
        os.fsync(stream)
        os.link(draft, file)


@contextlib.contextmanager
def _draft(file: Path, text: str) -> Iterator[Path]:
    file.parent.mkdir(parents=True, exist_ok=True)
    descriptor, name = tempfile.mkstemp(dir=file.parent)
    try:
        with os.fdopen(descriptor, "w", encoding="utf-8") as stream:
            stream.write(text)
        yield Path(name)
    finally:
        Path(name).unlink(missing_ok=True)
