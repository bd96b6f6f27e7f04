"""Encrypted objects in a folder or an S3 bucket."""

import asyncio
import logging
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from datetime import timedelta
from typing import TYPE_CHECKING

from obstore.exceptions import BaseError
from obstore.store import LocalStore, S3Store, from_url

from wayline.service.core.errors import Broken, NotFound
from wayline.service.host import settings
from wayline.service.host.deadline import deadline_seconds
from wayline.service.storage import keys
from wayline.service.storage.stall import Stall

if TYPE_CHECKING:
    from obstore.store import ObjectStore, RetryConfig

_SLOWEST_BYTES_PER_SECOND = 250_000
_CHECK_NAME = "write-check"
_CHECK_BYTES = 8192


class EvidenceStore:
    """Keeps evidence files, encrypted.

    A project's data key is given as the database holds it: wrapped by the master key.
    """

    def __init__(self, location: str, master_key: bytes) -> None:
        self._location = location
        self._master_key = master_key
        self.stall = Stall()
        self._deadline = deadline_seconds()
        self._objects: ObjectStore | None = None

    @classmethod
    def from_settings(cls) -> "EvidenceStore":
        return cls(configured_location(), keys.master_key())

    def new_data_key(self) -> bytes:
        return keys.seal(self._master_key, keys.new_key(), "data key")

    def seal(self, data_key: bytes, name: str, content: bytes) -> bytes:
        return keys.seal(self._unwrap(data_key), content, name)

    def unseal(self, data_key: bytes, name: str, sealed: bytes) -> bytes:
        return keys.unseal(self._unwrap(data_key), sealed, name)

    async def put(self, name: str, sealed: bytes) -> None:
        async with self._in_time(len(sealed)) as objects:
            await objects.put_async(name, sealed)

    async def get(self, data_key: bytes, name: str) -> bytes:
        async with self._in_time() as objects:
            try:
                found = await objects.get_async(name)
            except FileNotFoundError:
                raise NotFound("that evidence is no longer in the store") from None
        async with self._in_time(found.meta["size"]):
            sealed = await found.bytes_async()
        return self.unseal(data_key, name, bytes(sealed))

    async def delete(self, names: Sequence[str]) -> None:
        """Deletes objects from the store.

        Their rows are gone already, so a store that is down only keeps what nobody can read.
        """
        try:
            for name in names:
                async with self._in_time() as objects:
                    await _delete(objects, name)
        except Broken as error:
            logging.getLogger(__name__).warning("deleted evidence stays behind, as %s", error)

    async def check(self) -> None:
        """Raises `Broken` unless an object can be written and deleted."""
        async with self._in_time() as objects:
            await objects.put_async(_CHECK_NAME, bytes(_CHECK_BYTES))
            await _delete(objects, _CHECK_NAME)

    @asynccontextmanager
    async def _in_time(self, size: int = 0) -> AsyncIterator["ObjectStore"]:
        """The objects, for one call that moves `size` bytes. Whatever fails or hangs in it is `Broken`."""
        seconds = self._deadline + size // _SLOWEST_BYTES_PER_SECOND
        try:
            async with asyncio.timeout(seconds):
                if self._objects is None:
                    self._objects = await asyncio.to_thread(
                        open_objects, self._location
                    )  # A network folder can hang too.
                yield self._objects
        except TimeoutError:
            raise Broken(f"the evidence store cannot be used: it has not answered for {seconds} s") from None
        except (BaseError, OSError) as error:
            raise Broken(f"the evidence store cannot be used: {str(error).splitlines()[0]}") from None

    def _unwrap(self, data_key: bytes) -> bytes:
        return keys.unseal(self._master_key, data_key, "data key")


def configured_location() -> str:
    return settings.get("EVIDENCE_URL") or str(settings.home() / "evidence")


def open_objects(location: str) -> "ObjectStore":
    if "://" not in location:
        return LocalStore(location, mkdir=True)
    if location.startswith("file://"):
        return LocalStore.from_url(location, mkdir=True)
    retries: RetryConfig = {"max_retries": 2, "retry_timeout": timedelta(seconds=10)}
    if location.startswith(("s3://", "s3a://")):
        # Even one object would go through `DeleteObjects`, which some makers' servers lack.
        return S3Store.from_url(location, retry_config=retries, disable_bulk_delete=True)
    return from_url(location, retry_config=retries)


async def _delete(objects: "ObjectStore", name: str) -> None:
    with suppress(FileNotFoundError):
        await objects.delete_async(name)
