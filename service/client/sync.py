"""Push and pull. Each compares both sides with what they last agreed on, and never overwrites the other's change."""

import base64
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import cast

from wayline.service.client.address import Address
from wayline.service.client.agreed import Hashes, read_agreed, write_agreed
from wayline.service.client.client import Client
from wayline.service.client.operation import present
from wayline.service.client.operations.access import PROJECT_CREATE, VIEWER
from wayline.service.client.operations.files import FILE_HASHES, FILES, ProjectName, WriteSummary
from wayline.service.client.operations.pushes import (
    FILES_NOT_IN_GIT,
    LAST_MIRROR,
    PUSH_FROM_COMMIT,
    PushOutcome,
    ServiceChangeRow,
)
from wayline.service.client.operations.schema_types import CommitInput, FileChangeInput
from wayline.service.core.errors import BadFiles, Conflict, Problem, Refused
from wayline.service.core.project.commit import Commit
from wayline.service.core.project.file_path import checked_kind, content_hash
from wayline.service.core.project.working_copy import MAX_TOTAL_BYTES
from wayline.service.host import git
from wayline.service.host.aligned_files import on_disk, synced_paths
from wayline.service.host.disk import check_total, project_file, read_file
from wayline.service.host.feature_language import configured_languages
from wayline.service.host.file_names import check_writable

_FILES_PER_REQUEST = 200


@dataclass
class Sides:
    """The files of a working copy (here) and of a project (there), with the hashes that they last agreed on."""

    project: ProjectName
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
    commit: Commit | None = None
    overwritten: list[str] = field(default_factory=list)
    """The paths where `force` replaced a change of the service's."""
    kept: list[ServiceChangeRow] = field(default_factory=list)
    """The service's changes that a mirror spared, because git has not had them."""
    promises_touched: Sequence[str] = ()
    monitors_outdated: Sequence[str] = ()
    warnings: Sequence[str] = ()

    @classmethod
    def of(cls, project: str, outcome: PushOutcome, commit: Commit | None) -> "Pushed":
        changes = outcome["serviceChanges"]
        kept = [change for change in changes if change["standing"] != "OVERWRITTEN"]
        return cls(
            project,
            list(outcome["written"]),
            list(outcome["removed"]),
            left=[change["path"] for change in kept],
            report=present(outcome["report"]),
            commit=commit,
            overwritten=[change["path"] for change in changes if change not in kept],
            kept=kept,
            promises_touched=outcome["promisesTouched"],
            monitors_outdated=outcome["monitorsOutdated"],
            warnings=outcome["warnings"],
        )

    @property
    def conflicts(self) -> list[str]:
        """The paths where the tree's change was not deployed, because the service's was kept."""
        return [change["path"] for change in self.kept if change["standing"] == "CONFLICT"]


async def push(
    service: Client, root: Path, *, dry_run: bool = False, force: bool = False, override_branch: bool = False
) -> Pushed:
    sides = await _compare(service, root)
    if not force:
        sides.refuse_conflicts("`wayline push --force` keeps your side; `wayline pull --force` takes the service's.")
    paths = [path for path in sides.differing() if sides.changed_here(path)]
    contents = read_to_send(root, {path: sides.here[path] for path in paths if path in sides.here})
    languages = configured_languages(root, contents)
    changes = [
        FileChangeInput(
            path=path, content=contents.get(path), baseHash=sides.there.get(path), language=languages.get(path)
        )
        for path in paths
    ]
    moved = _moved(sides, paths, sides.here)
    overwritten = [path for path in paths if path in sides.there and sides.changed_there(path)]
    commit = commit_of(root)
    call = PUSH_FROM_COMMIT(
        changes=changes, commit=commit_input(commit), dryRun=dry_run, overrideBranch=override_branch
    )
    pushed = Pushed.of(moved.project, await service.mutate(call), commit)
    if not dry_run:
        _copy(paths, sides.here, sides.there)
        sides.remember(root)
    return replace(pushed, left=moved.left, overwritten=overwritten)


async def pull(service: Client, root: Path, *, force: bool = False) -> Moved:
    sides = await _compare(service, root)
    check_writable(sides.there)
    for path in sides.there.keys() - sides.here.keys() - sides.agreed.keys():
        if on_disk(root, path).exists():  # ignored here, but still someone's work
            del sides.there[path]
    await _agree_on_git_versions(service, sides)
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
    check_writable([path])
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
    return dict(_each_file(root))


def local_hashes(root: Path) -> Hashes:
    return {path: content_hash(content) for path, content in _each_file(root)}


def read_to_send(root: Path, hashes: Hashes) -> dict[str, str | None]:
    """These files in Base64, by path. Refuses more than one push may hold, before it reads any."""
    files = {path: on_disk(root, path) for path in hashes}
    check_total(files.values(), MAX_TOTAL_BYTES, "the files to push", "push some of them first")
    encoded = {}
    for path, file in files.items():
        content = read_file(file, path)
        if content_hash(content) != hashes[path]:
            raise Refused(f"{path} changed during this push, so nothing was sent; push again")
        encoded[path] = encode(content)
    return encoded


def _each_file(root: Path) -> Iterator[tuple[str, bytes]]:
    """Each file's path and content. At the end it raises the faults of all that cannot be read."""
    problems = list[Problem]()
    for path in synced_paths(root):
        try:
            checked_kind(path)
            yield path, read_file(on_disk(root, path), path)
        except BadFiles as error:
            problems += error.problems
    if problems:
        raise BadFiles(problems)


def commit_of(root: Path) -> Commit | None:
    return git.read_commit(root, project_file(root).push.branch)


def commit_input(commit: Commit | None) -> CommitInput | None:
    return cast(CommitInput, commit.model_dump(mode="json")) if commit else None


async def _agree_on_git_versions(service: Client, sides: Sides) -> None:
    """In a mirrored project, a clone that has a file as git had it may take the service's change, agreed or not."""
    if not (await service.get(LAST_MIRROR()))["nodes"]:
        return
    for file in await service.all(FILES_NOT_IN_GIT()):
        hash = sides.here.get(file["path"])
        if hash and hash in (file["baseHash"], *file["versions"]):
            sides.agreed[file["path"]] = hash


async def _compare(service: Client, root: Path) -> Sides:
    here = local_hashes(root)
    remote = await service.get(FILE_HASHES())
    for path in remote["fileHashes"].keys() - here.keys():
        checked_kind(path)
    project = present(remote["viewer"]["project"])
    return Sides(project, here, dict(remote["fileHashes"]), read_agreed(root, project["id"]))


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


def encode(content: bytes | None) -> str | None:
    return None if content is None else base64.b64encode(content).decode()
