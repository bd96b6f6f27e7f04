"""Which files make up a working copy, and how large they may be. `host.disk` reads them."""

import re
from enum import StrEnum

from wayline.service.core.errors import BadFiles, Problem

PROJECT_FILE = "wayline.toml"
MONITORS = "monitors"
TESTS = "user-journey-tests"
JOURNEY_FEATURES = f"{TESTS}/features"
STEP_DEFINITIONS = f"{TESTS}/step_definitions"
SUPPORT = f"{TESTS}/support"
REPORTS = f"{TESTS}/reports"
WAIVERS = f"{TESTS}/waivers.toml"
FEATURE_SUFFIXES = (".feature", ".feature.md")
STATE = ".wayline"
MAX_FILE_BYTES = 2 * 1024 * 1024
MAX_TOTAL_BYTES = 48 * 1024 * 1024
"""The limit for the files of one push, and for the features of one check."""
MAX_SOURCE_BYTES = 8 * 1024 * 1024
"""The limit for a team's source file, which may be generated. One with definitions is held to `MAX_FILE_BYTES`."""
MAX_TOTAL_SOURCE_BYTES = 128 * 1024 * 1024
NEVER_READ = {".git", "node_modules", STATE}
_ENGLISH_OR_NAMED = re.compile(rb"(?:\xef\xbb\xbf)?(?:\s|[#@].*+)*?(?:Feature:|#+ Feature:|# *language *:)")


class FileKind(StrEnum):
    PROJECT_FILE = "project_file"
    FEATURE = "feature"
    JOURNEY_FEATURE = "journey_feature"
    STEP_DEFINITIONS = "step_definitions"
    SUPPORT = "support"
    WAIVERS = "waivers"
    MONITOR = "monitor"


def kind_of(path: str) -> FileKind | None:
    """What a path, relative to the working copy's root, holds; None if it is no file of Wayline's."""
    if path == PROJECT_FILE:
        return FileKind.PROJECT_FILE
    if path == WAIVERS:
        return FileKind.WAIVERS
    for folder, suffix, kind in (
        (JOURNEY_FEATURES, ".feature", FileKind.JOURNEY_FEATURE),
        (STEP_DEFINITIONS, ".js", FileKind.STEP_DEFINITIONS),
        (SUPPORT, ".js", FileKind.SUPPORT),
        (MONITORS, ".toml", FileKind.MONITOR),
    ):
        if path.startswith(f"{folder}/") and path.endswith(suffix):
            return kind
    return FileKind.FEATURE if path.endswith(FEATURE_SUFFIXES) and not path.startswith(f"{TESTS}/") else None


def shows_its_language(content: bytes) -> bool:
    """Whether a feature has a language line or an English heading, and so needs no configuration to be read."""
    return bool(_ENGLISH_OR_NAMED.match(content))


def check_size(path: str, size: int) -> None:
    if size > MAX_FILE_BYTES:
        limit = f"this file has {size:,} bytes, but the limit is {MAX_FILE_BYTES >> 20} MiB; split it"
        raise BadFiles([Problem(path, limit)])
