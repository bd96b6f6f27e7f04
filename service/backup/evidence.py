"""Evidence, out of its store and into one again. It stays encrypted on the way."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from obstore.exceptions import BaseError

from wayline.service.backup.connection import Connection
from wayline.service.backup.folder import EVIDENCE, Draft, checksum
from wayline.service.backup.tables import columns_of
from wayline.service.core.errors import Broken, Refused

if TYPE_CHECKING:
    from obstore.store import ObjectStore

T = TypeVar("T")
_AT_ONCE = 4
_BATCH = 200
_CHUNK_BYTES = 1024 * 1024


def names_in(db: Connection) -> Iterator[str]:
    """The name of each object that the database expects in the store."""
    with db.cursor("evidence") as cursor:
        for project_id, evidence_id in cursor.execute(f"SELECT project_id, id FROM evidence WHERE {_in_store(db)}"):
            yield f"{project_id}/{evidence_id}"


def id_of(name: str) -> str:
    return name.rpartition("/")[2]


def count(db: Connection, ids: list[str] | None = None) -> int:
    """How many objects the database expects in the store, of all or of those ids."""
    wanted = "%(ids)s::uuid[] IS NULL OR id = ANY(%(ids)s::uuid[])"
    [(found,)] = db.execute(f"SELECT count(*) FROM evidence WHERE {_in_store(db)} AND ({wanted})", {"ids": ids})
    return int(found)


def _in_store(db: Connection) -> str:
    """Leaves out evidence that is still held in its row, which goes with the table. The first release held none."""
    return "held IS NULL" if "held" in columns_of(db, "evidence") else "true"


def fetch(objects: "ObjectStore", draft: Draft, name: str) -> bool:
    """Copies an object into the draft unless it is there already, and says whether the draft has it."""
    if (draft.path / EVIDENCE / name).exists():
        return True
    with _reaching_the_store():
        try:
            found = objects.get(name)
        except FileNotFoundError:
            return False
        with draft.create(EVIDENCE + name) as file:
            for chunk in found.stream(_CHUNK_BYTES):
                file.write(chunk)
    return True


def put_back(objects: "ObjectStore", folder: Path, name: str) -> None:
    """Copies an object of a backup into the store, which may have outlived the database and hold it still."""
    file = folder / EVIDENCE / name
    with _reaching_the_store():
        try:
            found = objects.get(name)
        except FileNotFoundError:
            objects.put(name, file, max_concurrency=2)
            return
        digest = hashlib.sha256()
        for chunk in found.stream(_CHUNK_BYTES):
            digest.update(chunk)
    if digest.hexdigest() != checksum(file):
        raise Refused(f"the evidence store holds another {name} than the backup; remove it, or use an empty store")


def for_each(names: Iterable[str], work: Callable[[str], T]) -> Iterator[tuple[str, T]]:
    """Each name with what `work` gives for it. A few are worked on at once, and only a batch is in memory."""
    rest = iter(names)
    pool = ThreadPoolExecutor(_AT_ONCE)
    try:
        while batch := list(islice(rest, _BATCH)):
            yield from zip(batch, pool.map(work, batch), strict=True)
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _reaching_the_store() -> Iterator[None]:
    try:
        yield
    except BaseError as error:
        raise Broken(f"the evidence store cannot be used: {str(error).splitlines()[0]}") from None
