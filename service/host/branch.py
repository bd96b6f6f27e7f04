"""Asks git what a branch has changed."""

import subprocess
from pathlib import Path

from wayline.service.core.errors import BadInput


def branch_point(root: Path, ref: str) -> str:
    """The commit at which the checked-out branch left `ref`."""
    if not (sha := _git(root, "merge-base", "--end-of-options", ref, "HEAD").decode().strip()):
        cause = f"git knows no commit of that name in {root} that shares history with HEAD"
        raise BadInput(f"--since is {ref!r}, but {cause}; a shallow clone must fetch more")
    return sha


def changed_since(root: Path, sha: str) -> set[str]:
    """The files under `root` that differ from that commit, committed or not."""
    changed = _git(root, "diff", "--name-only", "--relative", "--no-renames", "-z", sha, "--")
    untracked = _git(root, "ls-files", "--others", "--exclude-standard", "-z")
    return set((changed + untracked).decode(errors="replace").split("\0")) - {""}


def content_at(root: Path, sha: str, path: str) -> bytes:
    """A file as that commit has it. It is empty if the commit has no such file."""
    return _git(root, "cat-file", "blob", f"{sha}:./{path}")


def _git(folder: Path, *arguments: str) -> bytes:
    try:
        return subprocess.run(
            ["git", "--no-optional-locks", *arguments], cwd=folder, capture_output=True, check=True
        ).stdout
    except (OSError, subprocess.CalledProcessError):
        return b""
