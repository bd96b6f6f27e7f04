"""Finds out which commit, system and CI run this process is part of."""

import os
import platform
from importlib.metadata import version
from pathlib import Path

from wayline.service.core.reports.provenance import Provenance, os_name
from wayline.service.host import git


def provenance(folder: Path) -> Provenance:
    """Reads the variables of GitHub Actions or GitLab CI, and otherwise asks git in `folder`."""
    return Provenance(
        commit_sha=os.environ.get("GITHUB_SHA") or os.environ.get("CI_COMMIT_SHA") or git.head(folder),
        cli_version=version("wayline"),
        os=os_name(platform.system()),
        run_url=_ci_run_url(),
    )


def _ci_run_url() -> str | None:
    server = os.environ.get("GITHUB_SERVER_URL")
    repository = os.environ.get("GITHUB_REPOSITORY")
    run_id = os.environ.get("GITHUB_RUN_ID")
    if server and repository and run_id:
        return f"{server}/{repository}/actions/runs/{run_id}"
    return os.environ.get("CI_PIPELINE_URL")
