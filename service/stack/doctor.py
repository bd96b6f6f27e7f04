"""Whether this machine has what Wayline needs."""

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from wayline.service.core.errors import Broken, WaylineError
from wayline.service.host import server_urls, settings
from wayline.service.host.browser_path import find_browser
from wayline.service.stack import chromium, control, postgres, valkey

_CONNECT_SECONDS = 5


@dataclass(frozen=True)
class Check:
    name: str
    status: Literal["ok", "warning", "failed"]
    detail: str
    fixable: bool = False


def examine(home: Path, *, fix: bool, report: Callable[[str], None]) -> Iterator[Check]:
    """Checks each need in turn. `fix` installs what is missing, unless a setting names a browser or a server."""

    def check(name: str, look: Callable[[], str], setting: str, install: Callable[[], None]) -> Check:
        fixable = not settings.get(setting)
        found = _check(name, look, fixable=fixable)
        return _check(name, install, look) if fix and found.fixable else found

    browser = check("browser", _browser, "BROWSER", lambda: chromium.install(report))
    yield browser
    if browser.status == "ok":
        yield _sandbox(Path(browser.detail))
    yield check("postgres", lambda: _postgres(home), "DATABASE_URL", lambda: postgres.install(home, report))
    yield check("valkey", _valkey, "REDIS_URL", lambda: valkey.install(report))
    yield _check("home", lambda: _home(home))


def _check(name: str, *steps: Callable[[], str | None], fixable: bool = False) -> Check:
    try:
        *_, detail = [step() for step in steps]
    except (WaylineError, OSError) as error:
        return Check(name, "failed", str(error).strip(), fixable)
    except ModuleNotFoundError as error:
        return Check(name, "warning", f"only a service's host needs this, and Wayline's [server] extra ({error})")
    return Check(name, "ok", detail or "")


def _browser() -> str:
    if not (browser := find_browser()):
        raise Broken("there is no Chromium here")
    chromium.try_browser(browser, sandbox=False)
    return str(browser)


def _sandbox(browser: Path) -> Check:
    if os.geteuid() == 0:
        return Check("sandbox", "warning", "Chromium's own sandbox is off, as it must be for root")
    try:
        chromium.try_browser(browser, sandbox=True)
    except Broken:
        return Check("sandbox", "warning", "Chromium's own sandbox is off: this system allows it no user namespace")
    return Check("sandbox", "ok", "Chromium's own sandbox is on")


def _postgres(home: Path) -> str:
    if not (url := server_urls.database()):
        return str(postgres.require(home) / "postgres")
    import psycopg

    try:
        with psycopg.connect(url, connect_timeout=_CONNECT_SECONDS) as connection:
            return f"version {connection.info.server_version // 10_000} answers at WAYLINE_DATABASE_URL"
    except psycopg.Error as error:
        raise Broken(f"WAYLINE_DATABASE_URL: {error}") from None


def _valkey() -> str:
    if not (url := server_urls.redis()):
        return str(valkey.require())
    import redis

    try:
        with redis.Redis.from_url(url, socket_timeout=_CONNECT_SECONDS) as client:
            client.ping()
    except (redis.RedisError, ValueError) as error:
        raise Broken(f"WAYLINE_REDIS_URL: {error}") from None
    return "answers at WAYLINE_REDIS_URL"


def _home(home: Path) -> str:
    nearest = next(folder for folder in (home, *home.parents) if os.path.lexists(folder))
    if not nearest.is_dir() or not os.access(nearest, os.W_OK | os.X_OK):
        raise Broken(f"{nearest} is not a folder that you can write in; choose another WAYLINE_HOME")
    stack = control.find(home)
    return f"{home}, running at {stack.url}" if stack else str(home)
