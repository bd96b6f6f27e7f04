"""Takes a backup while Wayline runs.

An object is stored before its row and deleted after it, so a snapshot of the database names only evidence that was in
the store at that moment. Most evidence is copied before the snapshot, which leaves pruning little time to take any.
"""

import base64
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING

from wayline.service.backup import evidence, sealed, tables
from wayline.service.backup.connection import Connection, driver, transaction
from wayline.service.backup.folder import EVIDENCE, KEY, MANIFEST, Draft, Manifest, Progress, drafting
from wayline.service.core.errors import NotFound, Refused
from wayline.service.storage import keys, store

if TYPE_CHECKING:
    from obstore.store import ObjectStore


def take(url: str, place: Path, progress: Progress, *, with_key: bool, allow_missing: bool) -> Manifest:
    with drafting(place) as draft:
        with transaction(url) as connection:
            db = driver(connection)
            _revision(db)
            if with_key:
                _proven_key(db)
            objects = store.open_objects(store.configured_location())
            _copy_ahead(db, objects, draft, progress)

        with transaction(url, snapshot=True) as connection:
            db = driver(connection)
            names = tables.present(db)
            tables.hold(db, names)
            revision = _revision(db)
            _require_unmigrated(url, revision)
            [(taken_at,)] = db.execute("SELECT now()")
            absent = _include_evidence(db, objects, draft, progress)
            lost = _count_lost(url, absent, allow_missing)
            dumped = []
            for name in names:
                dumped.append(tables.dump(db, name, draft, without=absent if name == "evidence" else ()))
                progress("Copying tables", len(dumped), len(names))
            key = _proven_key(db) if with_key else None
            manifest = Manifest(
                wayline_version=version("wayline"),
                revision=revision,
                taken_at=taken_at,
                tables=dumped,
                evidence_files=evidence.count(db) - len(absent),
                missing_evidence_files=lost,
                has_key=key is not None,
            )
        if key:
            draft.add(KEY, base64.b64encode(key).decode() + "\n")
        draft.add(MANIFEST, manifest.model_dump_json(indent=1))
    return manifest


def _revision(db: Connection) -> str:
    revision = tables.revision(db)
    if not (revision and tables.present(db)):
        raise NotFound("the database holds nothing of Wayline's; set WAYLINE_DATABASE_URL as the service has it")
    if not tables.is_known(revision):
        raise Refused("the database was written by a newer Wayline; back it up with that one")
    return revision


def _require_unmigrated(url: str, revision: str) -> None:
    """A migration that commits between a snapshot and its locks can make a table look empty in that snapshot."""
    with transaction(url) as connection:
        if tables.revision(driver(connection)) != revision:
            raise Refused("the database was migrated during the backup; take it again")


def _proven_key(db: Connection) -> bytes | None:
    """The master key. An installation that has encrypted nothing yet may have none."""
    key = keys.existing_master_key()
    if unopened := sealed.first_unopened(db, key):
        raise Refused(
            f"there is no master key here that opens {unopened}; "
            "set WAYLINE_MASTER_KEY or WAYLINE_HOME as the service has it, or use --without-key"
        )
    return key


def _copy_ahead(db: Connection, objects: "ObjectStore", draft: Draft, progress: Progress) -> None:
    total = evidence.count(db)
    copies = evidence.for_each(evidence.names_in(db), partial(evidence.fetch, objects, draft))
    for done, _ in enumerate(copies, 1):
        progress("Copying evidence", done, max(done, total))


def _include_evidence(db: Connection, objects: "ObjectStore", draft: Draft, progress: Progress) -> list[str]:
    """Includes the evidence that the snapshot names, and gives the ids of that which the store does not have."""
    total = evidence.count(db)
    fetch = partial(evidence.fetch, objects, draft)
    absent = [name for name, is_there in evidence.for_each(evidence.names_in(db), fetch) if not is_there]
    left_out = set(absent)
    for done, name in enumerate(evidence.names_in(db), 1):
        if name not in left_out:
            draft.include(EVIDENCE + name)
        progress("Summing evidence", done, total)
    return [evidence.id_of(name) for name in absent]


def _count_lost(url: str, absent: list[str], allowed: bool) -> int:
    """How much of the absent evidence the database still knows. The rest was pruned after the snapshot."""
    with transaction(url) as connection:
        lost = evidence.count(driver(connection), absent)
    if lost and not allowed:
        raise Refused(
            f"the evidence store lacks {lost:,} of the files that the database names; set WAYLINE_EVIDENCE_URL or "
            "WAYLINE_HOME as the service has it, or use --allow-missing-evidence if they are lost"
        )
    return lost
