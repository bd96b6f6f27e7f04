"""Trying a Chromium, and installing one by whichever way this machine and user allow."""

import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.sax.saxutils import escape

from wayline.service.core.errors import Broken
from wayline.service.host.browser_path import HEADLESS_SHELL, browser_folder, installed_browser
from wayline.service.host.system import is_root
from wayline.service.stack.locks import locked

_PACKAGES = (HEADLESS_SHELL, "fonts-liberation")
_INSTALL_SECONDS = 600


def try_browser(browser: Path, *, sandbox: bool) -> None:
    """Raises `Broken` unless the browser can run a page's script."""
    page = "data:text/html,<script>document.write('way'+'line')</script>"
    with TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        options = ["--headless", f"--user-data-dir={profile}", "--disable-background-networking", "--dump-dom"]
        if "wayline" not in _run([browser, *options, *([] if sandbox else ["--no-sandbox"]), page], seconds=60):
            raise Broken(f"{browser} ran, but did not show a page")


def install(report: Callable[[str], None]) -> None:
    failures = []
    with locked(browser_folder().with_suffix(".lock")):
        for source, fetch in _sources().items():
            report(f"Installing Chromium from {source}…")
            try:
                try_browser(fetch(), sandbox=False)
                return
            except Broken as failure:
                failures.append(f"From {source}: {failure}")
                shutil.rmtree(browser_folder(), ignore_errors=True)
    raise Broken("\n".join(["cannot install Chromium; install it yourself, or set WAYLINE_BROWSER.", *failures]))


def _sources() -> dict[str, Callable[[], Path]]:
    playwright = {"Playwright's download": _download}
    if not shutil.which("apt-get"):
        return {**playwright}
    if is_root():
        return {"the system's packages": _install_package, **playwright}
    return {**playwright, "the system's packages, unpacked into the cache": _unpack_packages}


def _install_package() -> Path:
    apt: list[str] = ["apt-get", "--quiet", "--yes", "-o", "DPkg::Lock::Timeout=120"]
    _run([*apt, "update"], check=False)  # one dead source among many need not stop the install
    _run([*apt, "install", "--no-install-recommends", *_PACKAGES], {"DEBIAN_FRONTEND": "noninteractive"})
    return Path("/usr/bin", HEADLESS_SHELL)


def _download() -> Path:
    folder = _fresh_folder()
    libraries = ["--with-deps"] if is_root() and shutil.which("apt-get") else []
    command = [sys.executable, "-m", "playwright", "install", "--only-shell", *libraries, "chromium"]
    _run(command, {"PLAYWRIGHT_BROWSERS_PATH": str(folder)})
    if sys.platform == "win32":
        # Playwright cannot start a script there, so the program itself gets a known place.
        program = _find_program(folder, f"*/*/{installed_browser().name}")
        program.parent.rename(installed_browser().parent)
        return installed_browser()
    return _write_launcher(folder, "*/*/*headless[-_]shell", {})


def _unpack_packages() -> Path:
    """Unpacks the package and what it needs into the cache. apt gets folders of its own, so it needs no root."""
    folder = _fresh_folder()
    with TemporaryDirectory(dir=folder) as scratch:
        for name in ("lists", "archives"):
            Path(scratch, name, "partial").mkdir(parents=True)
        places = [f"Dir::State::Lists={scratch}/lists", f"Dir::Cache={scratch}", "Debug::NoLocking=true"]
        apt = ["apt-get", "--quiet", "--yes", *(f"--option={place}" for place in places)]
        _run([*apt, "update"], check=False)
        _run([*apt, "install", "--download-only", "--reinstall", "--no-install-recommends", *_PACKAGES])
        for package in Path(scratch, "archives").glob("*.deb"):
            if not package.name.startswith("libc6_"):  # the C library must match the system's loader
                _run(["dpkg-deb", "--extract", package, folder])
    libraries = [found for below in ("", "/pulseaudio") for found in folder.glob(f"**/lib/*-linux-gnu*{below}")]
    environment = {"LD_LIBRARY_PATH": ":".join(map(str, libraries)), "FONTCONFIG_FILE": str(_write_font_list(folder))}
    return _write_launcher(folder, f"usr/lib/chromium/{HEADLESS_SHELL}", environment)


def _write_font_list(folder: Path) -> Path:
    file = folder / "fonts.conf"
    file.write_text(
        '<fontconfig><include ignore_missing="yes">/etc/fonts/fonts.conf</include>'
        f"<dir>{escape(str(folder))}/usr/share/fonts</dir><cachedir>{escape(str(folder))}/font-cache</cachedir>"
        "</fontconfig>",
        "utf-8",
    )
    return file


def _fresh_folder() -> Path:
    shutil.rmtree(browser_folder(), ignore_errors=True)
    folder = browser_folder() / "files"
    folder.mkdir(parents=True)
    return folder


def _find_program(folder: Path, pattern: str) -> Path:
    if not (browser := next(folder.glob(pattern), None)):
        raise Broken("the download holds no headless shell")
    return browser


def _write_launcher(folder: Path, pattern: str, environment: Mapping[str, str]) -> Path:
    browser = _find_program(folder, pattern)
    exports = "".join(f"export {name}={shlex.quote(value)}\n" for name, value in environment.items())
    launcher = installed_browser()
    launcher.write_text(f'#!/bin/sh\n{exports}exec {shlex.quote(str(browser))} "$@"\n', "utf-8")
    launcher.chmod(0o755)
    return launcher


def _run(
    command: Sequence[str | Path],
    environment: Mapping[str, str] | None = None,
    *,
    seconds: int = _INSTALL_SECONDS,
    check: bool = True,
) -> str:
    try:
        done = subprocess.run(
            command,
            env={**os.environ, **(environment or {})},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            timeout=seconds,
        )
    except subprocess.TimeoutExpired:
        raise Broken(f"{command[0]} did not finish in {seconds} s") from None
    except OSError as error:
        raise Broken(f"{command[0]}: {error.strerror}") from None
    if check and done.returncode != 0:
        said = [line for line in done.stdout.splitlines() if not line.lstrip().startswith("at ")]
        raise Broken("\n".join([f"{command[0]} ended with status {done.returncode}", *said[-5:]]))
    return done.stdout
