"""The options that `wayline test` and `wayline monitor test` share."""

from collections.abc import Callable
from pathlib import Path

import click

from wayline.tui.cli.output import F

MAX_JOBS = 64


def jobs_option(*, default: int, help: str) -> Callable[[F], F]:
    return click.option(
        "--jobs", type=click.IntRange(1, MAX_JOBS), default=default, show_default=True, metavar="N", help=help
    )


def junit_option(command: F) -> F:
    kind = click.Path(dir_okay=False, path_type=Path)
    return click.option("--junit", "junit_file", type=kind, metavar="FILE", help="Write JUnit XML here.")(command)


def clear_junit(file: Path | None) -> None:
    """Makes the file's folder and removes an earlier file, so that old results never stand in for a run that broke."""
    if file:
        file.parent.mkdir(parents=True, exist_ok=True)
        if file.is_file():
            file.unlink()
