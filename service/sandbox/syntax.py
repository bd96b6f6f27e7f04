"""Finds syntax errors in scripts without running them."""

import json
import re
import subprocess
from collections.abc import Iterable

from wayline.service.core.errors import Broken, Problem
from wayline.service.core.text import split_lines
from wayline.service.sandbox.protocol import CHILD_ENVIRONMENT, Source, child_command, request, split_stack

_PARSED = "parsed"
_TIME_LIMIT = 60


def check_syntax(sources: Iterable[tuple[str, str]]) -> list[Problem]:
    """The first syntax error of each `(path, text)` that has one. All of them share one short process."""
    scripts = [Source(*source) for source in sources]
    if not scripts:
        return []
    # QuickJS parses a whole script before it runs the first statement, and that one throws.
    requests = b"".join(request(f'throw "{_PARSED}";{script.text}', fresh=True) for script in scripts)
    try:
        done = subprocess.run(
            child_command(), input=requests, capture_output=True, env=CHILD_ENVIRONMENT, timeout=_TIME_LIMIT
        )
    except subprocess.TimeoutExpired:
        raise Broken(f"the syntax check took more than {_TIME_LIMIT}s") from None
    replies = done.stdout.splitlines()
    if len(replies) < len(scripts):
        raise Broken(f"{scripts[len(replies)].path}: the syntax check stopped with status {done.returncode}")
    problems = []
    for script, reply in zip(scripts, replies, strict=True):
        message, lines = split_stack(json.loads(reply)["thrown"])
        if message != _PARSED:
            message = message.replace("unexpected token in expression: ''", "the script ends too early")
            line = min([*lines[:1], script.last_line])
            problems.append(Problem(script.path, with_remedy(message, script, line), line))
    return problems


def with_remedy(message: str, script: Source, line: int) -> str:
    """Says what to do about a script that does not load, where a habit from Node.js is the cause."""
    code = "".join(split_lines(script.text)[line - 1 : line])
    if re.search(r"^\s*(import|export)\b|\brequire\s*\(|\bmodule\.exports\b", code):
        return f"{message}; there are no modules here, and the whole script API is global"
    if re.search(r"\bawait\b", code):
        return f"{message}; the script API is synchronous, so leave out await"
    return message
