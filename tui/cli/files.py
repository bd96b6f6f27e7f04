"""Reads the files that commands are given."""

from typing import BinaryIO

from wayline.service.core.errors import BadInput
from wayline.service.core.project.working_copy import MAX_FILE_BYTES


def read_given(file: BinaryIO) -> bytes:
    """A file named on the command line, or standard input."""
    content = file.read(MAX_FILE_BYTES + 1)
    if len(content) > MAX_FILE_BYTES:
        raise BadInput(f"{file.name}: this is larger than the limit of {MAX_FILE_BYTES >> 20} MiB")
    return content
