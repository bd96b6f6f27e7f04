"""The embedded Valkey, or Redis. It only wakes workers, so it saves nothing."""

import shutil
import socket
from collections.abc import Callable
from pathlib import Path

from wayline.service.core.errors import Broken
from wayline.service.stack.conda_forge import Package
from wayline.service.stack.folders import servers_folder, sockets_folder
from wayline.service.stack.parts import Part, program

_PACKAGE = Package("valkey-server", 9)
_SOCKET = "valkey.sock"


def find() -> Path | None:
    if found := shutil.which("valkey-server") or shutil.which("redis-server"):
        return Path(found)
    programs = _PACKAGE.programs()
    return programs / "valkey-server" if programs else None


def require() -> Path:
    if not (server := find()):
        raise Broken("there is no Valkey or Redis here")
    return server


def install(report: Callable[[str], None]) -> None:
    """Installs Valkey, unless there is a Valkey or Redis already."""
    if not find():
        _PACKAGE.install(report)


def url(home: Path) -> str:
    return f"unix://{sockets_folder(home) / _SOCKET}"


def part(home: Path) -> Part:
    options = ["--port", "0", "--unixsocket", _SOCKET, "--unixsocketperm", "600", "--save", "", "--appendonly", "no"]
    launch = program([require(), *options], servers_folder(home), {"LC_ALL": "C"})
    return Part("valkey", launch, lambda: _answers(sockets_folder(home) / _SOCKET))


def _answers(path: Path) -> bool:
    with socket.socket(socket.AF_UNIX) as connection:
        return connection.connect_ex(str(path)) == 0
