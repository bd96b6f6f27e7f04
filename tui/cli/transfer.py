"""What `push` and `pull` share."""

from pathlib import Path
from typing import TYPE_CHECKING

from wayline.service.core.text import counted
from wayline.service.core.working_copy import find_root
from wayline.tui.cli.output import say
from wayline.tui.cli.remote import Data

if TYPE_CHECKING:
    from wayline.service.client.sync import Moved

_LISTED = 20


def root_for(folder: Path | None) -> Path:
    return folder or find_root(Path.cwd()) or Path.cwd()


def moved_json(moved: "Moved") -> Data:
    return {"project": moved.project, "written": moved.written, "removed": moved.removed, "leftAlone": moved.left}


def list_paths(moved: "Moved") -> None:
    for sign, paths, colour in (("+", moved.written, "green"), ("-", moved.removed, "red")):
        for path in paths[:_LISTED]:
            say(f"  {sign} {path}", colour)
        if len(paths) > _LISTED:
            say(f"  {sign} and {len(paths) - _LISTED:,} more", colour)


def describe(moved: "Moved") -> str:
    parts = [counted(len(moved.written), "file"), *([counted(len(moved.removed), "removal")] if moved.removed else [])]
    return " and ".join(parts)


def say_report(report: Data, *, dry_run: bool = False) -> None:
    counts = {word: report[f"scenarios{word.capitalize()}"] for word in ("added", "changed", "removed")}
    if any(counts.values()):
        say("Scenarios: " + ", ".join(f"{count:,} {word}" for word, count in counts.items() if count))
    for journey in report["staleJourneys"]:
        say(f"{'Would go' if dry_run else 'Now'} stale: {journey['name']}", "yellow")
