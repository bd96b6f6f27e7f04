"""How the sandbox's process is started, asked and understood."""

import importlib.util
import json
import os
import re
import sys
from pathlib import Path
from typing import NamedTuple

from wayline.service.core.text import storable
from wayline.service.host import extras

_FRAME = re.compile(r"^    at (?:.*<input>:(\d+)(?::\d+)?\)?|.*)$\n?", re.MULTILINE)

if sys.platform == "win32":
    # A virtual environment's python.exe only launches the real one, which is the process to measure and to kill.
    _PYTHON = getattr(sys, "_base_executable", sys.executable)
    # Python cannot start there without this one variable.
    CHILD_ENVIRONMENT = {"SYSTEMROOT": os.environ.get("SYSTEMROOT", "")}
else:
    _PYTHON = sys.executable
    CHILD_ENVIRONMENT: dict[str, str] = {}


class Source(NamedTuple):
    path: str
    text: str

    @property
    def last_line(self) -> int:
        """Where an error at the end of the text is shown."""
        return self.text.rstrip().count("\n") + 1


def child_command() -> list[str]:
    library = importlib.util.find_spec("_quickjs")
    if not library or not library.origin:
        raise extras.missing("quickjs")
    child = Path(__file__).with_name("child.py")
    return [_PYTHON, "-I", "-S", str(child), str(Path(library.origin).parent), str(os.getpid())]


def request(code: str, *, offset: int = 0, fresh: bool = False) -> bytes:
    # QuickJS takes a C string. The escape means the same inside a literal, and is as wrong outside one.
    code = storable(code.replace("\0", "\\x00"))
    return json.dumps({"code": code, "offset": offset, "fresh": fresh}).encode() + b"\n"


def split_stack(thrown: str) -> tuple[str, list[int]]:
    """An exception's message, and the lines of its stack from the innermost out."""
    # A thrown value that is no Error comes with "undefined" for a stack.
    message = _FRAME.sub("", thrown).strip().removesuffix("\nundefined")
    return message, [int(line) for line in _FRAME.findall(thrown) if line]
