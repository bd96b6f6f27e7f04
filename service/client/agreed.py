"""The hashes on which a working copy and a project last agreed, kept in `.wayline/agreed.json`."""

import json
from pathlib import Path

from wayline.service.core.errors import BadFiles, Problem
from wayline.service.core.project.working_copy import STATE
from wayline.service.host.private_file import write_private

FORMAT = 1
Hashes = dict[str, str]


def read_agreed(root: Path, project_id: str) -> Hashes:
    return _projects(root).get(project_id, {})


def write_agreed(root: Path, project_id: str, hashes: Hashes) -> None:
    projects = _projects(root)
    if projects.get(project_id) != hashes:
        write_private(_file(root), json.dumps({"format": FORMAT, "projects": projects | {project_id: hashes}}))
        (root / STATE / ".gitignore").write_text("*\n", "utf-8")


def _file(root: Path) -> Path:
    return root / STATE / "agreed.json"


def _projects(root: Path) -> dict[str, Hashes]:
    if not _file(root).exists():
        return {}
    try:
        state = json.loads(_file(root).read_bytes())
        if state["format"] == FORMAT:
            return dict(state["projects"])
        fault = "was written by a newer Wayline; upgrade this one"
    except (ValueError, KeyError, TypeError):
        fault = "is damaged; delete it, and push or pull will ask about every file that differs"
    raise BadFiles([Problem(str(_file(root)), f"this file {fault}")])
