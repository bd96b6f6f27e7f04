"""Which commit, version, system and CI run produced some results."""

from wayline.service.core.results.model import Text
from wayline.service.core.shape import Shape

_OS_PREFIXES = {"macos": ("darwin", "mac"), "windows": ("win", "mswin", "mingw"), "linux": ("linux",)}


class Provenance(Shape):
    commit_sha: Text | None = None
    cli_version: Text | None = None
    os: Text | None = None
    run_url: Text | None = None


def os_name(reported: str) -> str:
    """Gives each system one name, whichever language's runtime reported it."""
    lowered = reported.lower()
    for name, prefixes in _OS_PREFIXES.items():
        if lowered.startswith(prefixes):
            return name
    return lowered
