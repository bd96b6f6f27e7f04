"""What `push` and `pull` share."""

from pathlib import Path
from typing import TYPE_CHECKING

from wayline.service.client.operations.files import RolloutRow, WriteSummary
from wayline.service.core.text import counted
from wayline.service.host.disk import find_root
from wayline.tui.cli.output import say_diff
from wayline.tui.printing import say

if TYPE_CHECKING:
    from wayline.service.client.sync import Moved

_LISTED = 20


def root_for(folder: Path | None) -> Path:
    return folder or find_root(Path.cwd()) or Path.cwd()


def moved_json(moved: "Moved") -> dict[str, object]:
    return {"project": moved.project, "written": moved.written, "removed": moved.removed, "leftAlone": moved.left}


def list_paths(moved: "Moved") -> None:
    for sign, paths, colour in (("+", moved.written, "green"), ("-", moved.removed, "red")):
        for path in paths[:_LISTED]:
            say(f"  {sign} {path}", colour)
        if len(paths) > _LISTED:
            say(f"  {sign} and {len(paths) - _LISTED:,} more", colour)


def describe(moved: "Moved") -> str:
    written = counted(len(moved.written), "file")
    return f"{written} and {counted(len(moved.removed), 'removal')}" if moved.removed else written


def scenario_counts(summary: WriteSummary) -> str:
    counts = {
        "added": summary["scenariosAdded"],
        "changed": summary["scenariosChanged"],
        "removed": summary["scenariosRemoved"],
    }
    return ", ".join(f"{count:,} {word}" for word, count in counts.items() if count)


def say_write_summary(summary: WriteSummary, *, dry_run: bool = False) -> None:
    if counts := scenario_counts(summary):
        say(f"Scenarios: {counts}")
    for journey in summary["staleJourneys"]:
        say(f"{'Would go' if dry_run else 'Now'} stale: {journey['name']}", "yellow")
    say_monitors(summary, diffs=dry_run)


def say_monitors(summary: WriteSummary, *, diffs: bool) -> None:
    for position, monitor in enumerate(summary["monitors"]):
        placed = monitor["kind"] != "REMOVED"
        if diffs or position < _LISTED:
            say(f"Monitor {monitor['name']}: {describe_rollout(monitor)}")
        if diffs and placed:
            say_diff(monitor["diff"].splitlines(), "  ")
        if placed and not monitor["runners"]:
            say(f"{monitor['path']}: its selector ({monitor['selector']}) matches no runner that can run it", "yellow")
        for warning in monitor["warnings"]:
            say(warning, "yellow")
    if not diffs and len(summary["monitors"]) > _LISTED:
        say(f"And {counted(len(summary['monitors']) - _LISTED, 'more monitor')}.")
    for runner in summary["overloadedRunners"]:
        remedy = f"shorten timeouts, lengthen intervals, or raise its concurrency of {runner['concurrency']}"
        say(f"Overloaded: {runner['name']} at a load of {runner['load']:.2f} may skip runs; {remedy}", "yellow")


def describe_rollout(monitor: RolloutRow) -> str:
    parts = ["removed" if monitor["kind"] == "REMOVED" else f"version {monitor['version']}"]
    for word, runners in (("on", monitor["runners"]), ("leaving", monitor["runnersLeft"])):
        if runners:
            parts.append(f"{word} {', '.join(runners)}")
    return ", ".join(parts)
