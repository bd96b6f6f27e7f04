"""Encrypted objects in a folder or an S3 bucket."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta
from functools import cached_property
from typing import TYPE_CHECKING

from obstore.exceptions import BaseError
from obstore.store import LocalStore, from_url

from wayline.service.core.errors import Broken, NotFound
from wayline.service.host import settings
from wayline.service.storage import keys

if TYPE_CHECKING:
    from obstore.store import ObjectStore


class EvidenceStore:
    """Keeps evidence files, encrypted.

    Each call takes a project's data key as the database holds it: wrapped by the master key.
    """

    def __init__(self, location: str, master_key: bytes) -> None:
        self._location = location
        self._master_key = master_key

    @classmethod
    def from_settings(cls) -> "EvidenceStore":
        return cls(settings.get("EVIDENCE_URL") or str(settings.home() / "evidence"), keys.master_key())

    @cached_property
    def _objects(self) -> "ObjectStore":
        if "://" not in self._location:
            return LocalStore(self._location, mkdir=True)
        if self._location.startswith("file://"):
            return LocalStore.from_url(self._location, mkdir=True)
        return from_url(self._location, retry_config={"max_retries": 2, "retry_timeout": timedelta(seconds=10)})

    def new_data_key(self) -> bytes:
        return keys.seal(self._master_key, keys.new_key(), "data key")

    async def put(self, data_key: bytes, name: str, content: bytes) -> None:
        try:
            await self._objects.put_async(name, keys.seal(self._unwrap(data_key), content, name))
        except (BaseError, OSError) as error:
            raise _unusable(error) from None

    async def get(self, data_key: bytes, name: str) -> bytes:
        try:
            sealed = await (await self._objects.get_async(name)).bytes_async()
        except FileNotFoundError:
            raise NotFound("that evidence is no longer in the store") from None
        except (BaseError, OSError) as error:
            raise _unusable(error) from None
        return keys.unseal(self._unwrap(data_key), bytes(sealed), name)

    async def delete(self, names: Sequence[str]) -> None:
        """Deletes objects from the store.

        Their rows are gone already, so a store that is down only keeps what nobody can read.
        """
        try:
            for name in names:
                with suppress(FileNotFoundError):
                    await self._objects.delete_async(name)
        except (BaseError, OSError) as error:
            logging.getLogger(__name__).warning("deleted evidence stays behind, as %s", _unusable(error))

    def _unwrap(self, data_key: bytes) -> bytes:
        return keys.unseal(self._master_key, data_key, "data key")


def _unusable(error: Exception) -> Broken:
    return Broken(f"the evidence store cannot be used: {str(error).splitlines()[0]}")
