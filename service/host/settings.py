"""Settings from `WAYLINE_*` environment variables, read when asked for."""

import os
import sys
from pathlib import Path

from wayline.service.core.errors import BadInput, Refused
from wayline.service.host.system import is_root

DEFAULT_PORT = 8470
DEFAULT_PROJECT = "default"


def get(name: str) -> str | None:
    """The value of `WAYLINE_<name>`; an empty one counts as unset."""
    return os.environ.get(f"WAYLINE_{name}") or None


def flag(name: str) -> bool:
    return (get(name) or "").lower() in {"1", "true", "yes", "on"}


def home() -> Path:
    data = os.environ.get("LOCALAPPDATA" if sys.platform == "win32" else "XDG_DATA_HOME") or "~/.local/share"
    return Path(get("HOME") or f"{data}/wayline").expanduser().absolute()


def cache_folder() -> Path:
    """Where Wayline keeps the programs that it installs, shared by all of a user's homes."""
    if chosen := get("CACHE"):
        return Path(chosen).expanduser().absolute()
    if sys.platform == "win32":
        return Path(os.environ.get("LOCALAPPDATA") or "~/.cache").expanduser() / "wayline-cache"
    if is_root():
        # Root's PostgreSQL runs as `nobody`, who cannot reach programs under /root.
        return Path("/var/cache/wayline")
    return Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache").expanduser() / "wayline"


def port() -> int:
    value = get("PORT") or str(DEFAULT_PORT)
    if not value.isdecimal() or int(value) > 65535:
        raise BadInput(f"WAYLINE_PORT is {value!r}, but a port is a number up to 65535")
    return int(value)


def proposals_are_on() -> bool:
    """Whether the operator has turned scenario proposals on. They are off by default."""
    return flag("ENABLE_SCENARIO_PROPOSALS")


def why_no_proposals() -> Refused | None:
    if proposals_are_on():
        return None
    return Refused("scenario proposals are off; start the service with WAYLINE_ENABLE_SCENARIO_PROPOSALS=true")
