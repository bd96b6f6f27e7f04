"""Finds a Cucumber runner where the project installed it, and gives it its environment."""

import os
import shutil
import sys
from collections.abc import Mapping
from pathlib import Path

from wayline.service.core.errors import Broken
from wayline.service.host.system import shell_line
from wayline.workers.suites.suite import Suite

_WITHHELD = (
    *("WAYLINE_TOKEN", "WAYLINE_SECRET_", "WAYLINE_MASTER_KEY"),
    *("WAYLINE_DATABASE_URL", "WAYLINE_REDIS_URL", "WAYLINE_EVIDENCE_URL"),
)
# An option or a file of the team's can still tell Cucumber to publish. It then gets an address that is none.
_NO_PUBLISHING = {"CUCUMBER_PUBLISH_ENABLED": "false", "CUCUMBER_PUBLISH_URL": "wayline-forbids-the-publish-option"}
_PROGRAM_FOLDERS = (
    *(f"{name}/{programs}" for name in (".venv", "venv", "env") for programs in ("bin", "Scripts")),
    "node_modules/.bin",
)
_WINDOWS_PROGRAMS = (".com", ".exe", ".bat", ".cmd")
_LINE = "WAYLINE_SUITE_COMMAND"


def environment_of(suite: Suite, folder: Path) -> dict[str, str]:
    """This process's environment without Wayline's token and secrets, with the suite's own variables and programs."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith(_WITHHELD)}
    environment |= {"PWD": str(folder), "NO_COLOR": "1"}
    # What the runner prints is read as UTF-8, and Python would otherwise write it in the locale's encoding.
    environment.setdefault("PYTHONIOENCODING", "utf-8:backslashreplace")
    if any((above / ".venv").is_dir() for above in _upwards(suite)):
        # `uv run` would otherwise install the copy into the team's virtual environment, which is only linked.
        environment["UV_NO_SYNC"] = "1"
    environment |= suite.settings.env | _NO_PUBLISHING
    environment.pop("CUCUMBER_PUBLISH_TOKEN", None)
    installed = [above / name for above in _upwards(suite) for name in _PROGRAM_FOLDERS]
    installed += [above / "node_modules/.bin" for above in suite.root.parents]
    path = [*map(str, filter(Path.is_dir, installed)), environment.get("PATH", os.defpath)]
    return environment | {"PATH": os.pathsep.join(path)}


def find_program(suite: Suite, name: str, folder: Path, environment: Mapping[str, str]) -> str:
    is_path = Path(name).name != name
    if found := _which(str(folder / name) if is_path else name, environment["PATH"]):
        return found
    where = "is no program in the suite's folder" if is_path else "is in no virtual environment, node_modules or PATH"
    way_on = "install it, or set the suite's command in wayline.toml"
    raise Broken(f"the suite {suite.name} cannot start: {name} {where}; {way_on}")


def through_cmd(command: list[str]) -> tuple[list[str], dict[str, str]]:
    """The command in a form that keeps its arguments whole, and the variables that this form needs.

    Windows hands a `.cmd` or `.bat` file to cmd.exe, which would act on `|`, `&`, `<` and `^` in the arguments.
    """
    if sys.platform != "win32" or not command[0].lower().endswith((".cmd", ".bat")):
        return command, {}
    # A variable carries the line past the quoting of `subprocess`, which is not that of cmd.exe.
    return [os.environ.get("COMSPEC", "cmd.exe"), "/d", "/v:off", "/c", f"%{_LINE}%"], {_LINE: shell_line(command)}


def _which(name: str, path: str) -> str | None:
    if sys.platform != "win32":
        return shutil.which(name, path=path)
    # `which` would look in Wayline's own folder first, and some versions take npm's shell script for its `.cmd`.
    suffixes = [""] if name.lower().endswith(_WINDOWS_PROGRAMS) else _WINDOWS_PROGRAMS
    programs = (Path(folder, name + suffix) for folder in path.split(os.pathsep) for suffix in suffixes)
    return next((str(program) for program in programs if program.is_file()), None)


def _upwards(suite: Suite) -> list[Path]:
    return [above for above in (suite.folder, *suite.folder.parents) if above.is_relative_to(suite.root)]
