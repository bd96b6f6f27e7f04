"""Files that only their owner may read, and that are never seen half written."""

import contextlib
import os
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

# Windows refuses to replace a file while another process, such as a virus scanner, has it open.
_PAUSES = (0.01, 0.05, 0.2) if sys.platform == "win32" else ()


def write_private(file: Path, text: str) -> None:
    with _draft(file, text) as draft:
        for pause in _PAUSES:
            with contextlib.suppress(PermissionError):
                draft.replace(file)
                return
            time.sleep(pause)
        draft.replace(file)


def create_private(file: Path, text: str) -> None:
    """Creates the file unless it exists. It is never written again, so a power cut must not leave it empty."""
    with _draft(file, text) as draft, draft.open("r+b") as stream, contextlib.suppress(FileExistsError):
        os.fsync(stream)
        os.link(draft, file)


@contextlib.contextmanager
def _draft(file: Path, text: str) -> Iterator[Path]:
    file.parent.mkdir(parents=True, exist_ok=True)
    descriptor, name = tempfile.mkstemp(dir=file.parent)
    try:
        with os.fdopen(descriptor, "w", encoding="utf-8", newline="") as stream:
            stream.write(text)
        yield Path(name)
    finally:
        Path(name).unlink(missing_ok=True)
