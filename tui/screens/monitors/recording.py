"""A monitor from a recording that was made in Chrome's DevTools."""

import base64
import json
from pathlib import Path

from wayline.service.client.operation import present
from wayline.service.client.operations.explorations import MONITOR_IMPORT_CHROME
from wayline.service.client.operations.pushes import FILE_EDIT
from wayline.service.core.errors import Conflict
from wayline.service.core.project.working_copy import MONITORS
from wayline.service.core.text import decode
from wayline.service.host.disk import read_file
from wayline.tui import editor
from wayline.tui.actions import action, refusal_of
from wayline.tui.screens.monitors.board import MonitorsView
from wayline.tui.widgets.dialogs import ask, confirm


@action(
    MonitorsView,
    "",
    "Import a recording from Chrome",
    writes=True,
    selection=False,
    why_not=lambda board: refusal_of(board.shell.viewer, "push"),
)
async def import_recording(board: MonitorsView) -> None:
    shell = board.shell
    if not (file := await ask(shell, "Which file?", hint="A JSON export of the Recorder in Chrome's DevTools")):
        return
    recording = decode(file, read_file(Path(file).expanduser() if file.startswith("~/") else Path(file), file))
    if not (name := await ask(shell, "Name of the new monitor", hint="Such as checkout")):
        return
    imported = await board.client.mutate(MONITOR_IMPORT_CHROME(name=name, recording=recording))
    path = f"{MONITORS}/{name}.toml"

    async def deploy(content: bytes) -> None:
        try:
            await board.client.mutate(FILE_EDIT(change={"path": path, "content": base64.b64encode(content).decode()}))
        except Conflict:
            raise Conflict(f"there is a monitor {name} already") from None

    typed = ", ".join(json.dumps(value, ensure_ascii=False) for value in imported["typedValues"])
    notes = ["Edit its file now, and settle each TODO(import)? It is deployed when you leave the editor."]
    notes += [f"It holds what was typed; remove what is private: {typed}"] * bool(typed)
    if await confirm(shell, "\n\n".join([*notes, *imported["warnings"]]), title=f"Converted to {path}"):
        await editor.edit(shell, path, present(imported["text"]).encode(), deploy, new=True)
        board.reload_now()
        shell.say(f"Deployed. `wayline pull` brings {path} into your files.")
