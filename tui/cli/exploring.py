"""What the commands that use an exploration runner share."""

import base64
import sys
import tempfile
from typing import NoReturn

import click

from wayline.service.client.operations.explorations import ExploredPage
from wayline.tui.cli.monitors import COLOURS, plain
from wayline.tui.cli.output import F, print_json
from wayline.tui.printing import progress, say


def runner_option(command: F) -> F:
    help = "By default your paired runner, else the one with the fewest open sessions."
    return click.option("--runner", metavar="R", help=help)(command)


def look_option(command: F) -> F:
    help = "Also save a screenshot, as a JPEG of 1024 pixels, and print its path."
    return click.option("--look", is_flag=True, help=help)(command)


def saved_look(screenshot: str | None) -> str | None:
    """Saves a screenshot in a temporary file that only this user can read, and gives its path."""
    if not screenshot:
        return None
    with tempfile.NamedTemporaryFile(prefix="wayline-look-", suffix=".jpg", delete=False) as file:
        file.write(base64.b64decode(screenshot))
    return file.name


def exit_by(result: str) -> NoReturn:
    from wayline.service.core.results.verdicts import EXIT_STATUS

    sys.exit({str(name): status for name, status in EXIT_STATUS.items()}[result.lower()])


def show_page(page: ExploredPage, as_json: bool, **session: object) -> None:
    """Prints a page. Its outcome comes last, where a long snapshot leaves it in sight."""
    screenshot = saved_look(page["screenshot"])
    if as_json:
        print_json(session | plain(page) | {"screenshot": screenshot})
        return
    result = page["result"].lower()
    for text in (page["snapshot"], page["output"].rstrip("\n")):
        if text:
            say(f"{text}\n")
    if error := page["error"]:
        place = f"line {error['line']}: " if error["line"] else ""
        say(place + error["message"], COLOURS[result])
    if screenshot:
        progress(f"Screenshot: {screenshot}")
    say(f"{result} in {page['durationMs']:,} ms, at {page['url']}", COLOURS[result])
