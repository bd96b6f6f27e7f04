"""The embedded PostgreSQL."""

import os
import re
import shutil
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO

from wayline.service.core.errors import Broken
from wayline.service.stack import logs
from wayline.service.stack.conda_forge import Package
from wayline.service.stack.folders import servers_folder, sockets_folder
from wayline.service.stack.parts import Part

OLDEST_MAJOR = 14
_INSTALLED_MAJOR = 17
_USUAL_PLACES = ("usr/lib/postgresql/*/bin", "usr/pgsql-*/bin", "opt/homebrew/opt/postgresql*/bin")
_LOCALE = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"
_SETTINGS = {
    "listen_addresses": "",
    "port": "5432",
    "unix_socket_directories": ".",
    "unix_socket_permissions": "0700",
    "shared_buffers": "32MB",
    "maintenance_work_mem": "32MB",
    "max_wal_size": "256MB",
    "max_parallel_workers_per_gather": "0",
    "max_logical_replication_workers": "0",
    "jit": "off",
    "timezone": "UTC",
    "log_checkpoints": "off",
}
_THROWAWAY_SETTINGS = {"fsync": "off", "synchronous_commit": "off", "full_page_writes": "off"}


def data_major(home: Path) -> int | None:
    """The major version that wrote this home's data, and the only one that can read it."""
    file = home / "servers" / "postgres" / "PG_VERSION"
    return int(file.read_text()) if file.exists() else None


def find(home: Path) -> Path | None:
    """The folder of PostgreSQL programs that suit this home."""
    needed = data_major(home)
    for folder in _machine_folders():
        major = _major(folder)
        if major == needed or (needed is None and major >= OLDEST_MAJOR):
            return folder
    return _package(home).programs()


def require(home: Path) -> Path:
    if not (programs := find(home)):
        major = data_major(home)
        wanted = f"{major} here, which wrote the data in {home}" if major else f"{OLDEST_MAJOR} or later here"
        raise Broken(f"there is no PostgreSQL {wanted}")
    return programs


def install(home: Path, report: Callable[[str], None]) -> None:
    """Installs PostgreSQL, unless one that suits this home is there already."""
    if not find(home):
        _package(home).install(report)


def url(home: Path) -> str:
    return f"postgresql://wayline@/postgres?host={sockets_folder(home) / 'postgres'}&port=5432"


def part(home: Path, *, durable: bool = True) -> Part:
    """PostgreSQL as a part of the stack. Its data is created on first use."""
    programs = require(home)
    data = servers_folder(home) / "postgres"
    if not data.exists():
        _create(programs, data, logs.log_file(home, "postgres"), durable)
    settings = _SETTINGS if durable else _SETTINGS | _THROWAWAY_SETTINGS
    options = [f"--{name}={value}" for name, value in settings.items()]
    return Part(
        "postgres",
        lambda log: _launch(programs / "postgres", data, options, log),
        lambda: subprocess.run([programs / "pg_isready", "--quiet", "--dbname", url(home)]).returncode == 0,
        signal.SIGINT,  # SIGTERM would wait for every client to leave
    )


def _package(home: Path) -> Package:
    return Package("postgresql", data_major(home) or _INSTALLED_MAJOR)


def _machine_folders() -> Iterator[Path]:
    folders = [Path(found).resolve().parent] if (found := shutil.which("postgres")) else []
    for pattern in _USUAL_PLACES:
        folders += sorted(Path("/").glob(pattern), reverse=True)
    needed = ("postgres", "initdb", "pg_isready")
    return (folder for folder in folders if all((folder / name).exists() for name in needed))


def _major(programs: Path) -> int:
    version = subprocess.run([programs / "postgres", "--version"], capture_output=True, text=True).stdout
    return int(found[0]) if (found := re.search(r"\d+", version)) else 0


def _create(programs: Path, data: Path, log: Path, durable: bool) -> None:
    """Creates the database beside `data` and then renames it, so that an interrupted start leaves none half made."""
    fresh = data.with_suffix(".new")
    shutil.rmtree(fresh, ignore_errors=True)
    fresh.mkdir(mode=0o700)
    if os.geteuid() == 0:
        import pwd  # The doctor imports this module on Windows too.

        nobody = pwd.getpwnam("nobody")
        os.chown(fresh, nobody.pw_uid, nobody.pw_gid)
    options = ["--username=wayline", "--auth=trust", "--encoding=UTF8", f"--locale={_LOCALE}", "--no-instructions"]
    with log.open("ab") as output:
        status = _launch(programs / "initdb", fresh, options if durable else [*options, "--no-sync"], output).wait()
    if status != 0:
        raise Broken(f"postgres could not create its data. The end of {log}:\n{logs.last_lines(log)}")
    fresh.rename(data)


def _launch(program: Path, data: Path, options: list[str], log: IO[bytes]) -> subprocess.Popen[bytes]:
    """PostgreSQL refuses root, so root runs it as the data's owner.

    That user cannot enter the folders above the data, and is handed the open folder instead.
    """
    as_root = os.geteuid() == 0
    owner = data.stat()
    handle = os.open(data, os.O_RDONLY)
    try:
        return subprocess.Popen(
            [program, "-D", f"/proc/self/fd/{handle}" if as_root else data, *options],
            cwd="/",
            env={"PATH": os.defpath, "LC_ALL": _LOCALE},
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            start_new_session=True,
            pass_fds=[handle],
            user=owner.st_uid if as_root else None,
            group=owner.st_gid if as_root else None,
            extra_groups=[] if as_root else None,
        )
    finally:
        os.close(handle)
