"""Asks git, and the variables of CI systems, where a working copy stands. It only reads, and never fetches."""

import os
import re
import subprocess
from datetime import UTC, datetime
from pathlib import Path

from wayline.service.core.errors import BadInput
from wayline.service.core.project.commit import MAX_ANCESTORS, Commit
from wayline.service.core.project.file_path import content_hash
from wayline.service.core.project.working_copy import kind_of
from wayline.service.core.text import storable
from wayline.service.host.aligned_files import on_disk, synced_paths

# Each system's variables for the commit and for its branch, the more telling first. A pull request's own branch may
# be a fork's `main`, so where a variable names the request, that comes first.
CI_VARIABLES = {
    "GITHUB_SHA": ["GITHUB_REF", "GITHUB_REF_NAME"],
    "CI_COMMIT_SHA": ["CI_MERGE_REQUEST_REF_PATH", "CI_COMMIT_BRANCH", "CI_COMMIT_REF_NAME"],
    "BUILDKITE_COMMIT": ["BUILDKITE_BRANCH"],
    "CIRCLE_SHA1": ["CIRCLE_BRANCH"],
    "BUILD_SOURCEVERSION": ["BUILD_SOURCEBRANCH"],
    "BITBUCKET_COMMIT": ["BITBUCKET_BRANCH"],
    "GIT_COMMIT": ["BRANCH_NAME", "GIT_BRANCH"],
}


def head(folder: Path) -> str | None:
    """The commit that is checked out in `folder`, if git knows of one."""
    return _text(folder, "rev-parse", "--verify", "HEAD") or None


def read_commit(root: Path, expected_branch: str | None = None) -> Commit | None:
    """The commit of the working copy at `root`. Without git, it is the one that CI names, if any.

    A detached head that CI does not explain counts as on `expected_branch` if that branch contains it.
    """
    if not (sha := head(root)):
        named = (os.environ.get(variable, "") for variable in CI_VARIABLES)
        sha = next((sha for sha in named if re.fullmatch("[0-9a-f]{40}", sha)), None)
        return Commit(sha=sha, branch=_ci_branch(sha)) if sha else None
    headers, _, message = _text(root, "cat-file", "commit", sha).partition("\n\n")
    # A shallow clone hides the parents of its oldest commit from `rev-list`, but the commit itself names them.
    parents = re.findall(r"^parent (\w+)$", headers, re.MULTILINE)
    listed = _text(root, "rev-list", "--skip=1", f"--max-count={MAX_ANCESTORS}", sha, "--").split()
    seconds = re.search(r"^committer .* (\d{1,11}) [+-]\d+$", headers, re.MULTILINE)
    return Commit(
        sha=sha,
        branch=_own_branch(root) or _ci_branch(sha) or _containing_branch(root, expected_branch),
        subject=message.partition("\n")[0][:200],
        committed_at=datetime.fromtimestamp(int(seconds[1]), UTC) if seconds else None,
        ancestors=list(dict.fromkeys(parents + listed))[:MAX_ANCESTORS],
        has_all_ancestors=not _is_shallow(root) and len(listed) < MAX_ANCESTORS,
        uncommitted=_uncommitted(root),
    )


def hashes_since(root: Path, sha: str, path: str) -> list[str]:
    """The hash of each content that a file has had in the commits after `sha`, as far as the clone shows them."""
    path = _path_in_git(root, path)
    unless_missing = ["--ignore-missing"] if _is_shallow(root) else []
    commits = _text(root, "rev-list", *unless_missing, "--full-history", "HEAD", f"^{sha}", "--", path).split()
    contents = (_git(root, "cat-file", "blob", f"{commit}:./{path}") for commit in commits)
    return sorted({content_hash(content) for content in contents if content})


def branch_point(root: Path, ref: str) -> str:
    """The commit at which the checked-out branch left `ref`."""
    if not (sha := _text(root, "merge-base", "--end-of-options", ref, "HEAD")):
        cause = f"git knows no commit of that name in {root} that shares history with HEAD"
        raise BadInput(f"--since is {ref!r}, but {cause}; a shallow clone must fetch more")
    return sha


def changed_since(root: Path, sha: str) -> set[str]:
    """The files under `root` that differ from that commit, committed or not."""
    changed = _text(root, "diff", "--name-only", "--relative", "--no-renames", "-z", sha, "--")
    untracked = _text(root, "ls-files", "--others", "--exclude-standard", "-z")
    return set(f"{changed}\0{untracked}".split("\0")) - {""}


def content_at(root: Path, sha: str, path: str) -> bytes:
    """A file as that commit has it. It is empty if the commit has no such file."""
    return _git(root, "cat-file", "blob", f"{sha}:./{path}")


def _own_branch(root: Path) -> str:
    return _text(root, "symbolic-ref", "--quiet", "HEAD").removeprefix("refs/heads/")


def _ci_branch(sha: str) -> str | None:
    """The branch that CI names, unless CI speaks of another commit than `sha`."""
    for commit_variable, branch_variables in CI_VARIABLES.items():
        named = next(filter(None, map(os.environ.get, branch_variables)), None)
        if named and os.environ.get(commit_variable, sha) == sha:
            return storable(named).removeprefix("refs/heads/").removeprefix("origin/")
    return None


def _containing_branch(root: Path, expected: str | None) -> str | None:
    def branches(relation: str) -> set[str]:
        refs = _text(root, "for-each-ref", "--format=%(refname)", relation, "HEAD", "refs/heads", "refs/remotes/origin")
        return {ref.removeprefix("refs/heads/").removeprefix("refs/remotes/origin/") for ref in refs.split()} - {"HEAD"}

    return expected if expected in branches("--contains") else min(branches("--points-at"), default=None)


def _is_shallow(root: Path) -> bool:
    return _text(root, "rev-parse", "--is-shallow-repository") == "true"


def _uncommitted(root: Path) -> list[str]:
    changed = _text(root, "diff", "--name-only", "--relative", "--no-renames", "-z", "HEAD", "--").split("\0")
    committed = set(_text(root, "ls-files", "--recurse-submodules", "-z").split("\0")).difference(changed)
    unlike = {path for path in synced_paths(root) if _path_in_git(root, path) not in committed}
    return sorted(unlike.union(filter(kind_of, changed)))


def _path_in_git(root: Path, path: str) -> str:
    return on_disk(root, path).relative_to(root).as_posix()


def _text(folder: Path, *arguments: str) -> str:
    return _git(folder, *arguments).decode(errors="replace").strip()


def _git(folder: Path, *arguments: str) -> bytes:
    """What git prints. That is nothing if it fails or is not installed."""
    command = ["git", "--literal-pathspecs", "--no-optional-locks", *arguments]
    try:
        return subprocess.run(command, cwd=folder, capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        return b""
