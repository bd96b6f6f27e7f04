"""Text edited in the user's own editor. The file stays until the service has taken it, so no work is lost."""

import os
import shlex
import subprocess
import tempfile
from collections.abc import Awaitable, Callable
from contextlib import nullcontext
from pathlib import Path
from typing import Any, TypeVar

from textual.app import App

from wayline.service.core import settings
from wayline.service.core.errors import BadInput, Refused, WaylineError
from wayline.tui.widgets.dialogs import confirm

T = TypeVar("T")
_TAKE_A_LINE = {"vi", "vim", "nvim", "nano", "emacs", "emacsclient", "micro", "kak"}


async def edit(app: App[Any], name: str, content: bytes, submit: Callable[[bytes], Awaitable[T]], line: int = 1) -> T:
    """Gives what `submit` gives for the edited text. After bad input, the user may go on editing."""
    file = _draft(name, content)
    try:
        while True:
            _run_editor(app, file, line)
            if (edited := _read(file)) == content:
                raise Refused("nothing was changed")
            try:
                result = await submit(edited)
            except BadInput as error:
                if not await confirm(app, f"{error.message}\n\nEdit it again?", title="Not saved"):
                    raise
            else:
                file.unlink()
                return result
    except WaylineError as error:
        if _read(file) != content:
            raise Refused(f"Not saved; your text is kept in {file}\n{error.message}") from None
        file.unlink()
        raise


def _draft(name: str, content: bytes) -> Path:
    folder = settings.home() / "drafts"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=folder, suffix=f"-{Path(name).name[-50:]}", delete=False) as file:
            file.write(content)
    except OSError as error:
        raise Refused(f"cannot write a draft in {folder}: {error.strerror}") from None
    return Path(file.name)


def _read(file: Path) -> bytes:
    try:
        return file.read_bytes()
    except OSError as error:
        raise Refused(f"cannot read {file}: {error.strerror}") from None


def _run_editor(app: App[Any], file: Path, line: int) -> None:
    editor = os.environ.get("VISUAL", "").strip() or os.environ.get("EDITOR", "").strip() or "vi"
    place = f"+{line} " if Path(editor.split()[0]).name in _TAKE_A_LINE else ""
    with nullcontext() if app.is_headless else app.suspend():
        # Like git, through the shell: $EDITOR may hold arguments and quotes.
        status = subprocess.call(f"{editor} {place}{shlex.quote(str(file))}", shell=True)
    if status:
        raise Refused(f"the editor `{editor}` ended with status {status}; $VISUAL or $EDITOR chooses it")
