"""Push and pull. Each compares both sides with what they last agreed on, and never overwrites the other's change."""

import base64
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from wayline.service.client.address import Address
from wayline.service.client.agreed import Hashes, read_agreed, write_agreed
from wayline.service.client.client import Client
from wayline.service.client.operation import present
from wayline.service.client.operations.access import PROJECT_CREATE, VIEWER
from wayline.service.client.operations.files import FILE_HASHES, FILES, PUSH, ProjectName, WriteSummary
from wayline.service.client.operations.schema_types import FileChangeInput
from wayline.service.core.errors import BadFiles, Conflict, Problem
from wayline.service.core.project.file_path import checked_kind, content_hash
from wayline.service.host.aligned_files import on_disk, synced_paths
from wayline.service.host.disk import read_file

_FILES_PER_REQUEST = 200


@dataclass
class Sides:
    """The files of a working copy (here) and of a project (there), with the hashes that they last agreed on."""

    project: ProjectName
    local: dict[str, bytes]
    here: Hashes
    there: Hashes
    agreed: Hashes

    def differing(self) -> list[str]:
        return sorted(path for path in self.here | self.there if self.here.get(path) != self.there.get(path))

    def changed_here(self, path: str) -> bool:
        return self.here.get(path) != self.agreed.get(path)

    def changed_there(self, path: str) -> bool:
        return self.there.get(path) != self.agreed.get(path)

    def refuse_conflicts(self, remedy: str) -> None:
        if paths := [path for path in self.differing() if self.changed_here(path) and self.changed_there(path)]:
            lines = [f"{path}: changed both here and on the service" for path in paths]
            raise Conflict("\n".join([*lines, f"Nothing was changed. {remedy}"]))

    def remember(self, root: Path) -> None:
        """Stores what both sides now agree on. Where they still differ, the old agreement stands."""
        equal = {path: hash for path, hash in self.here.items() if self.there.get(path) == hash}
        unsettled = {path: self.agreed[path] for path in self.differing() if path in self.agreed}
        write_agreed(root, self.project["id"], equal | unsettled)


@dataclass
class Moved:
    """The paths that a push or a pull changed."""

    project: str
    written: list[str]
    removed: list[str]
    left: list[str]
    """The paths that changed on the receiving side only, and were left alone."""
    report: Mapping[str, object] = field(default_factory=dict)
    """Empty for a pull."""


@dataclass
class Pushed(Moved):
    report: WriteSummary


async def push(service: Client, root: Path, *, dry_run: bool = False, force: bool = False) -> Pushed:
    sides = await _compare(service, root)
    if not force:
        sides.refuse_conflicts("`wayline push --force` keeps your side; `wayline pull --force` takes the service's.")
    paths = [path for path in sides.differing() if sides.changed_here(path)]
    changes = [
        FileChangeInput(path=path, content=_encode(sides.local.get(path)), baseHash=sides.there.get(path))
        for path in paths
    ]
    moved = _moved(sides, paths, sides.here)
    payload = await service.mutate(PUSH(changes=changes, dryRun=dry_run))
    if not dry_run:
        _copy(paths, sides.here, sides.there)
        sides.remember(root)
    return Pushed(moved.project, moved.written, moved.removed, moved.left, present(payload["report"]))


async def pull(service: Client, root: Path, *, force: bool = False) -> Moved:
    sides = await _compare(service, root)
    for path in sides.there.keys() - sides.here.keys() - sides.agreed.keys():
        if on_disk(root, path).exists():  # ignored here, but still someone's work
            del sides.there[path]
    if not force:
        sides.refuse_conflicts("`wayline pull --force` takes the service's side; `wayline push --force` keeps yours.")
    paths = [path for path in sides.differing() if sides.changed_there(path)]
    contents = await _fetch(service, [path for path in paths if path in sides.there], sides.there)
    moved = _moved(sides, paths, sides.there)
    for path in paths:
        _place(root, path, contents.get(path))
    _copy(paths, sides.there, sides.here)
    # Were an ignored file remembered, the next push would take its absence from the list for a removal.
    listed = set(synced_paths(root))
    sides.here = {path: hash for path, hash in sides.here.items() if path in listed}
    sides.agreed = {path: hash for path, hash in sides.agreed.items() if path not in paths}
    sides.remember(root)
    return moved


async def pull_one(service: Client, root: Path, path: str, content: bytes, *, force: bool = False) -> bool:
    """Writes a file of the service's as a pull would. False, unless forced, if it has changes of its own here."""
    checked_kind(path)
    project = present((await service.get(VIEWER()))["project"])["id"]
    file = on_disk(root, path)
    agreed = read_agreed(root, project)
    hash = content_hash(content)
    if not force and file.exists() and content_hash(file.read_bytes()) not in {agreed.get(path), hash}:
        return False
    _place(root, path, content)
    if path in synced_paths(root):
        write_agreed(root, project, agreed | {path: hash})
    return True


async def create_project(address: Address) -> bool:
    """Makes the addressed project, if the token is one that would open it."""
    async with Client(replace(address, project=None)) as service:
        if opens := (await service.get(VIEWER()))["opensEveryProject"]:
            await service.mutate(PROJECT_CREATE(name=present(address.project)))
        return opens


def read_local(root: Path) -> dict[str, bytes]:
    contents, problems = {}, list[Problem]()
    for path in synced_paths(root):
        try:
            checked_kind(path)
            contents[path] = read_file(on_disk(root, path), path)
        except BadFiles as error:
            problems += error.problems
    if problems:
        raise BadFiles(problems)
    return contents


async def _compare(service: Client, root: Path) -> Sides:
    local = read_local(root)
    remote = await service.get(FILE_HASHES())
    for path in remote["fileHashes"].keys() - local.keys():
        checked_kind(path)
    project = present(remote["viewer"]["project"])
    here = {path: content_hash(content) for path, content in local.items()}
    return Sides(project, local, here, dict(remote["fileHashes"]), read_agreed(root, project["id"]))


async def _fetch(service: Client, paths: list[str], expected: Hashes) -> dict[str, bytes]:
    contents: dict[str, bytes] = {}
    for start in range(0, len(paths), _FILES_PER_REQUEST):
        page = await service.get(FILES(paths=paths[start : start + _FILES_PER_REQUEST]))
        contents |= {file["path"]: base64.b64decode(file["content"]) for file in page["nodes"]}
    if any(path not in contents or content_hash(contents[path]) != expected[path] for path in paths):
        raise Conflict("someone pushed during this pull, so nothing was changed; pull again")
    return contents


def _place(root: Path, path: str, content: bytes | None) -> None:
    file = on_disk(root, path)
    if content is None:
        file.unlink()
    else:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)


def _moved(sides: Sides, paths: list[str], source: Hashes) -> Moved:
    written = [path for path in paths if path in source]
    removed = [path for path in paths if path not in source]
    return Moved(sides.project["name"], written, removed, sorted(set(sides.differing()) - set(paths)))


def _copy(paths: Iterable[str], source: Hashes, destination: Hashes) -> None:
    for path in paths:
        if path in source:
            destination[path] = source[path]
        else:
            del destination[path]


def _encode(content: bytes | None) -> str | None:
    return None if content is None else base64.b64encode(content).decode()
