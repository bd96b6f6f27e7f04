"""Makes a project equal a working copy, with no agreed state. The service decides what it spares."""

from pathlib import Path

from wayline.service.client.client import Client
from wayline.service.client.operation import present
from wayline.service.client.operations.files import FILE_HASHES
from wayline.service.client.operations.pushes import FILES_NOT_IN_GIT, LAST_MIRROR, MIRROR
from wayline.service.client.operations.schema_types import FileHistoryInput, TreeFileInput
from wayline.service.client.sync import Pushed, commit_input, commit_of, local_hashes, read_to_send
from wayline.service.core.errors import Conflict, Refused
from wayline.service.core.project.working_copy import PROJECT_FILE
from wayline.service.host import disk, git
from wayline.service.host.feature_language import configured_languages

_TRIES = 4


async def mirror(
    service: Client, root: Path, *, dry_run: bool = False, force: bool = False, override_branch: bool = False
) -> Pushed:
    """Mirrors the working copy at `root`. If another push gets in between, it starts over."""
    whole = disk.find_root(root)
    if whole and whole != root.resolve() and (whole / PROJECT_FILE).exists():
        raise Refused(f"{root} is only a part of the working copy {whole}, so a mirror of it would remove the rest")
    here = local_hashes(root)
    commit = commit_of(root)
    tries_left = _TRIES
    while True:
        remote = await service.get(FILE_HASHES())
        changed = {path: hash for path, hash in here.items() if hash != remote["fileHashes"].get(path)}
        contents = read_to_send(root, changed)
        languages = configured_languages(root, contents)
        call = MIRROR(
            files=[
                TreeFileInput(path=path, hash=hash, content=contents.get(path), language=languages.get(path))
                for path, hash in here.items()
            ],
            history=await _history(service, root) if commit else [],
            commit=commit_input(commit),
            dryRun=dry_run,
            force=force,
            overrideBranch=override_branch,
        )
        try:
            outcome = await service.mutate(call)
        except Conflict:
            tries_left -= 1
            if not tries_left:
                raise
        else:
            return Pushed.of(present(remote["viewer"]["project"])["name"], outcome, commit)


async def _history(service: Client, root: Path) -> list[FileHistoryInput]:
    """What the service's own files have held in git since the last mirror: git may have had one, and changed it."""
    mirrors = (await service.get(LAST_MIRROR()))["nodes"]
    if not (mirrors and (since := mirrors[0]["commit"])):
        return []
    paths = [file["path"] for file in await service.all(FILES_NOT_IN_GIT())]
    return [FileHistoryInput(path=path, hashes=git.hashes_since(root, since, path)) for path in paths]
