"""Which commit, version, system and CI run produced some results."""

import os
import platform
import subprocess
from importlib.metadata import version
from pathlib import Path

from wayline.service.core.reports.model import Text
from wayline.service.core.shape import Shape


class Provenance(Shape):
    commit_sha: Text | None = None
    cli_version: Text | None = None
    os: Text | None = None
    run_url: Text | None = None


def provenance(folder: Path) -> Provenance:
    """From the variables of GitHub Actions or GitLab CI, and otherwise from git in `folder`."""
    github = [os.environ.get(f"GITHUB_{name}") for name in ("SERVER_URL", "REPOSITORY", "RUN_ID")]
    return Provenance(
        commit_sha=os.environ.get("GITHUB_SHA") or os.environ.get("CI_COMMIT_SHA") or _head(folder),
        cli_version=version("wayline"),
        os=os_name(platform.system()),
        run_url="{}/{}/actions/runs/{}".format(*github) if all(github) else os.environ.get("CI_PIPELINE_URL"),
    )


def os_name(reported: str) -> str:
    """One name for each system, whichever language's runtime gave it."""
    starts = {"macos": ("darwin", "mac"), "windows": ("win", "mswin", "mingw"), "linux": ("linux",)}
    return next((name for name, start in starts.items() if reported.lower().startswith(start)), reported.lower())


def _head(folder: Path) -> str | None:
    try:
        done = subprocess.run(["git", "rev-parse", "HEAD"], cwd=folder, capture_output=True, text=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        return None
    return done.stdout.strip()
