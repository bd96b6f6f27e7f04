"""A backup on disk: its files, their checksums, and the manifest that vouches for both."""

import hashlib
import os
import re
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import BinaryIO

from pydantic import BaseModel, ValidationError

from wayline.service.core.errors import BadInput, Refused
from wayline.service.core.shape import Shape

FORMAT = 1
MANIFEST = "backup.json"
CHECKSUMS = "SHA256SUMS"
KEY = "master.key"
EVIDENCE = "evidence/"
_CHECKSUM_LINE = re.compile(r"([0-9a-f]{64})  ((?:[\w-]+/)*\w[\w.-]*)\n", re.ASCII)

Progress = Callable[[str, int, int], None]
"""Takes what is being done, how much of it is done, and how much there is."""


class Table(Shape):
    name: str
    columns: list[str]
    rows: int

    @property
    def file(self) -> str:
        return table_file(self.name)


class Manifest(Shape):
    format: int = FORMAT
    wayline_version: str
    revision: str
    """The last migration that the database had."""
    taken_at: datetime
    tables: list[Table]
    evidence_files: int
    missing_evidence_files: int
    has_key: bool

    @property
    def rows(self) -> int:
        return sum(table.rows for table in self.tables)

    @property
    def files(self) -> int:
        """How many files have a checksum, the manifest among them."""
        return len(self.tables) + self.evidence_files + self.has_key + 1


class _AnyManifest(BaseModel):
    format: int


def table_file(name: str) -> str:
    return f"database/{name}.tsv.gz"


class Draft:
    """A backup that is being written, in a hidden folder beside its place."""

    def __init__(self, path: Path) -> None:
        self.path = path
        (path / CHECKSUMS).touch(mode=0o600)

    @contextmanager
    def create(self, name: str) -> Iterator[BinaryIO]:
        """A new private file, which is on the disk when the block ends."""
        file = self.path / name
        for folder in reversed(Path(name).parents):
            (self.path / folder).mkdir(mode=0o700, exist_ok=True)
        file.touch(mode=0o600, exist_ok=False)
        with file.open("wb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream)

    def include(self, name: str) -> None:
        """Makes a file that was created a part of the backup."""
        with (self.path / CHECKSUMS).open("ab") as checksums:
            checksums.write(f"{checksum(self.path / name)}  {name}\n".encode())

    def add(self, name: str, text: str) -> None:
        with self.create(name) as stream:
            stream.write(text.encode())
        self.include(name)


@contextmanager
def drafting(place: Path) -> Iterator[Draft]:
    """Gives a draft, which takes the name `place` only once it is whole and on the disk."""
    require_new(place)
    place.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    path = Path(tempfile.mkdtemp(prefix=f".{place.name}.", suffix=".unfinished", dir=place.parent))
    try:
        yield Draft(path)
        for written in (path / CHECKSUMS, *path.glob("**/")):
            _flush(written)
        require_new(place)
        path.rename(place)
        _flush(place.parent)
    finally:
        shutil.rmtree(path, ignore_errors=True)


def require_new(place: Path) -> None:
    if os.path.lexists(place):
        raise Refused(f"{place} exists already; name a new folder for the backup")


def _flush(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def checksum(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def read_manifest(folder: Path) -> Manifest:
    if not (folder / MANIFEST).is_file():
        raise BadInput(
            f"{folder} is not a whole backup: it has no {MANIFEST}; name a folder that `wayline backup` made"
        )
    text = (folder / MANIFEST).read_bytes()
    try:
        if _AnyManifest.model_validate_json(text).format > FORMAT:
            raise too_new(folder)
        return Manifest.model_validate_json(text)
    except ValidationError:
        raise damaged(folder, MANIFEST, "cannot be read") from None


def verify(folder: Path, manifest: Manifest, progress: Progress) -> None:
    """Raises unless every file is there, as it was written."""
    checked = 0
    name = None
    for name, expected in _checksums(folder):
        if not (folder / name).is_file():
            raise damaged(folder, name, "is missing")
        if checksum(folder / name) != expected:
            raise damaged(folder, name, "has changed since it was written")
        checked += 1
        progress("Checking files", checked, manifest.files)
    if checked != manifest.files or name != MANIFEST:
        raise damaged(folder, CHECKSUMS, f"does not list the {manifest.files:,} files that were written")


def evidence_names(folder: Path) -> Iterator[str]:
    """The names of the backup's evidence in a store."""
    return (name.removeprefix(EVIDENCE) for name, _ in _checksums(folder) if name.startswith(EVIDENCE))


def _checksums(folder: Path) -> Iterator[tuple[str, str]]:
    if not (folder / CHECKSUMS).is_file():
        raise damaged(folder, CHECKSUMS, "is missing")
    with (folder / CHECKSUMS).open(encoding="latin-1") as lines:
        for number, line in enumerate(lines, 1):
            if not (found := _CHECKSUM_LINE.fullmatch(line)):
                raise damaged(folder, CHECKSUMS, f"cannot be read at line {number}")
            yield found[2], found[1]


def damaged(folder: Path, name: str, how: str) -> BadInput:
    return BadInput(f"the backup is damaged: {folder / name} {how}; use another copy or an earlier backup")


def too_new(folder: Path) -> Refused:
    return Refused(f"{folder} was written by a newer Wayline; upgrade this one to restore it")
