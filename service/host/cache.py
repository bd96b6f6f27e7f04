"""Where Wayline keeps the programs that it installs, shared by all of a user's homes."""

import os
from pathlib import Path

from wayline.service.host import settings


def cache_folder() -> Path:
    if chosen := settings.get("CACHE"):
        return Path(chosen).expanduser().absolute()
    if os.geteuid() == 0:
        # Root's PostgreSQL runs as `nobody`, who cannot reach programs under /root.
        return Path("/var/cache/wayline")
    return Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache").expanduser() / "wayline"
