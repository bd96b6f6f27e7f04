"""Whether this machine has what Wayline needs."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import psutil

from wayline.service.core.errors import Broken, WaylineError
from wayline.service.host import server_urls, settings
from wayline.service.host.browser_path import find_browser
from wayline.service.host.system import is_root
from wayline.service.stack import chromium, control, logs, postgres, valkey
from wayline.service.stack.caveat import Caveat


@dataclass(frozen=True)
class Check:
    name: str
    status: Literal["ok", "warning", "failed"]
    detail: str
    fixable: bool = False


def examine(
    home: Path, *, fix: bool, report: Callable[[str], None], ask_health: Callable[[str], str]
) -> Iterator[Check]:
    """Checks each need in turn. `fix` installs what is missing, unless a setting names a browser or a server.

    `ask_health` gives the text of `/healthz` at a service's URL.
    """

    def check(name: str, look: Callable[[], str], setting: str, install: Callable[[], None]) -> Check:
        fixable = not settings.get(setting) and not _is_running(home, name)
        found = _check(name, look, fixable=fixable)
        return _check(name, install, look) if fix and found.fixable else found

    browser = check("browser", _browser, "BROWSER", lambda: chromium.install(report))
    yield browser
    if browser.status == "ok":
        yield _sandbox(Path(browser.detail))
    if sys.platform != "win32":
        yield check("postgres", lambda: _postgres(home), "DATABASE_URL", lambda: postgres.install(home, report))
        yield check("valkey", lambda: _valkey(home), "REDIS_URL", lambda: valkey.install(report))
    yield _check("home", lambda: _home(home))
    if settings.get("EVIDENCE_URL") or (home / "evidence").exists():
        yield _check("evidence", _evidence)
    stack = _running_stack(home)
    if url := settings.get("URL") or (stack and stack.url):
        yield _check("service", lambda: _service(url, ask_health(url)))
    if stack:
        yield _check("stack", lambda: _parts(stack))


def _check(name: str, *steps: Callable[[], str | None], fixable: bool = False) -> Check:
    try:
        *_, detail = [step() for step in steps]
    except (WaylineError, OSError) as error:
        return Check(name, "failed", str(error).strip(), fixable)
    except Caveat as caveat:
        return Check(name, "warning", str(caveat))
    except ModuleNotFoundError as error:
        return Check(name, "warning", f"only a service's host needs this, and Wayline's [server] extra ({error})")
    return Check(name, "ok", detail or "")


def _browser() -> str:
    if not (browser := find_browser()):
        raise Broken("there is no Chromium here")
    chromium.try_browser(browser, sandbox=False)
    return str(browser)


def _sandbox(browser: Path) -> Check:
    if is_root():
        return Check("sandbox", "warning", "Chromium's own sandbox is off, as it must be for root")
    try:
        chromium.try_browser(browser, sandbox=True)
    except Broken:
        return Check("sandbox", "warning", "Chromium's own sandbox is off: this system allows it no user namespace")
    return Check("sandbox", "ok", "Chromium's own sandbox is on")


def _running_stack(home: Path) -> control.Stack | None:
    with suppress(WaylineError, OSError):  # The check of the home reports that.
        return control.find(home)
    return None


def _is_running(home: Path, part: str) -> bool:
    stack = _running_stack(home)
    return stack is not None and part in stack.state.children


def _postgres(home: Path) -> str:
    url = server_urls.database()
    if not url and not _is_running(home, "postgres"):
        return str(postgres.require(home) / "postgres")
    from wayline.service.stack.server_checks import check_postgres

    return check_postgres(url or postgres.url(home), "at WAYLINE_DATABASE_URL" if url else "in this home")


def _valkey(home: Path) -> str:
    url = server_urls.redis()
    if not url and not _is_running(home, "valkey"):
        return str(valkey.require())
    from wayline.service.stack.server_checks import check_redis

    return check_redis(url or valkey.url(home), "at WAYLINE_REDIS_URL" if url else "in this home")


def _evidence() -> str:
    from wayline.service.stack.server_checks import check_evidence

    return check_evidence()


def _service(url: str, health: str) -> str:
    verdict, *warnings = health.splitlines() or [""]
    if verdict != "ok":
        raise Broken(f"what answers at {url} is not a Wayline service")
    if warnings:
        raise Caveat("\n".join(warning.removeprefix("warning: ") for warning in warnings))
    return f"{url} can store results"


def _parts(stack: control.Stack) -> str:
    problems = []
    for name, child in stack.state.children.items():
        if not (process := child.find()):
            problems.append(f"{name} is not running; see {logs.log_file(stack.home, name)}")
        elif process.status() == psutil.STATUS_STOPPED:
            problems.append(f"{name} is suspended (process {child.pid}); resume it, or run `wayline down` and `up`")
    if problems:
        raise Broken("\n".join(problems))
    return f"{', '.join(stack.state.children)} are running"


def _home(home: Path) -> str:
    nearest = next(folder for folder in (home, *home.parents) if os.path.lexists(folder))
    if not nearest.is_dir() or not os.access(nearest, os.W_OK | os.X_OK):
        raise Broken(f"{nearest} is not a folder that you can write in; choose another WAYLINE_HOME")
    stack = control.find(home)
    return f"{home}, running at {stack.url}" if stack else str(home)
