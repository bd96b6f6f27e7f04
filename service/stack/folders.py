"""The private folder that holds the embedded servers' data and sockets."""

import hashlib
import os
import re
import stat
from contextlib import suppress
from pathlib import Path

from wayline.service.core.errors import Broken

# A socket's whole path has about 100 bytes, and clients disagree on how a URL quotes one.
_FIT_FOR_SOCKETS = re.compile(r"[A-Za-z0-9_./-]{1,75}")


def servers_folder(home: Path) -> Path:
    """The servers' folder. Only its owner can enter, which keeps other users from the sockets."""
    folder = home / "servers"
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    folder.mkdir(mode=0o700, exist_ok=True)
    folder.chmod(0o700)
    return folder


def sockets_folder(home: Path) -> Path:
    """The servers' folder by a path that can lead to a socket: its own, or a short link."""
    folder = servers_folder(home)
    if _FIT_FOR_SOCKETS.fullmatch(str(folder)):
        return folder
    link = _link(home)
    link.parent.mkdir(mode=0o700, exist_ok=True)
    found = link.parent.lstat()
    if found.st_uid != os.geteuid() or found.st_mode != stat.S_IFDIR | 0o700:
        raise Broken(f"{link.parent} is not a private folder of yours; remove it, or use a shorter WAYLINE_HOME")
    with suppress(FileExistsError):
        link.symlink_to(folder)
    return link


def remove_sockets_link(home: Path) -> None:
    with suppress(OSError):
        _link(home).unlink()


def _link(home: Path) -> Path:
    return Path(f"/tmp/wayline-{os.geteuid()}", hashlib.sha256(bytes(home)).hexdigest()[:16])
