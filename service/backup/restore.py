"""Restores a backup. The database commits last, so it is never there without its evidence and its key."""

from functools import partial
from pathlib import Path

from wayline.service.backup import evidence, sealed, tables
from wayline.service.backup.connection import driver, transaction
from wayline.service.backup.folder import KEY, Manifest, Progress, evidence_names, read_manifest, too_new, verify
from wayline.service.core.errors import Refused
from wayline.service.storage import keys, store


def check(folder: Path, progress: Progress) -> Manifest:
    """Raises unless the backup is whole, and this Wayline can restore it."""
    manifest = read_manifest(folder)
    verify(folder, manifest, progress)
    if not tables.is_known(manifest.revision):
        raise too_new(folder)
    return manifest


def restore(url: str, folder: Path, manifest: Manifest, progress: Progress, *, with_key: bool) -> None:
    """Restores a backup that was checked."""
    with transaction(url) as connection:
        db = driver(connection)
        tables.lock_migrations(db)
        if tables.present(db) or tables.revision(db):
            raise Refused(
                "the database holds data already, which a restore never overwrites; "
                "use a new WAYLINE_HOME, or an empty database in WAYLINE_DATABASE_URL"
            )
        key = _key_for(folder, manifest) if with_key else None
        tables.upgrade(connection, manifest.revision)
        with tables.in_any_order(db, tables.present(db)):
            for done, table in enumerate(manifest.tables, 1):
                tables.load(db, table, folder)
                progress("Loading tables", done, len(manifest.tables))
        tables.upgrade(connection, "heads")
        if with_key and (unopened := sealed.first_unopened(db, key)):
            raise Refused(
                f"the backup has no master key, and there is none here that opens {unopened}; "
                "set WAYLINE_MASTER_KEY, or use --without-key if it is lost"
            )

        put_back = partial(evidence.put_back, store.open_objects(store.configured_location()), folder)
        for done, _ in enumerate(evidence.for_each(evidence_names(folder), put_back), 1):
            progress("Copying evidence", done, manifest.evidence_files)
        if key and not keys.existing_master_key():
            keys.keep_master_key(key)


def _key_for(folder: Path, manifest: Manifest) -> bytes | None:
    """The master key that the restored installation will have."""
    own = keys.existing_master_key()
    if not manifest.has_key:
        return own
    saved = keys.read_key((folder / KEY).read_text(), str(folder / KEY))
    if own not in {None, saved}:
        raise Refused(
            f"the master key in WAYLINE_MASTER_KEY or {keys.key_file()} is not the backup's; "
            f"put the one from {folder / KEY} in its place"
        )
    return saved
