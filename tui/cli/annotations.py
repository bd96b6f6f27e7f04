"""Annotations for GitHub Actions, which puts each on its line of a pull request."""

import os
from pathlib import Path
from typing import Literal

from wayline.service.host.suites.tree import repository_of
from wayline.tui.printing import say


def annotate(level: Literal["error", "warning", "notice"], file: Path, line: int, title: str, message: str) -> None:
    """Prints an annotation. GitHub finds its file only by the path from the repository's root."""
    file = file.resolve()
    root = repository_of(file) or Path(os.environ.get("GITHUB_WORKSPACE") or Path.cwd()).resolve()
    path = (file.relative_to(root) if file.is_relative_to(root) else file).as_posix()
    place = f"file={_escaped(path, ':,')},line={line},title={_escaped(title, ':,')}"
    say(f"::{level} {place}::{_escaped(message)}")


def _escaped(text: str, also: str = "") -> str:
    return "".join(f"%{ord(character):02X}" if character in f"%\r\n{also}" else character for character in text)
