"""Which Chromium to run."""

import shutil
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
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)


def installed_browser() -> Path:
    """Where `wayline doctor --fix` puts a headless shell that is not a system package."""
    return cache_folder() / "browser" / HEADLESS_SHELL


def find_browser(headed: bool = False) -> Path | None:
    """`WAYLINE_BROWSER`, or else the cheapest Chromium here that can do the job."""
    if chosen := settings.get("BROWSER"):
        if found := shutil.which(Path(chosen).expanduser()):
            return Path(found).absolute()
        raise BadInput(f"WAYLINE_BROWSER is {chosen!r}, which is not a program; name a Chromium or unset it")
    names = _FULL_BROWSERS if headed else (HEADLESS_SHELL, str(installed_browser()), *_FULL_BROWSERS)
    return next((Path(found) for name in names if (found := shutil.which(name))), None)
