"""Each part's output, in `logs/<part>.log` under the home."""

import os
import shutil
from pathlib import Path

LARGEST_LOG = 2_000_000
_TAIL_BYTES = 4_000
_TAIL_LINES = 15


def log_file(home: Path, part: str) -> Path:
    (home / "logs").mkdir(mode=0o700, parents=True, exist_ok=True)
    return home / "logs" / f"{part}.log"


def size(log: Path) -> int:
    return log.stat().st_size if log.exists() else 0


def last_lines(log: Path, since: int = 0) -> str:
    with log.open("rb") as source:
        source.seek(max(since, size(log) - _TAIL_BYTES))
        return "\n".join(source.read().decode(errors="replace").splitlines()[-_TAIL_LINES:])


def trim(log: Path) -> None:
    """Move a full log's end to `<part>.log.1`. Parts append, so they carry on in the emptied file."""
    if size(log) > LARGEST_LOG:
        with log.open("rb") as source, Path(f"{log}.1").open("wb") as older:
            source.seek(-LARGEST_LOG, os.SEEK_END)
            shutil.copyfileobj(source, older)
            os.truncate(log, 0)
