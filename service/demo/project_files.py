"""The demo's working copy, and the journeys that the demo starts with."""

import json
import shutil
from dataclasses import dataclass
from pathlib import Path

import tomlkit

from wayline.service.core.project.project_file import read_project_file
from wayline.service.core.project.working_copy import MONITORS
from wayline.service.core.text import decode

PROJECT = "demo"
_FOLDER = Path(__file__).with_name("project")


@dataclass(frozen=True)
class DemoStep:
    path: str
    scenario: str


@dataclass(frozen=True)
class DemoJourney:
    name: str
    persona: str
    approved: bool
    steps: list[DemoStep]


def copy_project(folder: Path, shop_url: str) -> Path:
    """Lay the working copy out, aimed at this shop. One that is there already keeps its edits, and is only re-aimed."""
    project_file = folder / "wayline.toml"
    if not project_file.exists():
        shutil.copytree(_FOLDER, folder, dirs_exist_ok=True)
    content = project_file.read_bytes()
    read_project_file(content, str(project_file))  # so that a fault is reported at its line
    document = tomlkit.parse(decode(str(project_file), content))
    target = document.setdefault("target", {})
    old_url = target.get("baseUrl")
    new_url = shop_url.rstrip("/") + "/"
    target["baseUrl"] = new_url
    if old_url:
        for monitor in (folder / MONITORS).rglob("*.toml"):
            monitor.write_bytes(monitor.read_bytes().replace(old_url.encode(), new_url.encode()))
    project_file.write_bytes(document.as_string().encode())
    return folder


def has_status_page(folder: Path) -> bool:
    """Whether the working copy still lists monitors on a status page."""
    return bool(read_project_file((folder / "wayline.toml").read_bytes()).status_page.monitors)


def demo_journeys() -> list[DemoJourney]:
    """The journeys that the demo starts with. The first is the main one, which the default fault breaks."""
    listed = json.loads(Path(__file__).with_name("journeys.json").read_bytes())
    return [DemoJourney(**journey | {"steps": [DemoStep(**step) for step in journey["steps"]]}) for journey in listed]
