"""`stack.json`: what a home's stack is to run, and which processes are running it."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from wayline.service.core.errors import Broken
from wayline.service.stack.processes import ProcessId

_VERSION = 1


@dataclass(frozen=True)
class Program:
    """A part that runs as `python -m <module> <arguments>`."""

    name: str
    module: str
    arguments: list[str]
    url: str | None = None
    """Where the program serves HTTP, if it does. It is ready when `/healthz` there answers 200."""


@dataclass
class State:
    port: int
    programs: list[Program]
    supervisor: ProcessId
    owner: ProcessId | None
    """The command that the stack lives and dies with, unless it is detached."""
    children: dict[str, ProcessId] = field(default_factory=dict)
    ready: bool = False
    failure: str | None = None

    @property
    def url(self) -> str:
        return local_url(self.port)

    @property
    def is_abandoned(self) -> bool:
        return self.owner is not None and not self.owner.find()

    def save(self, home: Path) -> None:
        draft = state_file(home).with_suffix(".new")
        draft.write_text(json.dumps({"version": _VERSION} | asdict(self), indent=2))
        draft.replace(state_file(home))


def local_url(port: int) -> str:
    return f"http://127.0.0.1:{port}"


def state_file(home: Path) -> Path:
    return home / "stack.json"


def load_state(home: Path) -> State | None:
    try:
        saved = json.loads(state_file(home).read_bytes())
    except (FileNotFoundError, ValueError):  # only a power cut garbles it, and no process outlives that
        return None
    if saved.pop("version", None) != _VERSION:
        raise Broken(f"{state_file(home)} is from another version of Wayline; run `wayline down` with that one")
    saved["programs"] = [Program(**program) for program in saved["programs"]]
    saved["supervisor"] = ProcessId(**saved["supervisor"])
    saved["owner"] = saved["owner"] and ProcessId(**saved["owner"])
    saved["children"] = {name: ProcessId(**child) for name, child in saved["children"].items()}
    return State(**saved)


def forget(home: Path) -> None:
    (home / "url").unlink(missing_ok=True)
    state_file(home).unlink(missing_ok=True)
