"""Lay out a working copy."""

from importlib import resources
from pathlib import Path

import click

from wayline.service.core.errors import BadInput
from wayline.service.core.project import working_copy as layout
from wayline.tui.cli.output import json_option, print_json
from wayline.tui.printing import say

_BASE_URL = "http://127.0.0.1:8000/"
_PROJECT_FILE = """\
# The folders that hold your features; by default, all of them.
# features = ["features"]

# The application under test. [targets.staging] adds another, chosen with --target.
[target]
baseUrl = BASE_URL
# allowHosts = ["cdn.example.com"]
# reset = { method = "POST", path = "/reset" }
"""
# Without the DOM's declarations, which would offer `document` and `fetch` to scripts that have neither.
_EDITOR_SETTINGS = """\
{
  "compilerOptions": { "target": "es2023", "lib": ["es2023"], "types": [] },
  "include": ["api.d.ts", "step_definitions", "support"]
}
"""


@click.command(epilog="Example: wayline init my-shop --base-url http://127.0.0.1:8000/")
@click.argument("folder", metavar="[DIR]", default=".", type=click.Path(file_okay=False, path_type=Path))
@click.option("--base-url", metavar="URL", help="Where the application under test answers.")
@json_option
def command(folder: Path, base_url: str | None, as_json: bool) -> None:
    """Lay out a working copy in DIR. A file that is already there is never changed."""
    files = _files(base_url or _BASE_URL)
    created: list[str] = []
    kept: list[str] = []
    (folder / layout.REPORTS).mkdir(parents=True, exist_ok=True)
    for path, text in files.items():
        file = folder / path
        file.parent.mkdir(parents=True, exist_ok=True)
        try:
            with file.open("x", encoding="utf-8", newline="") as stream:
                stream.write(text)
            created.append(path)
        except FileExistsError:
            kept.append(path)
    if as_json:
        print_json({"path": str(folder.resolve()), "created": created, "kept": kept})
        return
    for verb, paths in (("created", created), ("kept", kept)):
        for path in paths:
            say(f"{verb:8}{folder / path}")
    first = "" if base_url and layout.PROJECT_FILE in created else f"set baseUrl in {layout.PROJECT_FILE}, then "
    say(f"\nNext: {first}run a feature with wayline test PATH")


def _files(base_url: str) -> dict[str, str]:
    """The text of each file to create. They include ignore files, so a project's .gitignore needs no change."""
    import tomlkit

    from wayline.service.core.project.project_file import web_url

    try:
        settings = _PROJECT_FILE.replace("BASE_URL", tomlkit.string(web_url(base_url)).as_string())
    except ValueError as error:
        raise BadInput(f"--base-url {error}") from None
    return {
        layout.PROJECT_FILE: settings,
        f"{layout.MONITORS}/.gitkeep": "",
        f"{layout.JOURNEY_FEATURES}/.gitkeep": "",
        f"{layout.STEP_DEFINITIONS}/.gitkeep": "",
        f"{layout.SUPPORT}/.gitkeep": "",
        f"{layout.TESTS}/api.d.ts": resources.files("wayline.workers.browser").joinpath("api.d.ts").read_text("utf-8"),
        f"{layout.TESTS}/jsconfig.json": _EDITOR_SETTINGS,
        f"{layout.TESTS}/.gitignore": "reports/\n",
        f"{layout.STATE}/.gitignore": "*\n",
    }
