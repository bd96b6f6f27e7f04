"""How `wayline push` says what it did: as text, as JSON, or as a comment for a pull request."""

import re
from collections.abc import Iterator, Sequence

from wayline.service.client.operations.files import RolloutRow
from wayline.service.client.sync import Pushed
from wayline.service.core.text import counted
from wayline.tui.cli.transfer import (
    describe,
    describe_rollout,
    list_paths,
    moved_json,
    say_write_summary,
    scenario_counts,
)
from wayline.tui.printing import say

_LISTED = 30
"""The most entries of one list in a comment, whose length hosts limit."""
_FATES = {
    "KEPT": "kept",
    "MERGED": "kept, and merged with git's change",
    "CONFLICT": "kept, so git's own change to it is NOT deployed",
}
_TO_GIT = "`wayline pull` brings these to a working copy; commit them there."
_TO_RESOLVE = (
    "Both changed the same lines. Commit the service's side after `wayline pull --force`, and make your change on"
    " top of it; or take git's side with `wayline push --mirror --force`."
)


def pushed_json(pushed: Pushed) -> dict[str, object]:
    return {
        **moved_json(pushed),
        **pushed.report,
        "commit": pushed.commit and pushed.commit.sha,
        "branch": pushed.commit and pushed.commit.branch,
        "overwritten": pushed.overwritten,
        "kept": [change["path"] for change in pushed.kept],
        "conflicts": pushed.conflicts,
        "promisesTouched": pushed.promises_touched,
        "monitorsOutdated": pushed.monitors_outdated,
        "warnings": pushed.warnings,
    }


def say_pushed(pushed: Pushed, *, dry_run: bool) -> None:
    list_paths(pushed)
    if pushed.written or pushed.removed:
        origin = f" from {pushed.commit}" if pushed.commit else ""
        say(f"{'Would push' if dry_run else 'Pushed'} {describe(pushed)}{origin}.")
    else:
        say("Nothing to push.")
    for path in pushed.overwritten:
        say(f"{'Would overwrite' if dry_run else 'Overwrote'} the service's version of {path}", "yellow")
    say_write_summary(pushed.report, dry_run=dry_run)
    if pushed.promises_touched:
        say(f"Promises touched: {', '.join(pushed.promises_touched)}")
    for name in pushed.monitors_outdated:
        say(f"{'Would be' if dry_run else 'Now'} outdated: the monitor {name}", "yellow")
    for change in pushed.kept:
        colour = "red" if change["standing"] == "CONFLICT" else "yellow"
        say(f"{change['path']} (by {change['writtenBy']}) is not in git yet: {_FATES[change['standing']]}", colour)
    if pushed.kept:
        say(_TO_RESOLVE if pushed.conflicts else _TO_GIT)
    for warning in pushed.warnings:
        say(warning, "yellow")


def as_markdown(pushed: Pushed, *, dry_run: bool) -> str:
    """A comment. Names stand as code, so that none can format it or mention anybody."""
    report = pushed.report
    origin = f" at {_code(pushed.commit.sha[:7])}" if pushed.commit else ""
    lines = [f"### Wayline: {_code(pushed.project)}{origin}", ""]
    if pushed.written or pushed.removed:
        scenarios = f" Scenarios: {counts}." if (counts := scenario_counts(report)) else ""
        lines.append(f"{'This would push' if dry_run else 'Pushed'} {describe(pushed)}.{scenarios}")
    else:
        lines.append("Nothing changes.")
    for warning in pushed.warnings:
        lines += ["", f"> {_code(warning)}"]
    overloaded = [f"{_code(runner['name'])}: load {runner['load']:.2f}" for runner in report["overloadedRunners"]]
    sections = {
        "Journeys that go stale": [_code(journey["name"]) for journey in report["staleJourneys"]],
        "Promises touched": [_code(promise) for promise in pushed.promises_touched],
        "Monitors that change": [_monitor_entry(monitor) for monitor in report["monitors"]],
        "Monitors that become outdated": [_code(name) for name in pushed.monitors_outdated],
        "Overloaded runners": overloaded,
        "Not in git yet": [f"{_code(change['path'])}: {_FATES[change['standing']]}" for change in pushed.kept],
        "Overwritten on the service": [_code(path) for path in pushed.overwritten],
    }
    for title, entries in sections.items():
        lines += _section(title, entries)
    if pushed.conflicts:
        lines += ["", _TO_RESOLVE]
    return "\n".join(lines)


def _section(title: str, entries: Sequence[str]) -> Iterator[str]:
    if entries:
        yield from ("", f"**{title}**", "")
        yield from (f"- {entry}" for entry in entries[:_LISTED])
    if len(entries) > _LISTED:
        yield f"- and {counted(len(entries) - _LISTED, 'other')}"


def _monitor_entry(monitor: RolloutRow) -> str:
    entry = f"{_code(monitor['name'])} is {monitor['kind'].lower()}"
    if monitor["kind"] == "REMOVED":
        return entry
    notes = list(monitor["warnings"]) if monitor["runners"] else ["no runner runs it", *monitor["warnings"]]
    return f"{entry}: {_code(describe_rollout(monitor))}" + "".join(f"\n  - {_code(note)}" for note in notes)


def _code(text: str) -> str:
    text = " ".join(text.split())
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    return f"{fence} {text} {fence}" if "`" in text else f"`{text}`"
