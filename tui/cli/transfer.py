"""What `push` and `pull` share."""

from pathlib import Path
from typing import TYPE_CHECKING

from wayline.service.core.text import counted
from wayline.service.host.disk import find_root
from wayline.tui.cli.output import say_diff
from wayline.tui.cli.remote import Data
from wayline.tui.printing import say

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
    say_monitors(report, diffs=dry_run)


def say_monitors(report: Data, *, diffs: bool) -> None:
    for position, monitor in enumerate(report["monitors"]):
        placed = monitor["kind"] != "REMOVED"
        if diffs or position < _LISTED:
            say(f"Monitor {monitor['name']}: {_rollout(monitor)}")
        if diffs and placed:
            say_diff(monitor["diff"].splitlines(), "  ")
        if placed and not monitor["runners"]:
            say(f"{monitor['path']}: its selector ({monitor['selector']}) matches no runner", "yellow")
        for warning in monitor["warnings"]:
            say(warning, "yellow")
    if not diffs and len(report["monitors"]) > _LISTED:
        say(f"And {counted(len(report['monitors']) - _LISTED, 'more monitor')}.")
    for runner in report["overloadedRunners"]:
        remedy = f"shorten timeouts, lengthen intervals, or raise its concurrency of {runner['concurrency']}"
        say(f"Overloaded: {runner['name']} at a load of {runner['load']:.2f} may skip runs; {remedy}", "yellow")


def _rollout(monitor: Data) -> str:
    parts = ["removed" if monitor["kind"] == "REMOVED" else f"version {monitor['version']}"]
    for word, key in (("on", "runners"), ("leaving", "runnersLeft")):
        if monitor[key]:
            parts.append(f"{word} {', '.join(monitor[key])}")
    return ", ".join(parts)
