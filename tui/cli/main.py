"""The `wayline` command: finds the subcommand, and turns every failure into a message and an exit status."""

import atexit
import gc
import io
import os
import sys

import click

from wayline.service.core.errors import Broken, WaylineError
from wayline.service.host import extras
from wayline.tui.cli.lazy import LazyGroup
from wayline.tui.cli.output import report_error


@click.group(
    cls=LazyGroup,
    package="wayline.tui.cli.commands",
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="Example: wayline demo",
)
@click.version_option(package_name="wayline")
@click.pass_context
def wayline(context: click.Context) -> None:
    """Carry a user journey from Gherkin specification to production monitor.

    With no command, opens the terminal UI.
    """
    if context.invoked_subcommand is None:
        from wayline.tui.cli.commands.tui import command

        context.invoke(command)


def main() -> None:
    # Collecting garbage among freshly imported modules, and again at exit, is much of a short command's time.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    _prepare_streams()
    try:
        # On Windows, click would expand `*`, `~`, `$` and `%` in every argument, a query or a password too.
        wayline(prog_name="wayline", windows_expand_args=False)
    except Exception as failure:
        if os.environ.get("WAYLINE_DEBUG"):
            raise
        error = _explain(failure)
        report_error(error)
        sys.exit(error.exit_status)


def _prepare_streams() -> None:
    """Text is UTF-8 whatever the locale. Windows would give a pipe or a file its code page, such as cp1252."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors=stream.errors)
    if sys.platform == "win32":
        from colorama import just_fix_windows_console

        just_fix_windows_console()


def _explain(failure: BaseException) -> WaylineError:
    match failure:
        case WaylineError():
            return failure
        case ExceptionGroup():
            return _explain(failure.exceptions[0])
        case ModuleNotFoundError(name=str() as module):
            return extras.missing(module)
        case OSError(filename=str() as path):
            return Broken(f"{path}: {failure.strerror}")
    return Broken(f"unexpected {type(failure).__name__}: {failure} (WAYLINE_DEBUG=1 shows where)")
