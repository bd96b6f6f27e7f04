"""The commands that check and make monitor files, with no server."""

import json
import os
import sys
from dataclasses import replace
from pathlib import Path

import click

from wayline.service.core.errors import BadInput, Conflict, Problem
from wayline.service.core.project.working_copy import MONITORS, PROJECT_FILE
from wayline.service.core.text import counted
from wayline.service.host.disk import find_root, monitor_path, read_file, walk
from wayline.tui.cli.output import json_option, print_json
from wayline.tui.printing import say

_COLOURS = {"error": "red", "warning": "yellow"}


@click.command(
    short_help="Validate monitor files without running them.",
    epilog="Example: wayline monitor check monitors/checkout.toml",
)
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=click.Path(path_type=Path))
@json_option
def check(paths: tuple[Path, ...], as_json: bool) -> None:
    """Validate the fields, limits and script syntax of monitor files. Needs no server, and runs nothing.

    A PATH is a file or a folder; the default is the working copy's monitors. Exits with 1 if a file has an error.
    """
    from wayline.service.sandbox.monitor_check import check_monitors

    files = read_monitor_files(paths)
    check = check_monitors(files)
    findings = [("error", error) for error in check.errors] + [("warning", warning) for warning in check.warnings]
    findings.sort(key=lambda finding: (finding[1].path, finding[1].line or 0))
    if as_json:
        print_json({"monitors": len(files), "findings": [_as_json(*finding) for finding in findings]})
    else:
        for severity, problem in findings:
            say(str(replace(problem, message=f"{severity}: {problem.message}")), _COLOURS[severity])
        tally = f"{counted(len(check.errors), 'error')}, {counted(len(findings) - len(check.errors), 'warning')}"
        say(f"{counted(len(files), 'monitor')}: {tally}")
    sys.exit(1 if check.errors else 0)


def read_monitor_files(paths: tuple[Path, ...]) -> dict[str, bytes]:
    """The monitor files that are named or in these folders, by path. By default they are the working copy's."""
    paths = paths or (Path(os.path.relpath(find_root(Path.cwd()) or "."), MONITORS),)
    files = {file.resolve(): file for path in paths for file in _monitor_files(path)}.values()
    return {str(file): read_file(file) for file in files}


def _monitor_files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    folder = path / MONITORS if (path / MONITORS).is_dir() else path
    files = [folder / name for name in walk(folder) if name.endswith(".toml") and name != PROJECT_FILE]
    if not files:
        raise BadInput(f"{folder} has no monitor files; make one with wayline monitor new or import-chrome")
    return files


def _as_json(severity: str, problem: Problem) -> dict[str, object]:
    return {"severity": severity, "path": problem.path, "line": problem.line, "message": problem.message}


@click.command(
    "import-chrome",
    short_help="Turn a recording from Chrome's DevTools into a monitor file.",
    epilog="Example: wayline monitor import-chrome checkout ~/Downloads/checkout.json",
)
@click.argument("name")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), help="Write here, not to monitors/NAME.toml.")
@click.option("--force", is_flag=True, help="Replace the monitor file if it exists.")
@json_option
def import_chrome(name: str, file: Path, out: Path | None, force: bool, as_json: bool) -> None:
    """Turn FILE, a JSON export of the Recorder in Chrome's DevTools, into the monitor NAME.

    Passwords are left out. Needs no server, and opens no page.
    """
    from wayline.service.core.recordings.convert import convert_recording

    imported = convert_recording(name, read_file(file), str(file))
    out = out or monitor_path(Path.cwd(), name)
    write_monitor_file(out, imported.text, force)
    if as_json:
        print_json({"path": str(out), "warnings": imported.warnings, "typedValues": imported.typed_values})
        return
    for warning in imported.warnings:
        say(f"warning: {warning}", "yellow")
    if imported.typed_values:
        say("These typed values are now in the file; remove any that are private:")
        for value in imported.typed_values:
            say(f"  {json.dumps(value, ensure_ascii=False)}")
    say(f"Wrote {out}. Settle each TODO(import), then try it: wayline monitor run {out}")


def write_monitor_file(file: Path, text: str, force: bool) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    try:
        with file.open("wb" if force else "xb") as stream:
            stream.write(text.encode())
    except FileExistsError:
        raise Conflict(f"{file} exists; give --force to replace it, or another name or --out") from None
