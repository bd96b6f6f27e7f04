"""Each command loads only what it uses, so that it starts quickly."""

import subprocess
import sys

import pytest

HEAVY = {"asyncio", "gherkin", "gql", "mcp", "playwright", "pydantic", "sqlalchemy", "strawberry", "textual"}
PRINT_MODULES_AT_EXIT = "import atexit, sys; atexit.register(lambda: print('\\n', *sys.modules))\n"
RUN_COMMAND = "from wayline.tui.cli.main import main; main()"
LOAD_EVERY_COMMAND = """
import click
from wayline.tui.cli.main import wayline

def load(command):
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            load(command.get_command(context, name))

load(wayline)
"""


def loaded(code, *arguments, **options):
    command = [sys.executable, "-c", PRINT_MODULES_AT_EXIT + code, *arguments]
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return set(done.stdout.splitlines()[-1].split())


def test_the_main_help_loads_no_command():
    modules = loaded(RUN_COMMAND, "--help")
    assert "click" in modules
    assert [name for name in modules if name.startswith(("wayline.tui.cli.commands.", "wayline.service.client"))] == []


def test_no_command_loads_a_heavy_library_before_it_runs():
    modules = loaded(LOAD_EVERY_COMMAND)
    assert "wayline.tui.cli.commands.journey.promoting" in modules
    assert modules & HEAVY == set()


@pytest.mark.parametrize("group", ["journey", "monitor", "runner", "job", "explore"])
def test_a_list_loads_the_client_and_no_other_heavy_library(project, group):
    modules = loaded(RUN_COMMAND, group, "list", cwd=project.folder, env=project.cli.environment)
    assert modules & HEAVY == {"asyncio", "gql"}
