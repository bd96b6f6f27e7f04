"""Choosing ports on loopback."""

import os
import socket

from wayline.service.core.errors import Broken
from wayline.service.host import settings


def free_port(preferred: int = 0) -> int:
    try:
        return _try(preferred)
    except OSError:
        return _try(0)


def service_port() -> int:
    """`WAYLINE_PORT`, where 0 means any; unset, it is the default port if that is free."""
    port = settings.port()
    try:
        return _try(port) if settings.get("PORT") else free_port(port)
    except OSError as error:
        cause = os.strerror(error.errno or 0).lower()
        raise Broken(f"cannot listen on port {port}: {cause}; set WAYLINE_PORT to another, or to 0 for any") from None


def _try(port: int) -> int:
    with socket.create_server(("127.0.0.1", port)) as listener:
        return int(listener.getsockname()[1])
