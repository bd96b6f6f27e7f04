"""Which Chromium to run."""

import os
import shutil
import sys
from pathlib import Path

from wayline.service.core.errors import BadInput
from wayline.service.host import settings
from wayline.service.host.settings import cache_folder

HEADLESS_SHELL = "chromium-headless-shell"
_FULL_BROWSERS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
)
_ON_MACOS = ("Google Chrome", "Chromium", "Microsoft Edge")
_ON_WINDOWS = (
    "Google/Chrome/Application/chrome.exe",
    "Chromium/Application/chrome.exe",
    "Microsoft/Edge/Application/msedge.exe",
)


def browser_folder() -> Path:
    return cache_folder() / "browser"


def installed_browser() -> Path:
    """Where `wayline doctor --fix` puts a headless shell that is not a system package."""
    name = "files/shell/chrome-headless-shell.exe" if sys.platform == "win32" else HEADLESS_SHELL
    return browser_folder() / name


def find_browser(headed: bool = False) -> Path | None:
    """`WAYLINE_BROWSER`, or else the cheapest Chromium here that can do the job."""
    if chosen := settings.get("BROWSER"):
        if found := shutil.which(Path(chosen).expanduser()):
            return Path(found).absolute()
        raise BadInput(f"WAYLINE_BROWSER is {chosen!r}, which is not a program; name a Chromium or unset it")
    shells = () if headed else (HEADLESS_SHELL, str(installed_browser()))
    names = (*shells, *_FULL_BROWSERS, *_applications())
    return next((Path(found) for name in names if (found := shutil.which(name))), None)


def _applications() -> list[str]:
    """Where the installers of Windows and macOS put a browser. They do not add it to PATH."""
    if sys.platform == "win32":
        folders = list(filter(None, map(os.environ.get, ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"))))
        return [f"{folder}/{program}" for program in _ON_WINDOWS for folder in folders]
    if sys.platform == "darwin":
        folders = ["/Applications", str(Path.home() / "Applications")]
        return [f"{folder}/{name}.app/Contents/MacOS/{name}" for name in _ON_MACOS for folder in folders]
    return []
