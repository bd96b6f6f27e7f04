"""What the page looked like when a run went wrong, and saving that to files."""

from collections.abc import Sequence
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from PIL import Image as Pillow
from textual.app import ComposeResult
from textual.containers import Container, VerticalScroll

from wayline.service.client.operations.tui.executions import EvidenceLink
from wayline.service.core.errors import Refused
from wayline.service.core.text import counted
from wayline.tui.actions import Scope, action
from wayline.tui.screens.runs.sources import RunsDetail
from wayline.tui.text import MUTED, plain
from wayline.tui.widgets.hanging import Hanging
from wayline.tui.widgets.picture import Picture
from wayline.tui.widgets.view import Part, Preview

if TYPE_CHECKING:
    from wayline.tui.screens.runs.view import RunsView

FOLDER = "wayline-evidence"
_RUNS: "Scope[RunsView]" = Scope("runs")
AnyRun = TypeVar("AnyRun", bound=RunsDetail)


def evidence_of(run: RunsDetail) -> list[EvidenceLink]:
    """All the evidence of a run or an execution: that of its steps, then its own."""
    if run["kind"] == "run":
        return list(run["evidence"])
    of_steps = [piece for step in run["steps"] for piece in step["evidence"]]
    return [*of_steps, *run["evidence"]]


class EvidencePane(Preview[AnyRun]):
    """Shows the first screenshot among a run's evidence, beside the accessibility snapshot."""

    DEFAULT_CSS = """
    EvidencePane { layout: horizontal; }
    EvidencePane > .picture { width: 1fr; margin-right: 1; }
    EvidencePane > .picture > * { width: auto; height: auto; }
    EvidencePane > VerticalScroll { width: 1fr; }
    """

    def __init__(self) -> None:
        super().__init__()
        self.picture, self._text = Picture(), Hanging()
        self._frame = Container(self.picture, classes="picture")
        self._shown: list[EvidenceLink] | None = None

    def compose(self) -> ComposeResult:
        yield from (self._frame, VerticalScroll(self._text))

    async def show(self, run: AnyRun) -> None:
        if (pieces := evidence_of(run)) == self._shown:
            return
        self._shown, self._frame.display = None, False
        self._text.update(plain("Loading…", MUTED))
        urls = {piece["kind"]: piece["url"] for piece in reversed(pieces)}
        screenshot = await self.client.download(urls["SCREENSHOT"]) if "SCREENSHOT" in urls else b""
        snapshot = await self.client.download(urls["SNAPSHOT"]) if "SNAPSHOT" in urls else b""
        if run is self.current:
            self._shown = pieces
            self.picture.image = picture = picture_of(screenshot)
            self._frame.display = picture is not None
            missing = plain("A screenshot and a snapshot are kept when a step goes wrong.", MUTED)
            self._text.update(plain(snapshot.decode(errors="replace")) or missing)


def picture_of(content: bytes) -> Pillow.Image | None:
    try:
        return Pillow.open(BytesIO(content)).convert("RGB")
    except (OSError, Pillow.DecompressionBombError):
        return None


@action(
    _RUNS,
    "o",
    f"Save the evidence in ./{FOLDER}",
    why_not=lambda runs: None if evidence_of(runs.subject) else "this run left no evidence",
)
async def save(runs: "RunsView") -> None:
    await save_pieces(runs, runs.subject["id"], evidence_of(runs.subject))


async def save_pieces(part: Part, owner_id: str, pieces: Sequence[EvidenceLink]) -> None:
    folder = Path.cwd() / FOLDER / owner_id[:8]
    for piece in pieces:
        content = await part.client.download(piece["url"])
        try:
            folder.mkdir(parents=True, exist_ok=True)
            (folder / Path(piece["name"]).name).write_bytes(content)
        except OSError as error:
            raise Refused(f"cannot write in {folder}: {error.strerror}") from None
    part.shell.say(f"Saved {counted(len(pieces), 'file')} in {folder}")
