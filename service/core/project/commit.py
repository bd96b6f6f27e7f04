"""The commit that a push comes from, and the rule that keeps an old or a foreign one from being deployed."""

from collections.abc import Collection
from datetime import datetime
from typing import Annotated

from pydantic import AwareDatetime, Field

from wayline.service.core.errors import Refused
from wayline.service.core.shape import Shape

MAX_ANCESTORS = 1000
Sha = Annotated[str, Field(pattern=r"^[0-9a-f]{40}([0-9a-f]{24})?$")]
_OVERRIDE = "If this is meant, as after the history was rewritten, add --override-branch."


class Commit(Shape):
    """What git says of a working copy."""

    sha: Sha
    branch: Annotated[str, Field(max_length=1000)] | None = None
    subject: Annotated[str, Field(max_length=200)] = ""
    committed_at: AwareDatetime | None = None
    ancestors: Annotated[list[Sha], Field(max_length=MAX_ANCESTORS)] = []
    """The commits that this one builds on, newest first, as far as the clone shows them."""
    has_all_ancestors: bool = False
    """False in a shallow clone, and where there are more than `MAX_ANCESTORS`."""
    uncommitted: list[str] = []
    """The working copy's files that differ from the commit's."""

    def __str__(self) -> str:
        place = f"{self.branch} at {self.sha[:7]}" if self.branch else self.sha[:7]
        subject = f" ({self.subject})" if self.subject else ""
        return place + subject + (" with uncommitted changes" if self.uncommitted else "")


def why_not_from(commit: Commit | None, branch: str) -> Refused | None:
    """Why a push does not come from `branch`, the one that `wayline.toml` names, or None."""
    rule = f"wayline.toml takes pushes only from the branch {branch}"
    if commit is None:
        return Refused(f"{rule}, and this push names no commit; push from a git clone, with a current Wayline")
    if commit.branch is None:
        return Refused(f"{rule}, and {commit.sha[:7]} is on no known branch; `git switch -C {branch}` if it is on that")
    if commit.branch != branch:
        return Refused(f"{rule}, and this is {commit.branch}; merge it first. `--dry-run` works from any branch.")
    return None


def why_not_after(commit: Commit, sha: str, ancestors: Collection[str], made_at: datetime | None) -> Refused | None:
    """Why `commit` does not follow the deployed commit `sha`, which has these ancestors and this date, or None.

    A shallow clone may not show how the two stand to each other. Then their dates decide.
    """
    if sha == commit.sha or sha in commit.ancestors:
        return None
    if commit.sha in ancestors:
        fault = "is behind"
    elif commit.has_all_ancestors:
        fault = "does not contain"
    elif commit.committed_at and made_at and commit.committed_at < made_at:
        fault = "is older than"
    else:
        return None
    return Refused(f"{commit.sha[:7]} {fault} the deployed commit {sha[:7]}, and would undo it. {_OVERRIDE}")
