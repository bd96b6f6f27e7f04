"""Text edited in the user's own editor. The file stays until the service has taken it, so no work is lost."""

import base64
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Awaitable, Callable
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from wayline.service.client.operation import present
from wayline.service.client.operations.files import FILES, WriteSummary
from wayline.service.client.operations.pushes import FILE_EDIT
from wayline.service.client.operations.schema_types import FileChangeInput
from wayline.service.core.errors import BadInput, Conflict, Refused, WaylineError
from wayline.service.core.project.merge import first_clash, merge
from wayline.service.host import settings
from wayline.service.host.system import shell_line
from wayline.tui.widgets.dialogs import confirm

if TYPE_CHECKING:
    from wayline.tui.app import Shell

T = TypeVar("T")
_USUAL_EDITOR = "notepad" if sys.platform == "win32" else "vi"
_TAKE_A_LINE = {"vi", "vim", "nvim", "nano", "emacs", "emacsclient", "micro", "kak"}
_MERGED = "{name} changed while you edited it, in other lines than yours.\n\nSave both changes?"
_CLASHED = "{name} changed while you edited it. From line {line}, your draft now has both versions.\n\nEdit it again?"


async def edit_file(shell: "Shell", path: str, line: int = 1) -> WriteSummary:
    """Pushes the edited file, and gives the write summary."""
    base_hash = ""

    async def latest() -> bytes:
        nonlocal base_hash
        if not (files := (await shell.client.get(FILES(paths=[path])))["nodes"]):
            raise Refused(f"{path} has been removed")
        base_hash = files[0]["hash"]
        return base64.b64decode(files[0]["content"])

    async def push(content: bytes) -> WriteSummary:
        change: FileChangeInput = {"path": path, "content": base64.b64encode(content).decode(), "baseHash": base_hash}
        pushed = await shell.client.mutate(FILE_EDIT(change=change))
        return present(pushed["report"])

    return await edit(shell, path, await latest(), push, line, latest)


async def edit(
    app: "Shell",
    name: str,
    content: bytes,
    submit: Callable[[bytes], Awaitable[T]],
    line: int = 1,
    latest: Callable[[], Awaitable[bytes]] | None = None,
    *,
    new: bool = False,
) -> T:
    """Gives what `submit` gives for the edited text. After bad input, the user may go on editing.

    After a conflict, the edit is merged with what `latest` gives. A `new` text is submitted even unchanged.
    """
    file, base, needs_editing = _draft(name, content), content, True
    try:
        while True:
            if needs_editing:
                _run_editor(app, file, line)
            if (edited := _read(file)) == content and not new:
                raise Refused("nothing was changed")
            try:
                if clash := first_clash(edited):
                    raise BadInput(f"{name}:{clash}: choose between your lines and theirs, and remove the marks")
                result = await submit(edited)
            except BadInput as error:
                if not await confirm(app, f"{error.message}\n\nEdit it again?", title="Not saved"):
                    raise
                needs_editing = True
            except Conflict:
                if not latest:
                    raise
                theirs = await latest()
                file.write_bytes(merged := merge(base, edited, theirs))
                base, clash = theirs, first_clash(merged)
                line, needs_editing = clash or line, bool(clash)
                question = _CLASHED.format(name=name, line=clash) if clash else _MERGED.format(name=name)
                if not await confirm(app, question, title="Someone else was first"):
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
    ending = re.sub(r"[^\w.-]", "-", Path(name).name[-50:])
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=folder, suffix=f"-{ending}", delete=False) as file:
            file.write(content)
    except OSError as error:
        raise Refused(f"cannot write a draft in {folder}: {error.strerror}") from None
    return Path(file.name)


def _read(file: Path) -> bytes:
    try:
        return file.read_bytes()
    except OSError as error:
        raise Refused(f"cannot read {file}: {error.strerror}") from None


def _run_editor(app: "Shell", file: Path, line: int) -> None:
    editor = os.environ.get("VISUAL", "").strip() or os.environ.get("EDITOR", "").strip() or _USUAL_EDITOR
    place = f"+{line} " if Path(editor.split()[0]).stem in _TAKE_A_LINE else ""
    with nullcontext() if app.is_headless else app.suspend():
        # Like git, through the shell: $EDITOR may hold arguments and quotes.
        status = subprocess.call(f"{editor} {place}{shell_line([file])}", shell=True)
    if status:
        raise Refused(f"the editor `{editor}` ended with status {status}; $VISUAL or $EDITOR chooses it")
