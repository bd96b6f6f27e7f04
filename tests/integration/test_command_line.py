"""What holds for every command, and how the command line treats a terminal and a shell."""

import os
import subprocess
import sys
import unicodedata
from importlib.metadata import version
from pathlib import Path

import click
import pytest

from tests.fixtures.command_line import WAYLINE, CommandLine
from tests.fixtures.pseudo_terminal import on_a_terminal
from tests.fixtures.web_pages import serve_pages
from wayline.tui.cli.main import wayline


def commands(command=wayline, path="wayline"):
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from commands(command.get_command(context, name), f"{path} {name}")
    else:
        yield path, command


def completed(cli, line):
    """What bash offers at the end of `line`."""
    script = """source <(wayline completion bash); COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
        _wayline_completion wayline; printf '%s\\n' "${COMPREPLY[@]}" """
    environment = cli.environment | {"PATH": f"{Path(WAYLINE).parent}:{os.environ['PATH']}"}
    command = ["bash", "-c", script, "bash", *line.split(" ")]
    done = subprocess.run(command, cwd=cli.cwd, env=environment, capture_output=True, text=True, check=True)
    assert not done.stderr
    return done.stdout.split()


@pytest.mark.quick
def test_every_command_has_an_example_of_itself_and_json():
    found = dict(commands())
    assert len(found) > 80
    assert [path for path, command in found.items() if path not in (command.epilog or "")] == []
    assert [path for path, command in found.items() if not any("--json" in it.opts for it in command.params)] == []


@pytest.mark.parametrize("arguments", [["--help"], ["journey", "run", "--help"], ["monitor", "--help"]])
def test_help_loads_no_heavy_library(arguments):
    done = subprocess.run([sys.executable, "-X", "importtime", WAYLINE, *arguments], capture_output=True, text=True)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "click" in loaded
    assert not loaded & {"pydantic", "gql", "sqlalchemy", "textual", "playwright", "gherkin", "asyncio"}


def test_it_tells_its_version_and_the_command_that_was_meant(cli):
    assert version("wayline") in cli("--version").stdout
    assert "Did you mean 'journey'?" in cli("jurney", status=2).stderr
    assert "'approve'" in cli("journey", "aprove", status=2).stderr


def test_bash_completes_commands_options_and_journeys(library):
    journey = library.journey("Join", name="Join $(touch oops) today")
    library.journey("Borrow", name="Borrow a book")
    cli = CommandLine(library.folder, {"WAYLINE_HOME": str(library.folder / "no home")})
    assert completed(cli, "wayline pro") == ["project", "promise", "proposal", "prove"]
    assert completed(cli, "wayline push --dr") == ["--dry-run"]
    assert completed(library.cli, "wayline journey show toda") == [journey["id"][:8]]
    assert completed(cli, "wayline journey show ") == [], "with no service there is nothing to offer"


def test_a_table_fits_a_terminal_and_is_whole_in_a_pipe(project):
    name, path = "注文を確認する " * 12 + "\x1b[31m end", f"features/{'deep/' * 14}orders.feature"
    project.push({path: f"Feature: F\n  Scenario: {name}\n    When I look\n  Scenario: Short\n    When I look\n"})
    lines = on_a_terminal(project.cli, "scenario", "list").splitlines()
    widths = [sum(1 + (unicodedata.east_asian_width(it) == "W") for it in line) for line in lines]
    assert len(lines) == 3 and widths[1] == widths[2] and 75 < widths[1] <= 80
    assert lines[1].endswith("deep/orders.feature:2") and "注文を確認する" in lines[1]
    piped = project.cli("scenario", "list").stdout
    assert f"{path}:2" in piped and "\ufffd[31m end" in piped


def test_a_private_certificate_is_trusted_once_it_is_named(cli, certificate):
    with serve_pages(certificate=certificate) as proxy:
        proxy.pages["/graphql"] = (200, {"Content-Type": "application/json"}, '{"data": {"eventCursor": "7"}}')
        service = {"WAYLINE_URL": proxy.url.replace("http:", "https:"), "WAYLINE_TOKEN": "any"}
        assert "SSL_CERT_FILE" in cli("graphql", "{ eventCursor }", status=3, **service).stderr
        assert '"7"' in cli("graphql", "{ eventCursor }", SSL_CERT_FILE=str(certificate), **service).stdout


def test_no_color_turns_colour_off(cli):
    assert "\x1b[31m" in on_a_terminal(cli, "check")
    assert "\x1b" not in on_a_terminal(cli, "check", NO_COLOR="1")
