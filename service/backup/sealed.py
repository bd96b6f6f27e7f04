"""What the database holds under the master key, which tells whether a key is the right one."""

from collections.abc import Iterator

from wayline.service.backup import tables
from wayline.service.backup.connection import Connection
from wayline.service.core.errors import Broken
from wayline.service.storage import keys


def first_unopened(db: Connection, key: bytes | None) -> str | None:
    """Names something in the database that the key does not open."""
    for description, sealed, name in _sealed(db):
        if key is None:
            return description
        try:
            keys.unseal(key, sealed, name)
        except Broken:
            return description
    return None


def _sealed(db: Connection) -> Iterator[tuple[str, bytes, str]]:
    for project, data_key in db.execute("SELECT name, data_key FROM projects WHERE data_key IS NOT NULL"):
        yield f"the evidence of the project {project}", data_key, "data key"
    if "channels" in tables.present(db):
        for channel_id, channel, sealed in db.execute("SELECT id, name, sealed FROM channels"):
            yield f"the address of the channel {channel}", sealed, f"channel {channel_id}"
