"""How files are named and told apart when they move between a working copy and the service."""

import hashlib

from wayline.service.core.errors import BadFiles, Problem
from wayline.service.core.project.working_copy import NEVER_READ, FileKind, kind_of

MAX_PATH_BYTES = 1000
_BARRED = {"", ".", "..", *NEVER_READ}


def content_hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def checked_kind(path: str) -> FileKind:
    """The kind of file at a path. Refuses a path that could not be written inside every working copy."""
    if any(character < " " or "\ud800" <= character <= "\udfff" or character == "\\" for character in path):
        fault = "a path may not hold backslashes, control characters or bytes that are not UTF-8"
    elif len(path.encode()) > MAX_PATH_BYTES:
        fault = f"a path may have at most {MAX_PATH_BYTES:,} bytes"
    elif _BARRED.intersection(path.casefold().split("/")) or path[1:3] == ":/":
        fault = "a path must be relative, inside the working copy, and outside .git and node_modules"
    elif kind := kind_of(path):
        return kind
    else:
        fault = "this is not a feature, step definitions, a support file, a monitor or wayline.toml"
    raise BadFiles([Problem(path[:200], fault)])
