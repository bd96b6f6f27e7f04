"""Runs one replica of the service."""

import gc
import logging
import socket
from collections.abc import Callable

import uvicorn

from wayline.service.api.app import create_app
from wayline.service.core.errors import Broken
from wayline.service.db.database import OUT_OF_REACH, Database
from wayline.service.db.migrate import migrate
from wayline.service.domains.access.projects import bootstrap
from wayline.service.host import settings
from wayline.service.host.private_file import write_private
from wayline.service.storage.store import EvidenceStore


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise Broken(f"cannot listen on {host}:{port}: {error.strerror}; WAYLINE_PORT chooses another port") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


async def serve(listener: socket.socket, announce: Callable[[str], None]) -> None:
    """Runs the service. `announce` is given the admin token once the database is ready."""
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    database = Database.from_settings()
    try:
        await migrate(database)
        announce(await _keep_a_token(database))
        app = create_app(database, EvidenceStore.from_settings())
        config = uvicorn.Config(
            app, log_config=None, access_log=False, timeout_graceful_shutdown=3, timeout_keep_alive=75
        )
        gc.freeze()
        await uvicorn.Server(config).serve([listener])
    finally:
        await database.close()


async def _keep_a_token(database: Database) -> str:
    """The admin token of the service's host.

    Whoever can read the service's home can read its database too, so the admin token lives there.
    """
    file = settings.home() / "token"
    known = file.read_text().strip() if file.exists() else None
    try:
        async with database.transaction() as db:
            secret = await bootstrap(db, known)
    except OUT_OF_REACH as error:
        raise Broken(f"cannot use PostgreSQL at WAYLINE_DATABASE_URL: {error.__cause__ or error}") from None
    if secret != known:
        write_private(file, f"{secret}\n")
    return secret
