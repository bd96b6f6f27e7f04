"""What the page looked like when a run went wrong, and saving that to files."""

from io import BytesIO
from pathlib import Path

from PIL import Image as Pillow
from textual.app import ComposeResult
from textual.containers import Container, VerticalScroll

from wayline.service.client.service import Data
from wayline.service.core.errors import Refused
from wayline.service.core.text import counted
from wayline.tui.actions import action
from wayline.tui.text import MUTED, plain
from wayline.tui.widgets.hanging import Hanging
from wayline.tui.widgets.picture import Picture
from wayline.tui.widgets.view import Part

_FOLDER = "wayline-evidence"


def evidence_of(run: Data) -> list[Data]:
    """Its steps' and its own."""
    return [piece for holder in (*run.get("steps", ()), run) for piece in holder.get("evidence", ())]


class EvidencePane(Part):
    """Shows the first screenshot among a run's `evidence { id kind name url }`, beside the accessibility snapshot."""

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
        self._shown: list[Data] | None = None

    def compose(self) -> ComposeResult:
        yield from (self._frame, VerticalScroll(self._text))

    async def show(self, run: Data) -> None:
        if (pieces := evidence_of(run)) == self._shown:
            return
        self._shown, self._frame.display = None, False
        self._text.update(plain("Loading…", MUTED))
        urls = {it["kind"]: it["url"] for it in reversed(pieces)}
        screenshot, snapshot = [
            await self.client.download(urls[it]) if it in urls else b"" for it in ("SCREENSHOT", "SNAPSHOT")
        ]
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
    "runs",
    "o",
    f"Save the evidence in ./{_FOLDER}",
    why_not=lambda it: None if evidence_of(it.current) else "this run left no evidence",
)
async def save(runs: Part) -> None:
    pieces, folder = evidence_of(runs.current), Path.cwd() / _FOLDER / runs.current["id"][:8]
    for piece in pieces:
        content = await runs.client.download(piece["url"])
        try:
            folder.mkdir(parents=True, exist_ok=True)
            (folder / Path(piece["name"]).name).write_bytes(content)
        except OSError as error:
            raise Refused(f"cannot write in {folder}: {error.strerror}") from None
    runs.shell.say(f"Saved {counted(len(pieces), 'file')} in {folder}")
