"""Turn a recording from Chrome's DevTools into a monitor file."""

import json
from pathlib import Path

import click

from wayline.service.core.errors import Conflict
from wayline.service.host.disk import monitor_path, read_file
from wayline.tui.cli.output import json_option, print_json
from wayline.tui.printing import say


@click.command("import-chrome", epilog="Example: wayline monitor import-chrome checkout ~/Downloads/checkout.json")
@click.argument("name")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), help="Write here, not to monitors/NAME.toml.")
@click.option("--force", is_flag=True, help="Replace the monitor file if it exists.")
@json_option
def command(name: str, file: Path, out: Path | None, force: bool, as_json: bool) -> None:
    """Turn FILE, a JSON export of the Recorder in Chrome's DevTools, into the monitor NAME.

    Passwords are left out. Needs no server, and opens no page.
    """
    from wayline.service.core.recordings.convert import convert_recording

    imported = convert_recording(name, read_file(file), str(file))
    out = out or monitor_path(Path.cwd(), name)
    _write(out, imported.text, force)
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


def _write(file: Path, text: str, force: bool) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    try:
        with file.open("wb" if force else "xb") as stream:
            stream.write(text.encode())
    except FileExistsError:
        raise Conflict(f"{file} exists; give --force to replace it, or another name or --out") from None
