"""What Windows does in another way than Linux and macOS."""

import os
import re
import shlex
import sys
from collections.abc import Iterable
from pathlib import Path

from wayline.service.core.errors import Broken

_NEEDS_NO_QUOTES = re.compile(r"[\w@+:./\\-]+")


def is_root() -> bool:
    return sys.platform != "win32" and os.geteuid() == 0


def require_posix() -> None:
    """Raises on Windows, where the service and its workers cannot run."""
    if sys.platform == "win32":
        raise Broken("the service does not run on Windows; start it in WSL or on another machine, and set WAYLINE_URL")


def shell_line(words: Iterable[str | Path]) -> str:
    """The words as a line for this system's shell."""
    quote = _quoted_for_cmd if sys.platform == "win32" else shlex.quote
    return " ".join(quote(str(word)) for word in words)


def shell_words(line: str) -> list[str]:
    """The words of a line that a user wrote. On Windows a backslash belongs to a path, and escapes nothing."""
    lexer = shlex.shlex(line, posix=True)
    lexer.whitespace_split = True
    lexer.commenters = ""
    if sys.platform == "win32":
        lexer.escape = ""
    return list(lexer)


def relative_path(path: Path, start: Path) -> str:
    """The path as seen from `start`, with forward slashes. One on another drive has no such form, and stays whole."""
    try:
        return Path(os.path.relpath(path, start)).as_posix()
    except ValueError:
        return path.absolute().as_posix()


def _quoted_for_cmd(word: str) -> str:
    """cmd.exe knows no escape inside quotes, so `subprocess.list2cmdline` would let `&` and `|` through to it."""
    if _NEEDS_NO_QUOTES.fullmatch(word):
        return word
    # A program halves the backslashes that stand before a quote.
    doubled = re.sub(r'(\\+)(?="|\Z)', r"\1\1", word)
    return '"' + doubled.replace('"', '""') + '"'
